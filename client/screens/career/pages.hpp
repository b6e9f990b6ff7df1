// The pages of the player's own screen. Each scrolls within `area`.
#pragma once

#include "client/profile/profile.hpp"
#include "client/screens/parts.hpp"

namespace orbcade::client {

void edit_avatar(Shell& shell, const Rect& area, Profile& profile);
void show_records(Shell& shell, const Rect& area);
void show_achievements(Shell& shell, const Rect& area);
void show_collection(Shell& shell, const Rect& area);

}  // namespace orbcade::client
