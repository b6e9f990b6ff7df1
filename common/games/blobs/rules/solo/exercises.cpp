#include "common/games/blobs/rules/solo/exercises.hpp"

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

}  // namespace

const Exercise* exercise_numbered(Style style, int number) {
  if (number == 0) {
    return nullptr;
  }
  return style == Style::tutorial ? &lessons()[number - 1] : &puzzles()[number - 1];
}

const Exercise* current_exercise(const State& state) {
  return exercise_numbered(state.options.style, state.exercise);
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
    case Goal::harass:
      return record.sent >= exercise.amount && record.best_chain <= 2;
  }
  return false;
}

}  // namespace orbcade::blobs
