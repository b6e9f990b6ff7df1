// How moderators' actions are worded. All of it is translated.
#pragma once

#include <string>

#include "orbcade/v1/moderation.pb.h"

namespace orbcade::client::community {

// In English: it is a button's label.
std::string_view verb_label(v1::Moderate::Verb verb);
std::string_view role_title(v1::Role role);
// A line for the time and one for the reason, if it has them.
std::string terms_text(const v1::Terms& terms);
// For the player that it was done to.
std::string notice_text(const v1::Action& notice);

}  // namespace orbcade::client::community
