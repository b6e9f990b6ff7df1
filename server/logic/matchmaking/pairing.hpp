// Who plays whom: players whose ratings are close, less close the longer they have waited.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "orbcade/v1/cluster.pb.h"

namespace orbcade::server::pairing {

struct Candidate {
  const v1::Ticket* ticket = nullptr;
  double seconds_waited = 0;
  // A pair is made only if this holds for one of the two.
  bool is_ours = true;
};

struct Pair {
  v1::GameMode game;
  std::array<v1::Player, 2> players;
};

// Nobody is in two pairs, or with a player whom either has blocked.
std::vector<Pair> pair_up(std::span<const Candidate> candidates);

}  // namespace orbcade::server::pairing
