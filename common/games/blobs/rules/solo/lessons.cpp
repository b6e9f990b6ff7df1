#include "common/games/blobs/rules/solo/exercises.hpp"

namespace orbcade::blobs {
namespace {

constexpr std::array<Exercise, lesson_count> lesson_table{{
    {.title = "Move",
     .goal = Goal::follow_guide,
     .pairs = "RR BB",
     .advice = "Move each pair over its outline, then hold down to drop it.",
     .guide = {{0, Facing::up}, {5, Facing::up}}},
    {.title = "Turn",
     .goal = Goal::follow_guide,
     .pairs = "RG YB",
     .advice = "A pair turns about its ringed blob. Match the colours of the outline.",
     .guide = {{1, Facing::right}, {4, Facing::down}}},
    {.title = "Pop",
     .pairs = "GG",
     .board = {"....G.", "R..YGB"},
     .advice = "Four or more of one colour that touch will pop.",
     .guide = {{5, Facing::up}}},
    {.title = "Chain",
     .amount = 2,
     .pairs = "RR",
     .board = {".B....", ".RB...", ".RBB.."},
     .advice = "Blobs fall after a pop. If they make another four, that is a chain.",
     .guide = {{0, Facing::up}}},
    {.title = "Stairs",
     .amount = 3,
     .pairs = "GY RR",
     .board = {".RGY..", ".RGY..", "BRGY.."},
     .advice = "Stack three of a colour, and park the fourth on the column before it.",
     .guide = {{1, Facing::right}, {0, Facing::up}}},
    {.title = "Sandwich",
     .amount = 3,
     .pairs = "GB RR",
     .board = {".G....", ".R....", ".RB...", "YGB...", "YGB..."},
     .advice = "Put one colour between the halves of another. Pop the filling, and they meet.",
     .guide = {{1, Facing::up}, {0, Facing::up}}},
    {.title = "Garbage",
     .goal = Goal::clear_garbage,
     .pairs = "YY",
     .board = {".O....", "OYY.O."},
     .advice = "Chains drop garbage on your opponent. It goes only when a group pops beside it.",
     .guide = {{3, Facing::up}}},
    {.title = "Offsetting",
     .goal = Goal::offset,
     .amount = 5,
     .pairs = "BB",
     .board = {"....Y.", "...YB.", "..YYB."},
     .advice = "The garbage in the tray falls after this pair. A chain of your own cancels it.",
     .guide = {{5, Facing::up}},
     .incoming = 5},
    {.title = "Ghosts",
     .goal = Goal::pop_ghost,
     .pairs = "YY",
     .board = {"...Yg."},
     .advice = "A ghost changes on every beat to the colour of its ring. Land while it is yellow.",
     .guide = {{2, Facing::up}}},
    {.title = "Bricks",
     .goal = Goal::break_brick,
     .pairs = "RR GG",
     .board = {".R.G..", ".R#G.."},
     .advice = "A brick never links. One pop beside it cracks it, and a second breaks it.",
     .guide = {{0, Facing::up}, {4, Facing::up}}},
}};

}  // namespace

std::span<const Exercise, lesson_count> lessons() {
  return lesson_table;
}

}  // namespace orbcade::blobs
