#include "client/screens/studio/model/replay_index.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orbcade::client::studio {
namespace {

constexpr int max_keyframes = 2000;
constexpr std::size_t attack_series = 1;

}  // namespace

std::int64_t Series::at(Seat seat, Tick tick) const {
  const std::vector<Change>& changes = seats[index(seat)];
  const auto after = std::partition_point(
      changes.begin(), changes.end(), [tick](const Change& change) { return change.tick <= tick; });
  return after == changes.begin() ? 0 : std::prev(after)->value;
}

void Series::note(Seat seat, Tick tick, std::int64_t value) {
  std::vector<Change>& changes = seats[index(seat)];
  if (value != (changes.empty() ? 0 : changes.back().value)) {
    changes.push_back({tick, value});
  }
}

ReplayIndex::ReplayIndex(Catalogue games, replay::Replay replay)
    : games_(games),
      replay_(std::move(replay)),
      keyframe_spacing_(std::max(ticks_per_second, number(replay_.end) / max_keyframes + 1)) {
  complete_setup(games, replay_.header.setup);
  replay::Playback playback(games, replay_);
  keyframes_.push_back(playback);
  try {
    play_through(playback);
    if (!replay_.complete()) {
      flaws_.push_back({end_, Message("The file is cut off: it plays to tick {}", number(end_))});
    }
  } catch (const std::exception& fault) {
    // Without the inputs of that tick, the state before the fault can still be reached and studied.
    std::erase_if(replay_.inputs, [this](const TimedInput& timed) { return timed.tick >= end_; });
    replay_.end = end_;
    flaws_.push_back({end_, Message("Play stops at tick {}: {}", number(end_), fault.what())});
  }
}

void ReplayIndex::play_through(replay::Playback& playback) {
  const World& world = playback.world();
  for (;;) {
    end_ = world.tick();
    note_figures(world);
    const auto second = static_cast<std::size_t>(number(end_) / replay::ticks_between_hashes);
    if (number(end_) % replay::ticks_between_hashes == 0 && second < replay_.hashes.size()) {
      check_hash(world, replay_.hashes[second]);
    }
    if (number(end_) == static_cast<int>(keyframes_.size()) * keyframe_spacing_) {
      keyframes_.push_back(playback);
    }
    if (playback.at_end()) {
      break;
    }
    playback.step();
    if (world.tick() == end_) {
      break;  // a resignation takes no tick
    }
    for (const Mark& mark : world.marks()) {
      marks_.push_back({world.tick(), mark});
      if (mark.kind == "attack") {
        Series& attack = series_[attack_series];
        attack.note(mark.seat, world.tick(), attack.at(mark.seat, world.tick()) + mark.size);
      }
    }
  }
  if (replay_.result) {
    check_hash(world, replay_.result->hash);
  }
}

void ReplayIndex::note_figures(const World& world) {
  for (int seat = 0; seat < world.seats(); ++seat) {
    for (const Stat& stat : world.stats(seat_at(seat))) {
      auto series = std::find_if(series_.begin(), series_.end(),
                                 [&stat](const Series& known) { return known.name == stat.name; });
      if (series == series_.end()) {
        series = series_.insert(series, {std::string(stat.name)});
      }
      if (series != series_.begin() + attack_series) {
        series->note(seat_at(seat), world.tick(), stat.value);
      }
    }
  }
}

void ReplayIndex::check_hash(const World& world, std::uint64_t stored) {
  if (flaws_.empty() && world.hash() != stored) {
    flaws_.push_back({world.tick(), Message("By tick {}, play differs from what was recorded",
                                            number(world.tick()))});
  }
}

replay::Playback ReplayIndex::at(Tick tick) const {
  tick = std::clamp(tick, Tick{0}, end_);
  replay::Playback playback = keyframes_[number(tick) / keyframe_spacing_];
  playback.run_to(tick);
  return playback;
}

void ReplayIndex::move(replay::Playback& playback, Tick tick) const {
  tick = std::clamp(tick, Tick{0}, end_);
  if (tick < playback.tick() || tick - playback.tick() > keyframe_spacing_) {
    playback = at(tick);
  } else {
    playback.run_to(tick);
  }
}

std::span<const TimedInput> ReplayIndex::inputs(Tick from, Tick to) const {
  const auto first_at = [this](Tick tick) {
    return std::partition_point(replay_.inputs.begin(), replay_.inputs.end(),
                                [tick](const TimedInput& timed) { return timed.tick < tick; });
  };
  return {first_at(from), first_at(std::max(from, to))};
}

}  // namespace orbcade::client::studio
