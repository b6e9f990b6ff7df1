#include "common/replay/playback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace orbcade::replay {

Playback::Playback(Catalogue games, const Replay& replay)
    : replay_(&replay), dealer_(replay.header.key) {
  Setup setup = replay.header.setup;
  const Mode& mode = complete_setup(games, setup);
  world_ = mode.start(mode, setup, dealer_);
}

Playback::Playback(const Playback& other)
    : replay_(other.replay_),
      dealer_(other.dealer_),
      world_(other.world_->clone()),
      next_input_(other.next_input_) {}

Playback& Playback::operator=(const Playback& other) {
  *this = Playback(other);
  return *this;
}

bool Playback::at_end() const {
  return (tick() >= replay_->end && next_input_ == replay_->inputs.size()) ||
         world_->outcome().has_value();
}

std::span<const TimedInput> Playback::step() {
  const std::vector<TimedInput>& inputs = replay_->inputs;
  const std::size_t first = next_input_;
  const Tick now = tick();
  for (; next_input_ < inputs.size() && inputs[next_input_].tick <= now; ++next_input_) {
    const TimedInput& timed = inputs[next_input_];
    if (const Refusal refusal = world_->apply(timed.seat, timed.input)) {
      throw BadInput(fmt::format("the input of seat {} at tick {} is refused: {}",
                                 number(timed.seat), number(timed.tick), *refusal));
    }
  }
  if (now < replay_->end && !world_->standing().stopped) {
    world_->step();
    world_->deal(dealer_);
  }
  return std::span(inputs).subspan(first, next_input_ - first);
}

void Playback::run_to(Tick target) {
  while (!at_end() && (tick() < target || tick() == replay_->end)) {
    step();
  }
}

namespace {

void compare_hash(std::uint64_t stored, const World& world) {
  if (world.hash() != stored) {
    throw BadInput(fmt::format("the state at tick {} has the hash {}, but {} was recorded",
                               number(world.tick()), to_hex(world.hash()), to_hex(stored)));
  }
}

Result with_figures_sorted(Result result) {
  for (Result::Figures& figures : result.seats) {
    std::ranges::sort(figures);
  }
  return result;
}

void compare_ending(const Replay& replay, const World& world) {
  if (world.tick() < replay.end) {
    throw BadInput(fmt::format("the match ends at tick {}, but the recording goes on to {}",
                               number(world.tick()), number(replay.end)));
  }
  if (!replay.result) {
    return;
  }
  compare_hash(replay.result->hash, world);
  if (!world.outcome() ||
      with_figures_sorted(result_of(world)) != with_figures_sorted(*replay.result)) {
    throw BadInput("the recorded result is not the one that the inputs give");
  }
}

}  // namespace

Verdict verify(Catalogue games, const Replay& replay) {
  Verdict verdict;
  std::optional<Playback> playback;
  try {
    playback.emplace(games, replay);
    std::size_t checked = 0;
    for (;;) {
      if (checked < replay.hashes.size() &&
          number(playback->tick()) == static_cast<int>(checked) * ticks_between_hashes) {
        compare_hash(replay.hashes[checked++], playback->world());
        verdict.last_good_tick = playback->tick();
      }
      if (playback->at_end()) {
        break;
      }
      playback->step();
    }
    compare_ending(replay, playback->world());
    if (!replay.complete()) {
      verdict.error = fmt::format("the file is cut off: it plays to tick {}", number(replay.end));
    }
  } catch (const std::exception& fault) {
    verdict.error = fault.what();
    verdict.first_bad_tick = playback ? std::optional(playback->tick()) : std::nullopt;
  }
  if (playback) {
    verdict.ticks = playback->tick();
    verdict.hash = playback->world().hash();
  }
  return verdict;
}

void drop_refused(Catalogue games, Replay& replay,
                  const std::function<void(std::size_t, std::string_view)>& note) {
  const std::vector<TimedInput> offered = std::exchange(replay.inputs, {});
  const std::unique_ptr<World> world = Playback(games, replay).world().clone();
  const Dealer dealer(replay.header.key);
  for (std::size_t position = 0; position < offered.size(); ++position) {
    const TimedInput& timed = offered[position];
    while (world->tick() < timed.tick && !world->outcome()) {
      world->step();
      world->deal(dealer);
    }
    if (const Refusal refusal = world->apply(timed.seat, timed.input)) {
      note(position, *refusal);
    } else {
      replay.inputs.push_back(timed);
    }
  }
}

void rehash(Catalogue games, Replay& replay, std::optional<Reason> unfinished) {
  Playback playback(games, replay);
  Events played;
  note_tick(playback.world(), played);
  while (!playback.at_end()) {
    const std::span<const TimedInput> taken = playback.step();
    played.inputs.insert(played.inputs.end(), taken.begin(), taken.end());
    if (playback.tick() != played.end) {
      note_tick(playback.world(), played);
    }
  }
  const std::unique_ptr<World> world = playback.world().clone();
  if (!world->outcome() && unfinished) {
    const Input halt{input_kind::halt, {static_cast<int>(*unfinished)}};
    world->apply(Seat{0}, halt);
    played.inputs.push_back({world->tick(), Seat{0}, halt});
  }
  if (world->outcome()) {
    played.result = result_of(*world);
  }
  played.chat = std::move(replay.chat);
  static_cast<Events&>(replay) = std::move(played);
}

}  // namespace orbcade::replay
