#include "client/games/blobs/training/study.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr std::size_t max_undo_steps = 1000;
constexpr int usual_colours = 4;

}  // namespace

Study::Study(Position position) : now_{std::move(position)} {
  update();
}

void Study::update() {
  steps_ = steps_of(now_.position);
  go_to(now_.step);
  hinted_step_.reset();
}

int Study::links() const {
  std::size_t end = now_.step;
  while (steps_[end].popping.any()) {
    ++end;
  }
  return steps_[end].chain.links;
}

const rules::Pair* Study::pair_in_hand() const {
  const std::vector<Turn>& turns = now_.position.turns;
  return !step().popping.any() && step().turns_played < turns.size()
             ? &turns[step().turns_played].pair
             : nullptr;
}

void Study::remember() {
  if (before_.size() == max_undo_steps) {
    before_.erase(before_.begin());
  }
  before_.push_back(now_);
}

void Study::undo() {
  if (can_undo()) {
    now_ = std::move(before_.back());
    before_.pop_back();
    update();
  }
}

void Study::replace(Position position) {
  now_ = {std::move(position)};
  update();
}

void Study::paint(int x, int y, rules::Cell cell) {
  const rules::Field& shown = step().field;
  Position painted;
  for (int column = 0; column < rules::columns; ++column) {
    const int top = shown.height(column);
    for (int row = 0; row <= top; ++row) {
      const bool is_hit = column == x && row == std::min(y, top);
      painted.field.stack(column, is_hit ? cell : shown.at(column, row));
    }
  }
  for (const Turn& turn : std::span(now_.position.turns).subspan(step().turns_played)) {
    painted.turns.push_back({turn.pair});
  }
  replace(std::move(painted));
}

void Study::paint_pair(std::size_t turn, bool partner, rules::Cell cell) {
  std::vector<Turn>& turns = now_.position.turns;
  if (cell == rules::Cell::empty) {
    turns.erase(turns.begin() + static_cast<std::ptrdiff_t>(turn));
  } else {
    (partner ? turns.at(turn).pair.partner : turns.at(turn).pair.pivot) = cell;
  }
  update();
}

void Study::add_pairs(int count, Random& random) {
  // The colours on the board first, so that the pairs suit a position that has been opened.
  std::vector<int> colours;
  for (const bool on_board : {true, false}) {
    for (int colour = 0; colour < rules::max_colours; ++colour) {
      if (step().field.of_colour(colour).any() == on_board &&
          (on_board || colours.size() < usual_colours)) {
        colours.push_back(colour);
      }
    }
  }
  const auto draw = [&] {
    return rules::blob(colours[random.below(static_cast<int>(colours.size()))]);
  };
  for (std::vector<Turn>& turns = now_.position.turns; count > 0 && turns.size() < max_turns;
       --count) {
    turns.push_back({{draw(), draw()}});
  }
  update();
}

void Study::play(rules::Placement placement) {
  if (pair_in_hand() == nullptr) {
    return;
  }
  const std::span coming = std::span(now_.position.turns).subspan(step().turns_played);
  for (Turn& turn : coming) {
    turn.placement.reset();
  }
  coming.front().placement = placement;
  ++now_.step;
  update();
}

const rules::Plan& Study::hint() {
  if (std::exchange(hinted_step_, now_.step) == now_.step) {
    return hint_;
  }
  std::vector<rules::Pair> pairs;
  for (const Turn& turn : std::span(now_.position.turns).subspan(step().turns_played)) {
    pairs.push_back(turn.pair);
  }
  hint_ = step().popping.any() ? rules::Plan{} : plan_chain(step().field, pairs);
  for (int colour = 0; pairs.empty() && !step().popping.any() && colour < rules::max_colours;
       ++colour) {
    const rules::Pair both{rules::blob(colour), rules::blob(colour)};
    if (const rules::Plan plan = plan_chain(step().field, {&both, 1});
        plan.chain.score > hint_.chain.score) {
      hint_ = plan;
    }
  }
  return hint_;
}

}  // namespace orbcade::client::blobs
