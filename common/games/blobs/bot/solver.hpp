// Solves a puzzle by trying every placement of its few pairs.
#pragma once

#include "common/games/blobs/rules/solo/exercises.hpp"

namespace orbcade::blobs {

using Solution = FixedList<Placement, max_exercise_pairs>;

// The first way found to meet the goal from `field` with some or all of `pairs`.
std::optional<Solution> solve(const Exercise& exercise, const Field& field,
                              std::span<const Pair> pairs);

}  // namespace orbcade::blobs
