// The match run ahead of the server, with the local seats' inputs alone.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "client/session/live_match.hpp"

namespace orbcade::session {

class Prediction {
 public:
  using Handled = std::array<std::uint32_t, max_seats>;

  explicit Prediction(FixedList<Seat, max_seats> seats) : seats_(seats) {}

  bool started() const { return current_ != nullptr; }
  const World& confirmed() const { return *confirmed_; }
  // With the inputs of its tick applied so far.
  const World& current() const { return *current_; }
  // current() one step on, so that an input shows in the very next frame.
  const World& shown() const;

  Refusal add(Seat seat, const Input& input);
  void step();
  std::vector<TimedInput> take_unsent();

  // Starts again from a confirmed world and plays back up to the same tick. Returns what changed
  // of the local seats, if anything did.
  std::optional<Correction> rebase(std::unique_ptr<World> confirmed, const Handled& handled);
  // After a reconnection: the server has only `confirmed`, and play goes on from `tick`.
  void restart(std::unique_ptr<World> confirmed, Tick tick);

 private:
  struct Own {
    TimedInput timed;
    bool sent = false;
    // The rebase, counted from 1, that found the server had handled it.
    std::uint64_t handled_in = UINT64_MAX;
  };

  // Both leave out the inputs that had been handled by that rebase.
  void apply_due(World& world, std::uint64_t rebase, std::size_t& next) const;
  std::unique_ptr<World> played_to(const World& from, std::uint64_t rebase, Tick tick) const;
  std::uint64_t own_hash() const;
  std::optional<Tick> replay_to(Tick tick);

  FixedList<Seat, max_seats> seats_;
  std::unique_ptr<World> confirmed_;
  std::unique_ptr<World> current_;
  mutable std::unique_ptr<World> shown_;
  std::deque<Own> own_;
  std::uint64_t rebases_ = 0;
  Handled handled_{};
  // What the local seats were shown on each tick from `first_hashed_`.
  std::deque<std::uint64_t> hashes_;
  Tick first_hashed_{};
};

}  // namespace orbcade::session
