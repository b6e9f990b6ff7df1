// What each mode shows beside the boards, in a design space of 1280 by 720.
#pragma once

#include "client/games/blobs/scene/sight.hpp"
#include "common/games/blobs/rules/solo/exercises.hpp"

namespace orbcade::client::blobs {

inline constexpr std::string_view arcade_table = "blobs.arcade";

// The text is translated.
struct SpecialCombo {
  std::string_view name;
  std::string feat;
  std::string_view reward;
  Colour colour;
};

// In the order of rules::Special.
std::array<SpecialCombo, 4> special_combos();
// Such as "Make a 4-chain", translated.
std::string goal_text(const rules::Exercise& exercise);

// Returns the input of a button that was pressed.
std::optional<Input> draw_panels(const Stage& stage, const Sight& sight);

}  // namespace orbcade::client::blobs
