// How each new match begins: its id, its key, its players and whether it is rated.
#pragma once

#include <optional>

#include "common/replay/replay.hpp"
#include "server/logic/context/context.hpp"

namespace orbcade::server {

// Whether a match of two people on that setup can be rated: its terms favour neither.
bool has_standard_terms(Catalogue games, const Setup& setup);

class Openings {
 public:
  Openings(Context& context, const MatchKey& daily_secret)
      : context_(context), daily_secret_(daily_secret) {}

  // The next match goes on from `so_far`, with the room's person in `seat`.
  void stage_take_over(replay::Replay so_far, Seat seat) { staged_ = {std::move(so_far), seat}; }
  // This bot takes the place of the last one in the next match.
  void stage_rival(Player rival) { rival_ = std::move(rival); }

  // The match that a full room, or that table of a party, is to play, as far as it has gone.
  replay::Replay open(const v1::Room& room, int table);
  // A recording played again under a new id.
  replay::Replay open(const replay::Replay& recording);

 private:
  struct TakeOver {
    replay::Replay so_far;
    Seat seat{};
  };

  void stamp(replay::Header& header);
  MatchKey next_key(const replay::Header& header);

  Context& context_;
  MatchKey daily_secret_;
  std::optional<TakeOver> staged_;
  std::optional<Player> rival_;
  std::uint64_t seeded_matches_ = 0;
};

}  // namespace orbcade::server
