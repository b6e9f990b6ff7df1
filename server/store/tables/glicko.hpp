// Glicko-2 ratings, from Mark Glickman's "Example of the Glicko-2 system".
#pragma once

#include <span>

namespace orbcade::server {

struct Glicko {
  double rating = 1500;
  double deviation = 350;
  double volatility = 0.06;
};

struct RatedGame {
  Glicko opponent;
  double score = 0;  // 1, a half or 0
};

// After one rating period with these games, at least one.
Glicko after_games(const Glicko& player, std::span<const RatedGame> games);

// After periods with no game, in which only the deviation grows.
Glicko after_rest(const Glicko& player, double periods);

}  // namespace orbcade::server
