#include "common/games/blobs/exercises.hpp"

#include <fmt/core.h>

namespace orbcade::blobs {
namespace {

Field guided_field(const Exercise& exercise) {
  Field field = starting_field(exercise);
  const auto pairs = pairs_of(exercise);
  for (std::size_t move = 0; move < exercise.guide.size(); ++move) {
    place(field, pairs[move], exercise.guide[move]);
  }
  return field;
}

std::string describe_feat(const Exercise& exercise) {
  switch (exercise.goal) {
    case Goal::follow_guide:
      return "Fill the outlines";
    case Goal::chain:
      return exercise.amount == 1 ? "Pop a group" : fmt::format("Make a {}-chain", exercise.amount);
    case Goal::colours_at_once:
      return fmt::format("Pop {} colours at once", exercise.amount);
    case Goal::group_size:
      return fmt::format("Pop a group of {}", exercise.amount);
    case Goal::all_clear:
      return "Clear the board";
    case Goal::clear_garbage:
      return "Clear all the garbage";
    case Goal::offset:
      return fmt::format("Offset {} garbage", exercise.amount);
    case Goal::break_brick:
      return "Break the brick";
    case Goal::pop_ghost:
      return "Pop the ghost";
  }
  return {};
}

}  // namespace

const Exercise* current_exercise(const State& state) {
  if (state.exercise == 0) {
    return nullptr;
  }
  return state.options.style == Style::tutorial ? &lessons()[state.exercise - 1]
                                                : &puzzles()[state.exercise - 1];
}

Field starting_field(const Exercise& exercise) {
  return parse_field(exercise.board);
}

FixedList<Pair, max_exercise_pairs> pairs_of(const Exercise& exercise) {
  FixedList<Pair, max_exercise_pairs> pairs;
  for (std::size_t at = 0; at < exercise.pairs.size(); at += 3) {
    pairs.push_back(
        {cell_named(exercise.pairs[at]).value(), cell_named(exercise.pairs[at + 1]).value()});
  }
  return pairs;
}

bool meets_goal(const Exercise& exercise, const Field& field, const Record& record) {
  switch (exercise.goal) {
    case Goal::follow_guide:
      return field == guided_field(exercise);
    case Goal::chain:
      return record.best_chain >= exercise.amount;
    case Goal::colours_at_once:
      return record.most_colours >= exercise.amount;
    case Goal::group_size:
      return record.largest_group >= exercise.amount;
    case Goal::all_clear:
      return !field.occupied().any();
    case Goal::clear_garbage:
      return field.occupied() == field.coloured();
    case Goal::offset:
      return record.offset >= exercise.amount;
    case Goal::break_brick:
      return record.bricks_broken >= exercise.amount;
    case Goal::pop_ghost:
      return record.ghosts_popped >= exercise.amount;
  }
  return false;
}

std::string describe_goal(const Exercise& exercise) {
  const std::size_t count = pairs_of(exercise).size();
  return describe_feat(exercise) +
         (count == 1 ? " with this pair" : fmt::format(" with these {} pairs", count));
}

}  // namespace orbcade::blobs
