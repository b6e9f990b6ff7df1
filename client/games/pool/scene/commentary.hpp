// The match in plain words, for the status bar.
#pragma once

#include <string>

#include "client/games/pool/scene/striker.hpp"

namespace orbcade::client::pool {

using Names = std::array<std::string, max_seats>;

// What the last shot did and why; empty if there is nothing to say.
std::string last_shot_words(const rules::State& state, const Names& names);
// Whose turn it is, and what they may do.
std::string turn_words(const rules::State& state, const Names& names);
// What the player here can do right now.
std::string_view hint_words(const Striker& striker, const rules::State& state);
std::string_view touch_hint_words(const Striker& striker, const rules::State& state);
// In English, as a button's label.
std::string_view option_label(const rules::State& state, rules::Option option);
// A refusal of the rules, as a sentence.
std::string as_sentence(std::string_view refusal);

}  // namespace orbcade::client::pool
