#include "tests/support/conformance.hpp"

#include <vector>

#include "common/core/error.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

constexpr int ticks_per_minute = 60 * ticks_per_second;

// A match as it was played: the inputs taken on each tick, and the hash before them.
struct Playthrough {
  const Mode& mode;
  Setup setup;
  Dealer dealer;
  std::vector<std::vector<TimedInput>> inputs;
  std::vector<std::uint64_t> hashes;

  std::unique_ptr<World> start() const { return mode.start(mode, setup, dealer); }
  Tick end() const { return Tick{static_cast<int>(inputs.size())}; }

  // With a seat, plays as its client would: that seat's inputs only, and no dealer.
  void advance(World& world, std::optional<Seat> only = std::nullopt) const {
    for (const TimedInput& timed : inputs[number(world.tick())]) {
      if (!only || (timed.seat == *only && timed.input.kind != input_kind::delay)) {
        world.apply(timed.seat, timed.input);
      }
    }
    world.step();
    if (!only) {
      world.deal(dealer);
    }
  }
};

std::unique_ptr<World> through_codec(const World& world, const Setup& setup) {
  std::string view;
  world.encode(view);
  return world.mode().decode(world.mode(), setup, world.standing(), view);
}

void require_sound(const World& world) {
  if (const std::optional<std::string_view> fault = world.broken()) {
    FAIL("tick " << number(world.tick()) << ": " << *fault);
  }
}

Playthrough play_with_bots(const Mode& mode, const Setup& setup, std::uint64_t seed) {
  std::vector<int> levels(setup.seats, 2);
  levels.back() = 1;
  Playthrough played{mode, setup, Dealer(expand_seed(seed))};
  Selfplay match(mode, setup, played.dealer.key(), levels);
  played.hashes.push_back(match.world().hash());
  while (!match.world().outcome()) {
    const std::span<const TimedInput> taken = match.play_tick();
    played.inputs.emplace_back(taken.begin(), taken.end());
    played.hashes.push_back(match.world().hash());
    require_sound(match.world());
  }
  REQUIRE(match.world().tick() == played.end());
  REQUIRE(match.world().stats(Seat{0}).front().name == "score");
  return played;
}

Input random_input(const Mode& mode, Random& random) {
  const InputSpec& spec = mode.inputs[random.below(static_cast<int>(mode.inputs.size()))];
  Input input{spec.kind};
  for (std::size_t position = 0; position < spec.values.size(); ++position) {
    const ValueSpec& range = spec.values[position];
    const int edge = random.below(12);
    input.values[position] = edge == 0   ? range.min
                             : edge == 1 ? range.max
                                         : random.between(range.min, range.max);
  }
  return input;
}

Playthrough play_at_random(const Mode& mode, const Setup& setup, std::uint64_t seed) {
  Playthrough played{mode, setup, Dealer(expand_seed(seed))};
  const std::unique_ptr<World> world = played.start();
  Random random(seed);
  played.hashes.push_back(world->hash());
  while (!world->outcome()) {
    std::vector<TimedInput>& taken = played.inputs.emplace_back();
    while (random.below(5) == 0) {
      const Seat seat = seat_at(random.below(setup.seats));
      const bool resigns = setup.seats > 2 && random.below(2000) == 0;
      const Input input = resigns ? Input{input_kind::resign}
                          : random.below(300) == 0
                              ? Input{input_kind::delay, {random.between(0, max_delay_ticks)}}
                              : random_input(mode, random);
      const std::uint64_t before = world->hash();
      if (!world->apply(seat, input)) {
        taken.push_back({world->tick(), seat, input});
      } else if (world->hash() != before) {
        FAIL("a refused input of kind " << int{input.kind} << " changed the state");
      }
    }
    world->step();
    world->deal(played.dealer);
    played.hashes.push_back(world->hash());
    require_sound(*world);
  }
  return played;
}

// Same inputs, same hashes, even when the state keeps being swapped for a copy or a decoded view.
void check_repeats(const Playthrough& played) {
  std::unique_ptr<World> world = played.start();
  while (world->tick() < played.end()) {
    const int tick = number(world->tick());
    if (tick % 29 == 0) {
      world = tick % 2 == 0 ? through_codec(*world, played.setup) : world->clone();
    }
    if (world->hash() != played.hashes[tick]) {
      FAIL("a copy or a decoded view parts from the original at tick " << tick);
    }
    const std::size_t allocations = allocations_on_this_thread();
    played.advance(*world);
    world->marks();
    if (allocations_on_this_thread() != allocations) {
      FAIL("tick " << tick << " allocated memory");
    }
  }
  REQUIRE(world->hash() == played.hashes.back());
  REQUIRE(world->outcome().has_value());
}

void check_prediction_is_exact(const Playthrough& played) {
  const std::unique_ptr<World> world = played.start();
  for (; world->tick() < played.end(); played.advance(*world)) {
    if (number(world->tick()) % 11 != 0) {
      continue;
    }
    const Seat seat = seat_at(number(world->tick()) / 11 % played.setup.seats);
    const std::unique_ptr<World> truth = world->clone();
    const std::unique_ptr<World> guess = world->clone();
    const FittedDelay* fitted = world->fitted_delay(seat);
    const Tick horizon = std::min(
        played.end(), world->tick() + (fitted != nullptr ? fitted->ticks : played.setup.delay));
    while (truth->tick() < horizon) {
      played.advance(*truth);
      played.advance(*guess, seat);
      if (guess->seat_hash(seat) != truth->seat_hash(seat)) {
        FAIL("seat " << number(seat) << ", predicted from tick " << number(world->tick())
                     << ", is wrong at tick " << number(truth->tick()));
      }
    }
  }
}

// The server sleeps until quiet_until(), so nothing that it must announce may happen sooner.
void check_quiet_spells(const Playthrough& played) {
  const std::unique_ptr<World> world = played.start();
  for (; world->tick() < played.end(); played.advance(*world)) {
    if (number(world->tick()) % 97 != 0) {
      continue;
    }
    const std::unique_ptr<World> idle = world->clone();
    const Tick wake = std::min({world->quiet_until(), world->last_tick(), world->tick() + 2000});
    while (idle->tick() + 1 < wake) {
      idle->step();
      if (idle->deal(played.dealer) || idle->outcome()) {
        FAIL("tick " << number(idle->tick()) << " was promised to be quiet");
      }
    }
  }
}

// A damaged view is refused, or else is safe to play on from, even with no dealer.
void check_damaged_views(const Playthrough& played, Random& random) {
  const std::unique_ptr<World> world = played.start();
  while (number(world->tick()) < number(played.end()) / 2) {
    played.advance(*world);
  }
  std::string view;
  world->encode(view);
  for (int trial = 0; trial < 60; ++trial) {
    std::string damaged = view;
    damaged[random.below(static_cast<int>(view.size()))] = static_cast<char>(random.next());
    try {
      const auto decoded = played.mode.decode(played.mode, played.setup, {}, damaged);
      REQUIRE_FALSE(decoded->broken().has_value());
      for (int tick = 0; tick < 60; ++tick) {
        decoded->step();
      }
    } catch (const BadInput& refusal) {
      REQUIRE(refusal.what()[0] != '\0');
    }
  }
}

void check_playthrough(const Playthrough& played, Random& random) {
  check_repeats(played);
  if (played.mode.pacing == Pacing::boards) {
    check_prediction_is_exact(played);
  } else {
    check_quiet_spells(played);
  }
  check_damaged_views(played, random);
}

// Opponents who all walk away must not hold a server for hours.
void check_ends_by_itself(const Game& game, const Mode& mode) {
  Setup setup{std::string(game.name), std::string(mode.name)};
  const Game* const games[] = {&game};
  complete_setup(games, setup);
  const Dealer dealer(expand_seed(1));
  const std::unique_ptr<World> world = mode.start(mode, setup, dealer);
  while (!world->outcome()) {
    world->step();
    world->deal(dealer);
  }
  if (setup.seats > 1) {
    REQUIRE(number(world->tick()) < 20 * ticks_per_minute);
  }
}

}  // namespace

void check_conformance(const Game& game, Setup setup, std::uint64_t seed) {
  const Game* const games[] = {&game};
  const Mode& mode = complete_setup(games, setup);
  setup.max_ticks = std::min(setup.max_ticks, 4 * ticks_per_minute);
  INFO(game.name << " " << mode.name << ", " << setup.seats << " seats, seed " << seed);
  Random random(seed);

  const Playthrough by_bots = play_with_bots(mode, setup, seed);
  REQUIRE((play_with_bots(mode, setup, seed).hashes == by_bots.hashes));
  check_playthrough(by_bots, random);
  check_playthrough(play_at_random(mode, setup, seed), random);
}

void check_conformance(const Game& game) {
  Random random(7);
  for (const Mode& mode : game.modes) {
    INFO(game.name << " " << mode.name);
    Setup setup{std::string(game.name), std::string(mode.name)};
    check_conformance(game, setup, 1);
    setup.seats = mode.max_seats;
    for (std::uint64_t seed = 2; seed <= 3; ++seed) {
      setup.delay = seed == 2 ? min_delay_ticks : max_delay_ticks;
      for (const SettingSpec& spec : mode.settings) {
        setup.settings[std::string(spec.key)] = random.between(spec.min, spec.max);
      }
      check_conformance(game, setup, seed);
    }
    check_ends_by_itself(game, mode);
  }
}

}  // namespace orbcade::testing
