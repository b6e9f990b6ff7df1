// Where a player's pairs went, against where the top bot put them, for the review of a replay.
#pragma once

#include "client/games/blobs/scene/sight.hpp"
#include "common/games/blobs/bot/search.hpp"

namespace orbcade::client::blobs {

class Comparison {
 public:
  // Nothing if both lines put every pair in the same place.
  static std::optional<Comparison> of(const Lines& lines);

  // A moment at which the first pair that they play differently is in hand.
  Tick parting() const { return played_.in_hand; }

  // In the board's own coordinates, for either line.
  void draw(const Stage& stage, const Sight& sight) const;

 private:
  struct Lock {
    int pieces = 0;  // before it
    Tick in_hand{};
    rules::Field field;  // before it
    rules::Move move;
  };

  static std::vector<Lock> locks_of(replay::Playback playback, Seat seat, Tick end);

  Seat seat_{};
  Lock played_;
  std::vector<Lock> better_;
};

}  // namespace orbcade::client::blobs
