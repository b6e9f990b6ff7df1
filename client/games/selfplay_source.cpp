#include "client/games/selfplay_source.hpp"

namespace orbcade::client {

SelfplaySource::SelfplaySource(Catalogue games, Setup setup, std::uint64_t seed, int bot_level,
                               const Jobs& thinker) {
  info_.mode = &complete_setup(games, setup);
  info_.game = &find_game(games, setup.game);
  info_.players.assign(setup.seats, bot_player(bot_level));
  play_.emplace(*info_.mode, setup, expand_seed(seed), std::vector<int>(setup.seats, bot_level),
                thinker);
  info_.setup = std::move(setup);
}

std::span<const TimedInput> SelfplaySource::step() {
  if (play_->world().outcome()) {
    return {};
  }
  const std::span<const TimedInput> played = play_->play_tick();
  for (const TimedInput& gesture : play_->gestures()) {
    gestures_.at(index(gesture.seat)) = gesture.input;
  }
  return played;
}

void SelfplaySource::advance(float seconds) {
  fraction_ += seconds * ticks_per_second;
  while (fraction_ >= 1) {
    fraction_ -= 1;
    step();
  }
}

}  // namespace orbcade::client
