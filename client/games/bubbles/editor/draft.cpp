#include "client/games/bubbles/editor/draft.hpp"

#include <algorithm>
#include <utility>

namespace orbcade::client::bubbles {
namespace {

Cell twin_of(const Board& board, Cell cell) {
  return {cell.row, board.width(cell.row) - 1 - cell.column};
}

}  // namespace

Draft::Draft(std::vector<rules::Level> levels) : now_{std::move(levels)} {
  now_.levels.resize(std::max<std::size_t>(1, now_.levels.size()));
  mark_saved();
}

void Draft::choose(int position) {
  now_.chosen = std::clamp(position, 0, static_cast<int>(levels().size()) - 1);
  end_step();
}

void Draft::remember() {
  past_.push_back(now_);
  if (past_.size() > max_undo_steps) {
    past_.pop_front();
  }
  future_.clear();
}

void Draft::begin_own_step() {
  end_step();
  remember();
}

void Draft::change_level(const rules::Level& changed) {
  if (changed == level()) {
    return;
  }
  if (!std::exchange(step_open_, true)) {
    remember();
  }
  now_.levels[now_.chosen] = changed;
}

void Draft::paint(Cell cell, Bubble bubble, bool mirrored) {
  rules::Level changed = level();
  changed.board.set(cell, bubble);
  if (mirrored) {
    changed.board.set(twin_of(changed.board, cell), bubble);
  }
  change_level(changed);
}

void Draft::fill(Cell cell, Bubble bubble, bool mirrored) {
  const Board board = level().board;
  rules::CellSet same = board.holding(board.at(cell));
  std::fill(same.rows.begin() + rules::level_rows, same.rows.end(), 0);
  rules::CellSet start;
  start.add(cell);
  board.flood(start, same).each([&](Cell reached) { paint(reached, bubble, mirrored); });
}

void Draft::rename(const std::string& name) {
  change_level({name, level().par, level().board});
}

void Draft::set_par(int par) {
  change_level({level().name, par, level().board});
}

void Draft::flip() {
  const Board& board = level().board;
  rules::Level changed = level();
  board.each_cell(rules::level_rows,
                  [&](Cell cell) { changed.board.set(twin_of(board, cell), board.at(cell)); });
  end_step();
  change_level(changed);
  end_step();
}

void Draft::add(const rules::Level& level) {
  if (!full()) {
    begin_own_step();
    now_.levels.insert(now_.levels.begin() + ++now_.chosen, level);
  }
}

void Draft::remove() {
  begin_own_step();
  now_.levels.erase(now_.levels.begin() + now_.chosen);
  now_.levels.resize(std::max<std::size_t>(1, levels().size()));
  choose(now_.chosen);
}

void Draft::move(int places) {
  const int target = now_.chosen + places;
  if (target >= 0 && target < std::ssize(levels())) {
    begin_own_step();
    std::swap(now_.levels[now_.chosen], now_.levels[target]);
    now_.chosen = target;
  }
}

void Draft::put_first(const std::vector<rules::Level>& earlier) {
  const auto extend = [&earlier](Version& version) {
    version.levels.insert(version.levels.begin(), earlier.begin(), earlier.end());
    version.chosen += static_cast<int>(earlier.size());
  };
  extend(now_);
  std::ranges::for_each(past_, extend);
  std::ranges::for_each(future_, extend);
}

void Draft::undo() {
  if (can_undo()) {
    future_.push_back(std::exchange(now_, std::move(past_.back())));
    past_.pop_back();
    end_step();
  }
}

void Draft::redo() {
  if (can_redo()) {
    past_.push_back(std::exchange(now_, std::move(future_.back())));
    future_.pop_back();
    end_step();
  }
}

std::optional<int> Draft::first_empty() const {
  for (int position = 0; position < std::ssize(levels()); ++position) {
    if (levels()[position].board.colours().empty()) {
      return position;
    }
  }
  return std::nullopt;
}

}  // namespace orbcade::client::bubbles
