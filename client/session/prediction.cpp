#include "client/session/prediction.hpp"

#include <algorithm>

namespace orbcade::session {
namespace {

// Handled inputs are kept this long, because a server that crashes loses its last moments.
constexpr int kept_ticks = 3 * ticks_per_second;

}  // namespace

const World& Prediction::shown() const {
  if (current_->outcome()) {
    return *current_;
  }
  if (!shown_) {
    shown_ = current_->clone();
    shown_->step();
  }
  return *shown_;
}

std::uint64_t Prediction::own_hash() const {
  Hasher hasher;
  for (const Seat seat : seats_) {
    hasher.add(current_->seat_hash(seat));
  }
  return hasher.result();
}

Refusal Prediction::add(Seat seat, const Input& input) {
  const Tick now = current_->tick();
  std::size_t on_this_tick = 0;
  for (auto own = own_.rbegin(); own != own_.rend() && own->timed.tick == now; ++own) {
    on_this_tick += own->timed.seat == seat ? 1 : 0;
  }
  if (on_this_tick >= TickInputs::capacity()) {
    return "inputs are coming too fast";
  }
  const Refusal refusal = current_->apply(seat, input);
  if (!refusal) {
    own_.push_back({{now, seat, input}});
    shown_.reset();
  }
  return refusal;
}

void Prediction::step() {
  current_->step();
  hashes_.push_back(own_hash());
  shown_.reset();
}

std::vector<TimedInput> Prediction::take_unsent() {
  std::vector<TimedInput> inputs;
  for (Own& own : own_) {
    if (!std::exchange(own.sent, true)) {
      inputs.push_back(own.timed);
    }
  }
  return inputs;
}

// An input that missed its tick will be applied by the server as soon as it can be.
void Prediction::apply_due(World& world, std::uint64_t rebase, std::size_t& next) const {
  for (; next < own_.size() && own_[next].timed.tick <= world.tick(); ++next) {
    if (own_[next].handled_in > rebase) {
      world.apply(own_[next].timed.seat, own_[next].timed.input);
    }
  }
}

std::unique_ptr<World> Prediction::played_to(const World& from, std::uint64_t rebase,
                                             Tick tick) const {
  std::unique_ptr<World> world = from.clone();
  for (std::size_t next = 0; world->tick() < tick; world->step()) {
    apply_due(*world, rebase, next);
  }
  return world;
}

// Returns the first tick whose hash differs from the one noted before.
std::optional<Tick> Prediction::replay_to(Tick tick) {
  current_ = confirmed_->clone();
  const std::deque<std::uint64_t> before = std::exchange(hashes_, {});
  const Tick before_from = std::exchange(first_hashed_, current_->tick());
  std::optional<Tick> first_difference;
  hashes_.push_back(own_hash());
  shown_.reset();
  for (std::size_t next = 0;; step()) {
    const Tick now = current_->tick();
    const auto position = static_cast<std::size_t>(now - before_from);
    if (!first_difference && position < before.size() && before[position] != hashes_.back()) {
      first_difference = now;
    }
    apply_due(*current_, rebases_, next);
    if (now >= tick || current_->outcome()) {
      return first_difference;
    }
  }
}

std::optional<Correction> Prediction::rebase(std::unique_ptr<World> confirmed,
                                             const Handled& handled) {
  while (!own_.empty() && own_.front().handled_in <= rebases_ &&
         confirmed->tick() - own_.front().timed.tick > kept_ticks) {
    own_.pop_front();
  }
  ++rebases_;
  for (Own& own : own_) {
    const std::size_t seat = index(own.timed.seat);
    if (own.handled_in > rebases_ && handled_.at(seat) < handled.at(seat)) {
      own.handled_in = rebases_;
      ++handled_.at(seat);
    }
  }
  const std::unique_ptr<World> confirmed_before = std::exchange(confirmed_, std::move(confirmed));
  const std::optional<Tick> difference = replay_to(current_->tick());
  if (!difference) {
    return std::nullopt;
  }
  // By the present tick the two may have come together again.
  Correction correction{*difference, played_to(*confirmed_before, rebases_ - 1, *difference),
                        played_to(*confirmed_, rebases_, *difference)};
  for (const Own& own : own_) {
    correction.inputs.push_back(own.timed);
  }
  return correction;
}

void Prediction::restart(std::unique_ptr<World> confirmed, Tick tick) {
  confirmed_ = std::move(confirmed);
  std::erase_if(own_, [&](const Own& own) {
    return own.timed.tick < confirmed_->tick() || own.timed.tick > tick;
  });
  for (Own& own : own_) {
    own = {own.timed};
  }
  handled_ = {};
  replay_to(tick);
}

}  // namespace orbcade::session
