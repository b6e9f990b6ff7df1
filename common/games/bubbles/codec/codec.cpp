#include "common/games/bubbles/codec/codec.hpp"

#include "common/core/error.hpp"
#include "common/sim/scratch.hpp"
#include "orbcade/v1/bubbles.pb.h"

namespace orbcade::bubbles {
namespace {

namespace pb = v1::bubbles;

constexpr unsigned cells_per_row = 16;

void expect(bool holds, const char* what) {
  if (!holds) {
    throw BadInput(std::string("the bubbles view has ") + what);
  }
}

template <class Enum>
Enum to_enum(int value, Enum last) {
  expect(value >= 0 && value <= static_cast<int>(last), "a code out of range");
  return static_cast<Enum>(value);
}

void expect_room(const auto& items, std::size_t capacity) {
  expect(static_cast<std::size_t>(items.size()) <= capacity, "a list that is too long");
}

std::uint32_t pack_cell(Cell cell) {
  return cells_per_row * cell.row + cell.column;
}

Cell unpack_cell(std::uint32_t code) {
  return {static_cast<int>(code / cells_per_row), static_cast<int>(code % cells_per_row)};
}

void put(const Board& board, pb::Board& out) {
  out.mutable_rows()->Add(board.rows.begin(), board.rows.begin() + board.height());
  out.set_columns(board.columns);
  out.set_depth(board.depth);
  out.set_lowered(board.lowered);
  out.set_shifted(board.shifted);
}

void get(const pb::Board& in, Board& board) {
  expect_room(in.rows(), max_rows);
  std::copy(in.rows().begin(), in.rows().end(), board.rows.begin());
  board.columns = in.columns();
  board.depth = in.depth();
  board.lowered = in.lowered();
  board.shifted = in.shifted();
}

void put(const Terms& terms, pb::Terms& out) {
  out.set_variant(static_cast<int>(terms.variant));
  out.set_seats(terms.seats);
  out.set_delay(terms.delay);
  out.set_rounds_to_win(terms.rounds_to_win);
  out.set_colours(terms.colours);
  out.set_specials(terms.specials);
  out.set_shot_ticks(terms.shot_ticks);
  out.set_ceiling_shots(terms.ceiling_shots);
  out.set_ceiling_ticks(terms.ceiling_ticks);
  out.set_par(terms.par);
  out.set_version(terms.version);
  out.set_chain_reactions(terms.chain_reactions);
  out.set_teams(terms.teams);
  out.set_guide(static_cast<int>(terms.guide));
  put(terms.layout, *out.mutable_layout());
}

void get(const pb::Terms& in, Terms& terms) {
  terms.variant = to_enum(in.variant(), Variant::puzzle);
  terms.seats = in.seats();
  terms.delay = in.delay();
  terms.rounds_to_win = in.rounds_to_win();
  terms.colours = in.colours();
  terms.specials = in.specials();
  terms.shot_ticks = in.shot_ticks();
  terms.ceiling_shots = in.ceiling_shots();
  terms.ceiling_ticks = in.ceiling_ticks();
  terms.par = in.par();
  terms.version = std::max(in.version(), 1);
  terms.chain_reactions = in.chain_reactions();
  terms.teams = in.teams();
  terms.guide = to_enum(in.guide(), Guide::off);
  get(in.layout(), terms.layout);
}

void put(const Shot& shot, pb::Shot& out) {
  out.set_bubble(static_cast<int>(shot.bubble));
  out.set_angle(shot.angle);
  out.set_cell(pack_cell(shot.landing.cell));
  out.set_length(shot.landing.length);
  out.set_bounces(shot.landing.bounces);
  out.set_draw(shot.draw);
  if (shot.fired != never) {
    out.set_fired(number(shot.fired));
  }
}

void get(const pb::Shot& in, Shot& shot) {
  shot.bubble = to_enum(in.bubble(), Bubble::stone);
  shot.angle = in.angle();
  shot.landing = {unpack_cell(in.cell()), in.length(), in.bounces()};
  shot.draw = in.draw();
  shot.fired = in.has_fired() ? Tick{in.fired()} : never;
}

void put(const Impact& impact, pb::Impact& out) {
  out.set_tick(number(impact.tick));
  out.set_cell(pack_cell(impact.cell));
  put(impact.removal.popped, *out.mutable_popped());
  put(impact.removal.dropped, *out.mutable_dropped());
  out.set_points(impact.points);
  out.set_offset(impact.offset);
  out.set_sent(impact.sent);
  for (const Cell cell : impact.risen) {
    out.add_risen(pack_cell(cell));
  }
}

void get(const pb::Impact& in, Impact& impact) {
  impact.tick = Tick{in.tick()};
  impact.cell = unpack_cell(in.cell());
  get(in.popped(), impact.removal.popped);
  get(in.dropped(), impact.removal.dropped);
  impact.points = in.points();
  impact.offset = in.offset();
  impact.sent = in.sent();
  expect_room(in.risen(), max_rising);
  for (const std::uint32_t cell : in.risen()) {
    impact.risen.push_back(unpack_cell(cell));
  }
}

void put(const Player& player, pb::Player& out) {
  put(player.board, *out.mutable_board());
  for (const Queued& queued : player.queue) {
    out.add_queue(static_cast<int>(queued.bubble));
    out.add_queue_draws(queued.draw);
  }
  out.set_phase(static_cast<int>(player.phase));
  out.set_since(number(player.since));
  if (player.until != never) {
    out.set_until(number(player.until));
  }
  if (player.descent_due != never) {
    out.set_descent_due(number(player.descent_due));
  }
  if (player.descended != never) {
    out.set_descended(number(player.descended));
  }
  put(player.shot, *out.mutable_shot());
  if (player.impact) {
    put(*player.impact, *out.mutable_impact());
  }
  if (player.reaction) {
    pb::Reaction& reaction = *out.mutable_reaction();
    put(player.reaction->falling, *reaction.mutable_falling());
    reaction.set_from(pack_cell(player.reaction->from));
    reaction.set_links(player.reaction->links);
  }
  for (const Attack& attack : player.attacks) {
    pb::Attack& added = *out.add_attacks();
    added.set_lands(number(attack.lands));
    added.set_bubbles(attack.bubbles);
  }
  out.mutable_draws()->Add(player.draws.begin(), player.draws.end());
  out.set_shots_to_descent(player.shots_to_descent);
  out.set_rows_added(player.rows_added);
  out.set_pending(player.pending);
  out.set_retired(player.retired);
  out.set_draws_used(player.draws_used);
  out.set_score(player.tally.score);
  out.set_shots(player.tally.shots);
  out.set_popped(player.tally.popped);
  out.set_dropped(player.tally.dropped);
  out.set_sent(player.tally.sent);
  out.set_rounds(player.tally.rounds);
}

void get(const pb::Player& in, Player& player) {
  get(in.board(), player.board);
  const auto queue_length = static_cast<int>(player.queue.size());
  expect(in.queue_size() == queue_length && in.queue_draws_size() == queue_length,
         "a queue of the wrong length");
  for (int slot = 0; slot < queue_length; ++slot) {
    player.queue[slot] = {to_enum(in.queue(slot), Bubble::stone), in.queue_draws(slot)};
  }
  player.phase = to_enum(in.phase(), Phase::reacting);
  player.since = Tick{in.since()};
  player.until = in.has_until() ? Tick{in.until()} : never;
  player.descent_due = in.has_descent_due() ? Tick{in.descent_due()} : never;
  player.descended = in.has_descended() ? Tick{in.descended()} : never;
  get(in.shot(), player.shot);
  if (in.has_impact()) {
    get(in.impact(), player.impact.emplace());
  }
  if (in.has_reaction()) {
    player.reaction = {{}, unpack_cell(in.reaction().from()), in.reaction().links()};
    get(in.reaction().falling(), player.reaction->falling);
  }
  expect_room(in.attacks(), player.attacks.capacity());
  for (const pb::Attack& attack : in.attacks()) {
    player.attacks.push_back({Tick{attack.lands()}, attack.bubbles()});
  }
  expect_room(in.draws(), player.draws.capacity());
  for (const std::uint32_t draw : in.draws()) {
    player.draws.push_back(draw);
  }
  player.shots_to_descent = in.shots_to_descent();
  player.rows_added = in.rows_added();
  player.pending = in.pending();
  player.retired = in.retired();
  player.draws_used = in.draws_used();
  player.tally = {in.score(), in.shots(), in.popped(), in.dropped(), in.sent(), in.rounds()};
}

}  // namespace

void encode(const State& state, std::string& view) {
  Scratch<pb::View> scratch;
  pb::View& out = *scratch;
  out.set_tick(number(state.tick));
  put(state.terms, *out.mutable_terms());
  state.delay.write(*out.mutable_delay());
  out.set_stage(static_cast<int>(state.stage));
  out.set_stage_since(number(state.stage_since));
  out.set_round(state.round);
  out.set_drawn_rounds(state.drawn_rounds);
  if (state.round_winner) {
    out.set_round_winner(number(*state.round_winner));
  }
  if (state.round_seed) {
    out.set_round_seed(*state.round_seed);
  }
  for (const Player& player : state.players) {
    put(player, *out.add_players());
  }
  out.SerializeToString(&view);
}

void decode(std::string_view view, State& state) {
  pb::View in;
  expect(in.ParseFromArray(view.data(), static_cast<int>(view.size())), "a malformed message");
  state.tick = Tick{in.tick()};
  get(in.terms(), state.terms);
  state.delay = in.has_delay() ? FittedDelay::read(in.delay()) : FittedDelay{state.terms.delay};
  state.stage = to_enum(in.stage(), Stage::finished);
  state.stage_since = Tick{in.stage_since()};
  state.round = in.round();
  state.drawn_rounds = in.drawn_rounds();
  if (in.has_round_winner()) {
    state.round_winner = to_enum(in.round_winner(), seat_at(max_seats - 1));
  }
  if (in.has_round_seed()) {
    state.round_seed = in.round_seed();
  }
  expect_room(in.players(), max_seats);
  for (const pb::Player& player : in.players()) {
    state.players.push_back({});
    get(player, state.players.back());
  }
}

}  // namespace orbcade::bubbles
