// One seat hears of another only through attacks and through the end of its round, and of both
// only one delay after they were decided. That is what makes a client's prediction exact.
#include "common/games/bubbles/rules/match.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/fields.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/games/bubbles/rules/player.hpp"

namespace orbcade::bubbles {
namespace {

constexpr std::uint32_t round_purpose = 1;
constexpr std::uint32_t shot_purpose = 2;

constexpr int endless_first_colours = 4;
constexpr int puzzle_depth = 14;
constexpr int puzzle_shot_ticks = 8 * ticks_per_second;
constexpr int puzzle_ceiling_ticks = 8 * ticks_per_second;
constexpr int relaxed_ceiling_shots = 8;
constexpr int rows_clear_of_the_line = 4;  // under a level in versus, at the least
constexpr int notable_removal = 4;         // bubbles, for a mark on a replay's timeline

static_assert(countdown_ticks > max_delay_ticks && interval_ticks > max_delay_ticks,
              "a round's draws are revealed, and its absent seats known, before they matter");

Board playable_layout(const Level& level, int depth) {
  if (!is_playable(level.board)) {
    throw BadInput("the level has no coloured bubble that hangs from the ceiling");
  }
  Board board = level.board;
  board.take(board.loose());
  board.depth = std::max(depth, board.height() + rows_clear_of_the_line);
  return board;
}

Terms versus_terms(const Setup& setup) {
  return {.variant = Variant::versus,
          .rounds_to_win = setup.setting("rounds"),
          .colours = setup.setting("colours"),
          .specials = setup.setting("specials") != 0,
          .shot_ticks = setup.setting("shot_seconds") * ticks_per_second,
          .ceiling_shots = setup.setting("ceiling_shots"),
          .layout = setup.level.empty() ? Board{}
                                        : playable_layout(read_level(setup.level), narrow_depth)};
}

Terms endless_terms(const Setup& setup) {
  if (!setup.level.empty()) {
    throw BadInput("endless mode takes no level; play it in puzzle or versus");
  }
  return {.variant = Variant::endless,
          .colours = endless_first_colours,
          .specials = setup.setting("specials") != 0,
          .layout = {.columns = wide_columns, .depth = wide_depth}};
}

Terms puzzle_terms(const Setup& setup) {
  const Level level = puzzle_level(setup);
  const bool relaxed = setup.setting("relaxed") != 0;
  return {.variant = Variant::puzzle,
          .colours = colour_count,
          .shot_ticks = puzzle_shot_ticks,
          .ceiling_shots = relaxed ? relaxed_ceiling_shots : 0,
          .ceiling_ticks = relaxed ? 0 : puzzle_ceiling_ticks,
          .par = par_in_rules(level),
          .layout = playable_layout(level, puzzle_depth)};
}

void enter_stage(State& state, Stage stage) {
  state.stage = stage;
  state.stage_since = state.tick;
}

void begin_round(State& state) {
  for (Player& player : state.players) {
    set_up(player, state.terms, state.round_seed.value_or(0), state.tick,
           state.tick + countdown_ticks);
  }
  ++state.round;
  state.round_seed.reset();
  state.round_winner.reset();
  enter_stage(state, Stage::countdown);
}

bool known_to_be(const State& state, const Player& player, Phase phase) {
  return player.phase == phase && state.tick - player.since >= state.delay.ticks;
}

int known_rivals(const State& state, std::size_t seat) {
  int rivals = 0;
  for (std::size_t other = 0; other < state.players.size(); ++other) {
    const bool is_rival = state.terms.side_of(other) != state.terms.side_of(seat);
    rivals += is_rival && !known_to_be(state, state.players[other], Phase::out) ? 1 : 0;
  }
  return rivals;
}

bool has_attack_landing(const Player& player, Tick now) {
  return !player.attacks.empty() && player.attacks.front().lands <= now;
}

// What lands on a seat first cancels the seat's own attacks in the air, the oldest first.
void land_attacks(State& state) {
  std::array<int, max_seats> shares{};  // by side
  int total = 0;
  for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
    const Player& sender = state.players[seat];
    if (has_attack_landing(sender, state.tick)) {
      const int targets = std::max(1, known_rivals(state, seat));
      const int share = (sender.attacks.front().bubbles + targets - 1) / targets;
      shares[index(state.terms.side_of(seat))] += share;
      total += share;
    }
  }
  for (std::size_t seat = 0; total > 0 && seat < state.players.size(); ++seat) {
    Player& player = state.players[seat];
    int incoming = total - shares[index(state.terms.side_of(seat))];
    for (Attack& attack : player.attacks) {
      const int cancelled = std::min(incoming, attack.bubbles);
      attack.bubbles -= cancelled;
      incoming -= cancelled;
    }
    player.attacks.erase_if([&state](const Attack& attack) {
      return attack.bubbles == 0 || attack.lands <= state.tick;
    });
    player.pending = std::min(max_pending, player.pending + incoming);
  }
}

using Sides = FixedList<Seat, max_seats>;

// Those with a player for whom `test` holds.
Sides sides_where(const State& state, auto test) {
  Sides sides;
  for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
    const Seat side = state.terms.side_of(seat);
    if (test(state.players[seat]) && std::find(sides.begin(), sides.end(), side) == sides.end()) {
      sides.push_back(side);
    }
  }
  return sides;
}

std::optional<Seat> only_one(const Sides& sides) {
  return sides.size() == 1 ? std::optional(sides.front()) : std::nullopt;
}

void end_round(State& state, std::optional<Seat> winner) {
  state.round_winner = winner;
  for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
    state.players[seat].tally.rounds += state.terms.side_of(seat) == winner ? 1 : 0;
  }
  const bool last = winner ? state.players[index(*winner)].tally.rounds >= state.terms.rounds_to_win
                           : ++state.drawn_rounds >= max_drawn_rounds;
  enter_stage(state, last || state.terms.seats == 1 ? Stage::finished : Stage::interval);
}

void judge_round(State& state) {
  const Sides cleared = sides_where(
      state, [&](const Player& one) { return known_to_be(state, one, Phase::cleared); });
  const Sides standing =
      sides_where(state, [&](const Player& one) { return !known_to_be(state, one, Phase::out); });
  if (!cleared.empty()) {
    end_round(state, only_one(cleared));
  } else if (std::ssize(standing) < std::min(2, state.terms.seats)) {
    end_round(state, only_one(standing));
  }
}

bool reveal_round_seed(State& state, const Dealer& dealer) {
  const bool first = state.round == 0;
  const bool near = state.tick - state.stage_since >= interval_ticks - state.delay.ticks;
  if (state.round_seed || !(first || near)) {
    return false;
  }
  state.round_seed = dealer.stream(round_purpose, state.round).next();
  if (first) {
    begin_round(state);
  }
  return true;
}

// Every seat gets the same draw for its nth shot of a round.
bool reveal_shot_draws(State& state, const Dealer& dealer) {
  const std::size_t wanted = state.delay.ticks / (reload_ticks(state.terms) + 1) + 1;
  bool revealed = false;
  for (Player& player : state.players) {
    while (player.draws.size() < wanted) {
      const std::uint64_t position =
          static_cast<std::uint64_t>(state.round) << 32 | (player.draws_used + player.draws.size());
      player.draws.push_back(
          static_cast<std::uint32_t>(dealer.stream(shot_purpose, position).next()));
      revealed = true;
    }
  }
  return revealed;
}

}  // namespace

State start(const Setup& setup) {
  State state{.terms = setup.mode == name(Variant::endless)  ? endless_terms(setup)
                       : setup.mode == name(Variant::puzzle) ? puzzle_terms(setup)
                                                             : versus_terms(setup)};
  state.terms.seats = setup.seats;
  state.terms.teams = setup.mode == "teams";
  state.terms.version = setup.rules_version;
  state.terms.delay = state.delay.ticks = setup.delay;
  if (setup.rules_version > 1 && state.terms.variant == Variant::versus) {
    state.terms.chain_reactions = setup.setting("chain_reactions") != 0;
    state.terms.guide = static_cast<Guide>(setup.setting("guide"));
  }
  for (int seat = 0; seat < setup.seats; ++seat) {
    state.players.push_back({});
  }
  return state;
}

bool can_fire(const State& state, Seat seat) {
  return state.stage == Stage::playing && state.players[index(seat)].phase == Phase::aiming;
}

Refusal apply(State& state, Seat seat, const Input& input) {
  Player& player = state.players[index(seat)];
  if (state.stage > Stage::playing || player.finished()) {
    return "your round is over";
  }
  if (input.kind == kind::swap) {
    std::swap(player.queue[0], player.queue[1]);
    return std::nullopt;
  }
  if (!can_fire(state, seat)) {
    return state.stage == Stage::countdown ? "the round has not begun"
                                           : "the launcher is reloading";
  }
  fire(player, state.terms, input.values[0], state.tick);
  return std::nullopt;
}

void step(State& state) {
  state.delay.step(state.tick);
  if (state.stage == Stage::playing) {
    // After a long flight, an attack lands on the tick of its impact.
    if (state.terms.version == 1) {
      land_attacks(state);
    }
    for (Player& player : state.players) {
      play_tick(player, state.terms, state.delay.ticks, state.tick);
    }
    if (state.terms.version > 1) {
      land_attacks(state);
    }
    judge_round(state);
  } else if (state.stage == Stage::interval && state.tick - state.stage_since >= interval_ticks) {
    begin_round(state);
  }
  ++state.tick;
  if (state.stage == Stage::countdown && state.tick - state.stage_since >= countdown_ticks) {
    enter_stage(state, Stage::playing);
  }
}

bool deal(State& state, const Dealer& dealer) {
  if (state.stage == Stage::interval) {
    return reveal_round_seed(state, dealer);
  }
  const bool soon = state.stage == Stage::countdown &&
                    state.tick - state.stage_since >= countdown_ticks - state.delay.ticks;
  return (soon || state.stage == Stage::playing) && reveal_shot_draws(state, dealer);
}

void retire(State& state, Seat seat) {
  Player& player = state.players[index(seat)];
  player.retired = true;
  // Others have counted on a shot that is in the air, so it lands first.
  const bool waits = state.terms.version > 1 && player.has_bubble_in_the_air();
  if (!player.finished() && !waits) {
    finish(player, Phase::out, state.tick);
  }
}

std::optional<Outcome> outcome(const State& state) {
  if (state.stage != Stage::finished) {
    return std::nullopt;
  }
  if (state.round_winner || state.terms.seats == 1) {
    return Outcome{state.round_winner};
  }
  int most = 0;
  for (const Player& player : state.players) {
    most = std::max(most, player.retired ? 0 : player.tally.rounds);
  }
  return Outcome{only_one(sides_where(
      state, [most](const Player& one) { return !one.retired && one.tally.rounds == most; }))};
}

Tick quiet_until(const State& state) {
  return state.tick;
}

std::uint64_t seat_hash(const State& state, Seat seat) {
  Hasher hasher;
  hasher.add(state.stage);
  hasher.add(state.round);
  state.players[index(seat)].predicted_fields(hasher);
  return hasher.result();
}

int stars_for(int shots, int par) {
  return shots <= par ? 3 : shots <= par + (par + 1) / 2 ? 2 : 1;
}

int stars(const State& state) {
  const Player& player = state.players.front();
  if (state.terms.variant != Variant::puzzle || player.phase != Phase::cleared) {
    return 0;
  }
  return stars_for(player.tally.shots, state.terms.par);
}

Stats stats(const State& state, Seat seat) {
  const Player& player = state.players[index(seat)];
  const Tally& tally = player.tally;
  Stats figures{{"score", tally.score},
                {"shots", tally.shots},
                {"popped", tally.popped},
                {"dropped", tally.dropped}};
  if (state.terms.variant == Variant::versus) {
    figures.push_back({"sent", tally.sent});
    figures.push_back({"rounds", tally.rounds});
  } else if (state.terms.variant == Variant::endless) {
    figures.push_back({"rows", player.rows_added});
  } else {
    figures.push_back({"stars", stars(state)});
  }
  return figures;
}

Marks marks(const State& state) {
  Marks found;
  const Tick played = state.tick - 1;
  for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
    const std::optional<Impact>& impact = state.players[seat].impact;
    if (impact && impact->tick == played && impact->removal.attack() >= notable_removal) {
      found.push_back(impact->sent > 0 ? Mark{seat_at(seat), "attack", impact->sent}
                                       : Mark{seat_at(seat), "shot", impact->removal.attack()});
    }
  }
  if (state.stage > Stage::playing && state.stage_since == played) {
    found.push_back(
        {state.round_winner.value_or(Seat{}), state.round_winner ? "round" : "draw", state.round});
  }
  return found;
}

}  // namespace orbcade::bubbles
