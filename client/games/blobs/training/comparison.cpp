#include "client/games/blobs/training/comparison.hpp"

#include "client/games/blobs/training/plan_view.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr std::size_t pairs_drawn = 3;

rules::Field after(rules::Field field, rules::Move move) {
  place(field, move.pair, move.placement);
  return field;
}

}  // namespace

std::vector<Comparison::Lock> Comparison::locks_of(replay::Playback playback, Seat seat, Tick end) {
  std::vector<Lock> locks;
  const rules::State& state = state_of<rules::State>(playback.world());
  const rules::Board& board = state.boards[index(seat)];
  while (!playback.at_end() && playback.tick() < end) {
    Lock lock{board.record.pieces, state.tick, board.field};
    // From then on, both previews show.
    lock.in_hand = state.tick - std::max(board.age - rules::second_preview_ticks, 0);
    playback.step();
    if (board.record.pieces > lock.pieces) {
      lock.move = {board.piece.pair, board.piece.placement()};
      locks.push_back(lock);
    }
  }
  return locks;
}

std::optional<Comparison> Comparison::of(const Lines& lines) {
  const std::vector<Lock> played = locks_of(lines.played, lines.seat, lines.end);
  const std::vector<Lock> better = locks_of(lines.better, lines.seat, lines.end);
  const auto [own, bots] = std::ranges::mismatch(played, better, [](auto& one, auto& other) {
    return after(one.field, one.move) == after(one.field, other.move);
  });
  if (own == played.end() || bots == better.end()) {
    return std::nullopt;
  }
  Comparison comparison;
  comparison.seat_ = lines.seat;
  comparison.played_ = *own;
  comparison.better_.assign(bots, better.end());
  return comparison;
}

void Comparison::draw(const Stage& stage, const Sight& sight) const {
  const rules::Board& board = sight.board;
  if (sight.seat != seat_ || board.phase != rules::Phase::steering) {
    return;
  }
  const bool is_parting = board.record.pieces == played_.pieces;
  const auto next = std::ranges::find_if(better_, [&](const Lock& lock) {
    return lock.pieces == board.record.pieces && (is_parting || lock.field == board.field);
  });
  std::vector<rules::Move> moves;
  rules::Field field = next != better_.end() ? next->field : board.field;
  // Garbage may fall between two moves, and would spoil the picture.
  for (auto lock = next;
       lock != better_.end() && moves.size() < pairs_drawn && lock->field == field; ++lock) {
    moves.push_back(lock->move);
    field = after(field, lock->move);
  }
  draw_plan(stage.canvas, board.field, moves, stage.preferences.colour_shapes);
  if (is_parting) {
    draw_mistake(stage.canvas, board.field, played_.move);
  }
}

}  // namespace orbcade::client::blobs
