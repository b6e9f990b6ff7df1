#include "common/games/blobs/rules/solo/drill.hpp"

#include <algorithm>
#include <utility>

#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/controls.hpp"
#include "common/games/blobs/rules/solo/exercises.hpp"

namespace orbcade::blobs {
namespace {

constexpr int rival = 1;

void put_back(Supply& supply, Pair pair) {
  if (!supply.pairs.full()) {
    supply.pairs.push_back(pair);
    std::rotate(supply.pairs.begin(), supply.pairs.end() - 1, supply.pairs.end());
  }
}

// Stops whatever the board is doing, and has it wait for its next pair.
void interrupt(State& state, Board& board) {
  if (board.phase == Phase::steering) {
    put_back(board.supply, board.piece.pair);
  }
  enter_phase(board, Phase::entering, entry_ticks);
  forget_presses(board.controls);
  board.chain = 0;
  board.beat = 0;
  board.garbage = {};
  board.out_at = never;
  state.stage = Stage::playing;
  state.stage_age = 0;
}

}  // namespace

void remember_for_undo(State& state, const Board& board) {
  if (state.options.style != Style::drill) {
    return;
  }
  if (state.history.full()) {
    state.history.erase(0);
  }
  state.history.push_back({board.field, board.attic, board.piece.pair, board.record});
}

Refusal undo(State& state) {
  if (state.history.empty()) {
    return "there is nothing to undo";
  }
  Board& board = state.boards.front();
  const UndoStep& step = state.history.back();
  interrupt(state, board);
  put_back(board.supply, step.pair);
  board.field = step.field;
  board.attic = step.attic;
  board.record = step.record;
  state.history.pop_back();
  return std::nullopt;
}

void start_again(State& state) {
  Board& board = state.boards.front();
  interrupt(state, board);
  state.history.clear();
  board.field = {};
  board.attic = {};
  if (const Exercise* exercise = current_exercise(state)) {
    board.field = starting_field(*exercise);
    board.record = {};
    (exercise->falls_last ? board.garbage.waiting[rival] : board.garbage.ready) =
        exercise->incoming;
    board.supply.pairs.clear();
    for (const Pair pair : pairs_of(*exercise)) {
      board.supply.pairs.push_back(pair);
    }
  }
}

void advance_exercise(const State& state, Board& board) {
  if (state.exercise > 0 && board.supply.pairs.empty()) {
    board.garbage.ready += std::exchange(board.garbage.waiting[rival], 0);
  }
}

void judge_exercise(State& state) {
  const Exercise* exercise = current_exercise(state);
  if (exercise == nullptr) {
    return;
  }
  const Board& board = state.boards.front();
  const bool passed = meets_goal(*exercise, board.field, board.record);
  if (passed || board.supply.pairs.empty() || board.phase == Phase::out) {
    state.stage = Stage::result;
    state.stage_age = 0;
    state.round_winner = passed ? 0 : nobody;
  }
}

}  // namespace orbcade::blobs
