#include "common/games/bubbles/rules/player.hpp"

#include <algorithm>
#include <numeric>

#include "common/games/bubbles/rules/chance.hpp"
#include "common/games/bubbles/rules/reaction.hpp"

namespace orbcade::bubbles {
namespace {

constexpr int dealt_rows = 5;
constexpr int quick_reload_ticks = 12;
constexpr int endless_reload_ticks = ticks_per_second / 2;
constexpr int upheaval_reload_ticks = 24;  // after bubbles rise or the ceiling comes down
constexpr int clearing_points = 2000;

// Endless: rows come after 10, 10, 9, 9, 8, 8 and then 7 shots. From the 20th row on, every tenth
// takes another shot off, so that even the best player is caught in the end.
constexpr int first_row_gap = 10;
constexpr int steady_row_gap = 7;
constexpr int least_row_gap = 2;
constexpr int rows_per_late_step = 10;
constexpr std::array rows_with_a_new_colour{3, 7, 12, 18};

int shots_between_descents(const Player& player, const Terms& terms) {
  if (terms.variant != Variant::endless) {
    return terms.ceiling_shots;
  }
  const int early = std::max(steady_row_gap, first_row_gap - player.rows_added / 2);
  const int late_steps = std::max(0, player.rows_added / rows_per_late_step - 1);
  return std::max(least_row_gap, early - late_steps);
}

Colours colours_in_play(const Player& player, const Terms& terms) {
  const auto joined = std::count_if(rows_with_a_new_colour.begin(), rows_with_a_new_colour.end(),
                                    [&player](int row) { return player.rows_added >= row; });
  return palette(terms.colours + static_cast<int>(joined));
}

void deal_board(Player& player, const Terms& terms, Random& random) {
  for (int row = 0; row < dealt_rows; ++row) {
    fill_row(player.board, row, colours_in_play(player, terms), terms.specials, random);
  }
}

void enter(Player& player, Phase phase, Tick now, Tick until) {
  player.phase = phase;
  player.since = now;
  player.until = until;
}

void start_aiming(Player& player, const Terms& terms, Tick now) {
  enter(player, Phase::aiming, now, terms.shot_ticks > 0 ? now + terms.shot_ticks : never);
}

// A client that runs past the revealed draws gets a stand-in, which the next snapshot replaces.
std::uint32_t next_draw(Player& player) {
  ++player.draws_used;
  if (player.draws.empty()) {
    return 1;
  }
  const std::uint32_t draw = player.draws.front();
  player.draws.erase(0);
  return draw;
}

void recolour_queue(Player& player) {
  const Colours colours = player.board.colours();
  for (Queued& queued : player.queue) {
    if (is_colour(queued.bubble) &&
        std::find(colours.begin(), colours.end(), queued.bubble) == colours.end()) {
      queued.bubble = colour_for(queued.draw, colours);
    }
  }
}

// Version 1 counts the delay from the impact.
void send_attack(Player& player, int delay, Impact& impact) {
  const int attack = impact.removal.attack();
  impact.offset = std::min(attack, player.pending);
  player.pending -= impact.offset;
  if (attack > impact.offset && !player.attacks.full()) {
    impact.sent = attack - impact.offset;
    const Tick lands = std::max(impact.tick, std::min(player.shot.fired, impact.tick) + delay);
    if (!player.attacks.empty() && player.attacks.back().lands == lands) {
      player.attacks.back().bubbles += impact.sent;
    } else {
      player.attacks.push_back({lands, impact.sent});
    }
    player.tally.sent += impact.sent;
  }
}

// Each comes up a lane of its own and sticks to the first thing it meets, without popping.
void raise_pending(Player& player, Impact& impact, Random& random) {
  if (player.pending == 0) {
    return;
  }
  std::array<int, max_rising> lanes{};
  std::iota(lanes.begin(), lanes.end(), 0);
  random.shuffle(lanes);
  const Colours colours = player.board.colours();
  for (const int lane : lanes) {
    if (player.pending == 0 || player.board.over_the_line()) {
      return;
    }
    const int x = lane * diameter + (random.below(2) == 0 ? diameter / 4 : 3 * diameter / 4);
    const Cell cell = trace_rising(player.board, x).cell;
    player.board.set(cell, colour_for(static_cast<std::uint32_t>(random.next()), colours));
    impact.risen.push_back(cell);
    --player.pending;
  }
}

void lower_ceiling(Player& player, Tick now) {
  player.board.lowered = std::min(player.board.lowered + 1, player.board.depth);
  player.descended = now;
}

void count_towards_descent(Player& player, const Terms& terms, Random& random, Tick now) {
  if (player.shots_to_descent != 1) {
    player.shots_to_descent = std::max(0, player.shots_to_descent - 1);
    return;
  }
  if (terms.variant == Variant::endless) {
    ++player.rows_added;
    player.board.push_row();
    fill_row(player.board, 0, colours_in_play(player, terms), terms.specials, random);
    player.descended = now;
  } else {
    lower_ceiling(player, now);
  }
  player.shots_to_descent = shots_between_descents(player, terms);
}

// Pops and drops, and scores them. True if that cleared the board.
bool strike(Player& player, Impact& impact) {
  impact.removal = attach(player.board, impact.cell, player.shot.bubble);
  const bool cleared = player.board.colours().empty();
  if (cleared) {
    // With the last colour gone, whatever still clings to the ceiling falls too.
    player.board.filled().each(
        [&](Cell cell) { impact.removal.dropped.set(cell, player.board.at(cell)); });
    player.board.rows = {};
  }
  impact.points = impact.removal.score() + (cleared ? clearing_points : 0);
  player.tally.score = std::min(max_score, player.tally.score + impact.points);
  player.tally.popped += impact.removal.popped_count();
  player.tally.dropped += impact.removal.dropped_count();
  return cleared;
}

// True if one of the bubbles that this shot has cut loose is now on its way back.
bool start_reaction(Player& player, const Impact& impact) {
  const Board& dropped = impact.removal.dropped;
  Reaction reaction = player.reaction.value_or(Reaction{dropped});
  dropped.filled().each([&](Cell cell) { reaction.falling.set(cell, dropped.at(cell)); });
  const std::optional<Swoop> swoop = find_swoop(player.board, reaction.falling);
  if (!swoop) {
    return false;
  }
  player.shot.bubble = reaction.falling.at(swoop->from);
  player.shot.landing = {swoop->to};
  reaction.falling.set(swoop->from, Bubble::none);
  player.reaction = {reaction.falling, swoop->from, reaction.links + 1};
  enter(player, Phase::reacting, impact.tick, impact.tick + swoop_ticks);
  return true;
}

void land_shot(Player& player, const Terms& terms, int delay, Tick now) {
  Impact& impact = player.impact.emplace(Impact{.tick = now, .cell = player.shot.landing.cell});
  Random random(player.shot.draw);
  if (strike(player, impact)) {
    if (terms.variant != Variant::endless) {
      finish(player, player.retired ? Phase::out : Phase::cleared, now);
      return;
    }
    deal_board(player, terms, random);
    player.descended = now;
    player.shots_to_descent = shots_between_descents(player, terms);
  } else {
    if (terms.variant == Variant::versus) {
      send_attack(player, delay, impact);
      if (terms.chain_reactions && !player.board.over_the_line() &&
          start_reaction(player, impact)) {
        return;
      }
      raise_pending(player, impact, random);
    }
    count_towards_descent(player, terms, random, now);
  }
  if (player.board.over_the_line() || player.retired) {
    finish(player, Phase::out, now);
    return;
  }
  recolour_queue(player);
  const bool upheaval = !impact.risen.empty() || player.descended == now;
  enter(player, Phase::reloading, now,
        now + std::max(reload_ticks(terms), upheaval ? upheaval_reload_ticks : 0));
}

}  // namespace

int reload_ticks(const Terms& terms) {
  return terms.variant == Variant::endless ? endless_reload_ticks : quick_reload_ticks;
}

void set_up(Player& player, const Terms& terms, std::uint64_t seed, Tick now, Tick opening) {
  player = {.board = terms.layout, .tally = player.tally, .retired = player.retired};
  Random random(seed);
  if (player.board.height() == 0) {
    deal_board(player, terms, random);
  }
  player.board.take(player.board.loose());
  for (Queued& queued : player.queue) {
    queued.draw = static_cast<std::uint32_t>(random.next());
    queued.bubble = colour_for(queued.draw, player.board.colours());
  }
  player.shots_to_descent = shots_between_descents(player, terms);
  player.descent_due = terms.ceiling_ticks > 0 ? opening + terms.ceiling_ticks : never;
  start_aiming(player, terms, opening);
  if (player.retired) {
    finish(player, Phase::out, now);
  }
}

void fire(Player& player, const Terms& terms, int angle, Tick now) {
  const std::uint32_t draw = next_draw(player);
  player.shot = {player.queue[0].bubble, angle, trace(player.board, angle), draw,
                 terms.version > 1 ? now : never};
  player.reaction.reset();
  player.queue = {player.queue[1], player.queue[2],
                  Queued{shot_for(draw, player.board.colours(), terms.specials), draw}};
  ++player.tally.shots;
  enter(player, Phase::flying, now, now + player.shot.landing.length / shot_speed);
}

void play_tick(Player& player, const Terms& terms, int delay, Tick now) {
  if (now >= player.until) {
    if (player.phase == Phase::aiming) {
      fire(player, terms, player.shot.angle, now);
    } else if (player.has_bubble_in_the_air()) {
      land_shot(player, terms, delay, now);
    } else if (player.phase == Phase::reloading) {
      start_aiming(player, terms, now);
    }
  }
  // The board holds still for a shot in the air, which so lands where the guide showed.
  if (now >= player.descent_due && player.phase != Phase::flying && !player.finished()) {
    player.descent_due = player.descent_due + terms.ceiling_ticks;
    lower_ceiling(player, now);
    if (player.board.over_the_line()) {
      finish(player, Phase::out, now);
    }
  }
}

void finish(Player& player, Phase how, Tick now) {
  enter(player, how, now, never);
}

}  // namespace orbcade::bubbles
