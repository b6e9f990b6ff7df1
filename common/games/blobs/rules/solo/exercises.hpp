// Drill's puzzles and the tutorial's lessons: a board, a few pairs and a goal.
// Replays name them by number, so boards, pairs and goals change only with the rules version.
#pragma once

#include <span>

#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

enum class Goal : std::uint8_t {
  follow_guide,
  chain,
  colours_at_once,
  group_size,
  all_clear,
  clear_garbage,
  offset,
  break_brick,
  pop_ghost,
  harass,  // send this much with a chain of two links at most
};

inline constexpr std::size_t max_exercise_pairs = 4;
inline constexpr int puzzle_count = 20;

// A run of lessons that one mode plays.
struct Course {
  int first = 0;
  int last = 0;

  constexpr int size() const { return last - first + 1; }
};
inline constexpr Course basics{1, 10};
inline constexpr Course technique{11, 16};
inline constexpr int lesson_count = technique.last;

constexpr Course course_of(int lesson) {
  return lesson <= basics.last ? basics : technique;
}

struct Exercise {
  std::string_view title;
  Goal goal = Goal::chain;
  int amount = 1;
  std::string_view pairs;  // two letters each, the pivot first, with a space between pairs
  FixedList<std::string_view, rows> board;
  // Lessons only.
  std::string_view advice;
  FixedList<Placement, max_exercise_pairs> guide;  // outlined on the screen, pair by pair
  int incoming = 0;                                // garbage in the tray at the start
  bool falls_last = false;  // it waits for the last pair, as for the end of a rival's chain
};

std::span<const Exercise, puzzle_count> puzzles();
std::span<const Exercise, lesson_count> lessons();

// Null outside a puzzle or a lesson.
const Exercise* current_exercise(const State& state);
// From 1; null for 0.
const Exercise* exercise_numbered(Style style, int number);

Field starting_field(const Exercise& exercise);
FixedList<Pair, max_exercise_pairs> pairs_of(const Exercise& exercise);
bool meets_goal(const Exercise& exercise, const Field& field, const Record& record);

}  // namespace orbcade::blobs
