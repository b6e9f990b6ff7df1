#include "common/replay/replay.hpp"

#include <algorithm>

namespace orbcade {

Player bot_player(int level) {
  return {"", "Bot (level " + std::to_string(level) + ")", level};
}

Result result_of(const World& world) {
  return result_of(world, world.outcome().value());
}

Result result_of(const World& world, const Outcome& outcome) {
  Result result{world.tick(), world.hash(), outcome};
  for (int seat = 0; seat < world.seats(); ++seat) {
    Result::Figures& figures = result.seats.emplace_back();
    for (const Stat& stat : world.stats(seat_at(seat))) {
      figures.emplace_back(stat.name, stat.value);
    }
  }
  return result;
}

namespace replay {

void note_tick(const World& world, Events& events) {
  events.end = world.tick();
  // A resignation ends a match without a further tick, and that tick has been noted already.
  if (number(events.end) % ticks_between_hashes == 0 && !world.standing().stopped) {
    events.hashes.push_back(world.hash());
  }
}

Replay cut_at(const Replay& whole, Tick tick) {
  Replay part = whole;
  part.end = std::clamp(tick, Tick{0}, whole.end);
  part.result.reset();
  std::erase_if(part.inputs, [&part](const TimedInput& timed) { return timed.tick >= part.end; });
  std::erase_if(part.chat, [&part](const ChatLine& line) { return line.tick > part.end; });
  part.hashes.resize(
      std::min<std::size_t>(part.hashes.size(), number(part.end) / ticks_between_hashes + 1));
  return part;
}

}  // namespace replay
}  // namespace orbcade
