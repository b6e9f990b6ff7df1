// The shell's own screens. Each has a file of its name.
#pragma once

#include "client/screens/parts.hpp"
#include "client/screens/shell/app.hpp"

namespace orbcade::client {

using ScreenPtr = std::unique_ptr<Screen>;

ScreenPtr home_screen(App& app);
ScreenPtr name_screen(App& app, std::function<void()> then);
ScreenPtr message_screen(std::string message);
ScreenPtr game_screen(App& app, const GameEntry& entry);
ScreenPtr settings_screen(App& app, std::string_view controls_of_game = {});

// With `teach`, the game's "how to play" card comes first if it has never been shown.
// Throws BadInput for a bad setup.
ScreenPtr offline_match_screen(App& app, MatchRequest request, bool teach);
ScreenPtr online_match_screen(App& app);

// Chooses a server; once connected it gives way to `then`.
ScreenPtr servers_screen(App& app, std::function<void()> then);
ScreenPtr connecting_screen(App& app);
ScreenPtr lobby_screen(App& app);
ScreenPtr queue_screen(App& app, std::string_view game, std::string_view mode);
ScreenPtr room_screen(App& app);

}  // namespace orbcade::client
