#include "common/sim/selfplay.hpp"

namespace orbcade {

Selfplay::Selfplay(const Mode& mode, const Setup& setup, const MatchKey& key,
                   std::span<const int> levels, const Jobs& thinker,
                   std::span<const BotStyle> styles)
    : dealer_(key), world_(mode.start(mode, setup, dealer_)) {
  for (const int level : levels) {
    const Seat seat = seat_at(bots_.size());
    const BotStyle style = styles.empty() ? BotStyle::usual : styles[index(seat)];
    bots_.emplace_back(mode.make_bot(setup, {seat, level, bot_seed(dealer_, seat), style}),
                       thinker);
  }
}

std::span<const TimedInput> Selfplay::play_tick() {
  taken_.clear();
  gestures_.clear();
  // Every bot decides before any input lands, so that a later seat sees no more than an earlier.
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) {
    for (const Input& input : bots_[seat].play(*world_)) {
      (is_gesture(world_->mode(), input) ? gestures_ : taken_)
          .push_back({world_->tick(), seat_at(seat), input});
    }
  }
  std::size_t kept = 0;
  for (const TimedInput& timed : taken_) {
    if (!world_->apply(timed.seat, timed.input)) {
      taken_[kept++] = timed;
    }
  }
  taken_.resize(kept);
  if (!world_->standing().stopped) {
    world_->step();
    world_->deal(dealer_);
  }
  return taken_;
}

void Selfplay::catch_up(std::span<const TimedInput> inputs, Tick tick) {
  while (world_->tick() < tick && !world_->outcome()) {
    for (; !inputs.empty() && inputs.front().tick == world_->tick(); inputs = inputs.subspan(1)) {
      world_->apply(inputs.front().seat, inputs.front().input);
    }
    world_->step();
    world_->deal(dealer_);
  }
}

Outcome Selfplay::play_to_end() {
  while (!world_->outcome()) {
    play_tick();
  }
  return *world_->outcome();
}

}  // namespace orbcade
