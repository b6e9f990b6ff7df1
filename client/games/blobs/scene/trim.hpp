// What stands around and over a well, in the board's own coordinates.
#pragma once

#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

// The column beside the well that holds the coming pairs and the rounds won.
inline constexpr float side_width = 76;
inline constexpr float side_gap = 16;

void draw_side(const Stage& stage, const Sight& sight, bool on_left);
// A large blob that shares its player's fortunes, at the foot of that column.
void draw_mascot(const Stage& stage, const Sight& sight, bool on_left);
// The player's name and score, beneath the well.
void draw_plate(const Stage& stage, const Sight& sight);
// The countdown, the result of a round or an exercise, and arcade's special combos.
void draw_banners(const Stage& stage, const Sight& sight);

}  // namespace orbcade::client::blobs
