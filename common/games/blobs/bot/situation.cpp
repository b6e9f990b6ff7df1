#include "common/games/blobs/bot/situation.hpp"

#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/garbage.hpp"

namespace orbcade::blobs {
namespace {

Side side_of(const State& state, Seat seat) {
  const Board& board = state.boards[index(seat)];
  Side side{.field = board.field, .target_points = target_points(state, seat)};
  side.credit = board.garbage.leftover + board.garbage.drop_points +
                (board.garbage.all_clear ? all_clear_garbage * side.target_points : 0);
  if (board.phase == Phase::steering) {
    side.pairs.push_back(board.piece.pair);
  }
  for (int next = 0; next < visible_previews(state, board) && !side.pairs.full(); ++next) {
    side.pairs.push_back(board.supply.pairs[next]);
  }
  return side;
}

int in_flight(const Board& board) {
  int amount = 0;
  for (const Attack& attack : board.garbage.flying) {
    amount += attack.amount;
  }
  return amount;
}

// Plays out in `side` the chain that the board has under way, as a watching player would. Returns
// the garbage that it has yet to send.
int finish_chain(const Board& board, Side& side) {
  if (!is_resolving(board)) {
    return 0;
  }
  const bool popping_now = board.phase == Phase::flashing || board.phase == Phase::bursting;
  const int links_scored = board.chain - (board.phase == Phase::flashing ? 1 : 0);
  int link = board.chain - (popping_now ? 1 : 0);
  Chain rest;
  for (Joins joins(side.field); joins.cores().any(); joins = Joins(side.field)) {
    const Bits popped = popping(joins);
    if (++link > links_scored) {
      ++rest.links;
      rest.score += link_score(link, measure_link(side.field, joins, popped));
    }
    Blast(side.field, popped).strike(side.field);
  }
  return side.attack_of(rest);
}

void watch_opponents(const State& state, Seat seat, Situation& situation) {
  const Board& board = state.boards[index(seat)];
  situation.threat = board.garbage.in_tray() - in_flight(board);
  for (int other = 0; other < state.options.seats; ++other) {
    const Board& theirs = state.boards[other];
    if (!state.options.are_rivals(other, number(seat)) || theirs.phase == Phase::out) {
      continue;
    }
    Side side = side_of(state, seat_at(other));
    const int coming = finish_chain(theirs, side) + in_flight(theirs) - theirs.garbage.in_tray();
    situation.threat += coming;
    if (coming > 0 || board.garbage.waiting[other] > 0) {
      const Tick free =
          state.firings[other].ends + (state.options.version == 1 ? state.delay.ticks : 0);
      situation.ticks_to_threat = std::max(situation.ticks_to_threat, free - state.tick);
    }
    if (!situation.rival ||
        side.field.coloured().count() > situation.rival->field.coloured().count()) {
      situation.rival = side;
    }
  }
  if (board.garbage.ready >= columns) {
    situation.ticks_to_threat = 0;
  }
}

}  // namespace

Situation observe(const State& state, Seat seat, const Skill& skill, int wait) {
  const Board& board = state.boards[index(seat)];
  Situation situation{.own = side_of(state, seat), .colours = colours_in_play(state)};
  const int speed = fall_speed(state);
  Piece piece = board.piece;
  if (board.phase != Phase::steering) {
    piece = entering_piece(state, situation.own.pairs.front());
    wait -= board.duration - board.age;
  }
  piece.height =
      std::max(piece.height - speed * std::max(wait, 0), resting_height(piece, board.field));
  situation.routes = find_routes(piece, board.field, board.attic, speed, skill.key_gap);

  if (state.options.style == Style::versus) {
    watch_opponents(state, seat, situation);
  } else if (state.options.style == Style::arcade && !state.options.untimed) {
    situation.pairs_left = state.arcade.clock / ticks_per_pair(skill);
  }
  return situation;
}

int ticks_per_pair(const Skill& skill) {
  constexpr int usual_keys = 3;
  constexpr int usual_drop_ticks = 20;
  return quickest_turn_ticks + skill.reaction + usual_keys * skill.key_gap + usual_drop_ticks;
}

}  // namespace orbcade::blobs
