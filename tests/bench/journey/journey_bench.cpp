// Measures the journeys: `bench_journey [MATCHES] [GAME]`. Each rival must beat the one before, and
// one with a style must show it beside a plain bot of their level. Exits with 1 if one does not.
#include <fmt/format.h>

#include <bit>
#include <cstdlib>
#include <numeric>

#include "client/games/catalogue/entries.hpp"
#include "common/games/blobs/rules/state.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/games/pool/bot/planner.hpp"
#include "common/games/ripple/rules/state.hpp"
#include "common/sim/selfplay.hpp"

namespace orbcade::client {
namespace {

constexpr double least_share_won = 0.55;
constexpr double least_difference = 1.15;

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  double value() const { return count > 0 ? sum / count : 0; }
};

// What a style should change. `note` sees the world after each tick.
struct Habit {
  std::string_view game;
  BotStyle style;
  std::string_view title;
  void (*note)(const World& world, Seat seat, Mean& mean);
};

const orbcade::pool::Played* new_stroke(const World& world, Seat seat) {
  const auto& played = state_of<orbcade::pool::State>(world).played;
  return played && played->start + 1 == world.tick() && played->seat == seat ? &*played : nullptr;
}

// As a round of Ripple ends.
const orbcade::ripple::State* new_tally(const World& world) {
  const auto& state = state_of<orbcade::ripple::State>(world);
  return state.phase == orbcade::ripple::Phase::tally && phase_age(state) == 0 ? &state : nullptr;
}

void note_seconds_to_click(const World& world, Seat seat, Mean& mean) {
  if (const auto* state = new_tally(world); state != nullptr && state->seats[index(seat)].click) {
    mean.add(1.0 *
             (state->seats[index(seat)].click->born - state->field_began -
              orbcade::ripple::versus_ready_ticks) /
             ticks_per_second);
  }
}

const std::array habits{
    Habit{"pool", BotStyle::harassing, "m/s of a stroke",
          [](const World& world, Seat seat, Mean& mean) {
            if (const auto* played = new_stroke(world, seat)) {
              mean.add(cue_of(played->stroke).speed);
            }
          }},
    Habit{"pool", BotStyle::safe, "% of strokes that pot nothing",
          [](const World& world, Seat seat, Mean& mean) {
            if (const auto* played = new_stroke(world, seat)) {
              mean.add(played->facts.pots.empty() ? 100 : 0);
            }
          }},
    Habit{"pool", BotStyle::bold, "% of pots that are tricks",
          [](const World& world, Seat seat, Mean& mean) {
            if (const auto* played = new_stroke(world, seat);
                played && !played->facts.pots.empty()) {
              mean.add(is_trick_pot(played->facts) ? 100 : 0);
            }
          }},
    Habit{"blobs", BotStyle::harassing, "chains a minute",
          [](const World& world, Seat seat, Mean& mean) {
            const auto chains = std::ranges::count_if(world.marks(), [seat](const Mark& mark) {
              return mark.seat == seat && mark.kind == "chain";
            });
            mean.add(static_cast<double>(chains) * 60 * ticks_per_second);
          }},
    Habit{
        "blobs", BotStyle::safe, "blobs on the board",
        [](const World& world, Seat seat, Mean& mean) {
          mean.add(
              state_of<orbcade::blobs::State>(world).boards[index(seat)].field.coloured().count());
        }},
    Habit{"blobs", BotStyle::bold, "links of a match's best chain",
          [](const World& world, Seat seat, Mean& mean) {
            if (world.outcome()) {
              mean.add(static_cast<double>(figure_of(world, seat, "best_chain")));
            }
          }},
    Habit{"bubbles", BotStyle::harassing, "shots a minute",
          [](const World& world, Seat seat, Mean& mean) {
            const auto& player = state_of<orbcade::bubbles::State>(world).players[index(seat)];
            mean.add(player.impact && player.impact->tick + 1 == world.tick()
                         ? 60 * ticks_per_second
                         : 0);
          }},
    Habit{"bubbles", BotStyle::safe, "bubbles below row 5",
          [](const World& world, Seat seat, Mean& mean) {
            const auto rows =
                state_of<orbcade::bubbles::State>(world).players[index(seat)].board.filled().rows;
            mean.add(std::accumulate(rows.begin() + 5, rows.end(), 0,
                                     [](int sum, auto row) { return sum + std::popcount(row); }));
          }},
    Habit{"bubbles", BotStyle::bold, "bubbles of an attack",
          [](const World& world, Seat seat, Mean& mean) {
            const auto& impact =
                state_of<orbcade::bubbles::State>(world).players[index(seat)].impact;
            if (impact && impact->tick + 1 == world.tick() && impact->removal.attack() > 0) {
              mean.add(impact->removal.attack());
            }
          }},
    Habit{"ripple", BotStyle::safe, "seconds to a click", note_seconds_to_click},
    Habit{"ripple", BotStyle::bold, "seconds to a click", note_seconds_to_click},
    Habit{"ripple", BotStyle::harassing, "% of clicks made last",
          [](const World& world, Seat seat, Mean& mean) {
            if (const auto* state = new_tally(world)) {
              const auto& own = state->seats[index(seat)].click;
              const auto& other = state->seats[1 - index(seat)].click;
              mean.add(own && other && own->born > other->born ? 100 : 0);
            }
          }}};

struct Record {
  double share_won = 0;
  Mean habit;
};

// They change seats with each match.
Record play(const Journey& journey, const Rival& own, const Rival& other, int matches,
            const Habit* habit) {
  Setup setup = journey.setup;
  const Mode& mode = complete_setup(catalogue(), setup);
  Record record;
  for (int seed = 0; seed < matches; ++seed) {
    const Seat seat = seat_at(seed % 2);
    std::array levels{other.level, other.level};
    std::array styles{other.style, other.style};
    levels.at(index(seat)) = own.level;
    styles.at(index(seat)) = own.style;
    Selfplay match(mode, setup, expand_seed(seed), levels, run_at_once, styles);
    while (!match.world().outcome()) {
      match.play_tick();
      if (habit != nullptr) {
        habit->note(match.world(), seat, record.habit);
      }
    }
    record.share_won += match.world().outcome()->winner == seat ? 1.0 / matches : 0;
  }
  return record;
}

bool measure(const GameEntry& entry, int matches) {
  const Journey& journey = entry.career.journey;
  bool met = true;
  // The first is set against a plain bot of level 1, whom it should lose to.
  Rival before{.level = 1};
  for (const Rival& rival : journey.rivals) {
    const auto habit = std::ranges::find_if(habits, [&](const Habit& one) {
      return one.game == entry.game && one.style == rival.style;
    });
    const Record record =
        play(journey, rival, before, matches, habit != habits.end() ? &*habit : nullptr);
    const bool is_first = &rival == journey.rivals.data();
    met &= (is_first ? 1 - record.share_won : record.share_won) >= least_share_won;
    fmt::print("{:8} {:8} {:9} wins {:3.0f}% against {:8}", entry.game, rival.name,
               bot_style_names.at(static_cast<std::size_t>(rival.style)), 100 * record.share_won,
               is_first ? "level 1" : before.name);
    if (habit != habits.end()) {
      const double own = record.habit.value();
      const double plain =
          play(journey, {.level = rival.level}, before, matches, &*habit).habit.value();
      met &= std::max(own, plain) >= least_difference * std::min(own, plain);
      fmt::print(" {:5.1f} {}, and {:.1f} with no style", own, habit->title, plain);
    }
    fmt::print("\n");
    before = rival;
  }
  return met;
}

}  // namespace
}  // namespace orbcade::client

int main(int argc, char** argv) {
  using namespace orbcade::client;
  const int matches = argc > 1 ? std::max(1, std::atoi(argv[1])) : 100;
  bool met = true;
  for (const GameEntry* entry : game_entries()) {
    if (argc < 3 || entry->game == argv[2]) {
      met &= measure(*entry, matches);
    }
  }
  return met ? 0 : 1;
}
