#include "server/store/tables/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orbcade::server {
namespace {

constexpr double glicko_scale = 173.7178;
constexpr double tau = 0.5;  // how fast the volatility may change
constexpr double tolerance = 1e-6;

double square(double value) {
  return value * value;
}

// Step 5 of the paper: the root of its function f, by the Illinois method.
double next_volatility(double phi, double sigma, double variance, double delta) {
  const double start = std::log(square(sigma));
  const double spread = square(phi) + variance;
  const auto f = [&](double x) {
    return std::exp(x) * (square(delta) - spread - std::exp(x)) /
               (2 * square(spread + std::exp(x))) -
           (x - start) / square(tau);
  };
  double a = start;
  double b = square(delta) > spread ? std::log(square(delta) - spread) : start - tau;
  while (square(delta) <= spread && f(b) < 0) {
    b -= tau;
  }
  double f_a = f(a);
  double f_b = f(b);
  while (std::fabs(b - a) > tolerance) {
    const double c = a + (a - b) * f_a / (f_b - f_a);
    const double f_c = f(c);
    if (f_c * f_b <= 0) {
      a = b;
      f_a = f_b;
    } else {
      f_a /= 2;
    }
    b = c;
    f_b = f_c;
  }
  return std::exp(a / 2);
}

}  // namespace

Glicko after_games(const Glicko& player, std::span<const RatedGame> games) {
  double information = 0;
  double surprise = 0;
  for (const RatedGame& game : games) {
    const double weight =
        1 / std::sqrt(1 + 3 * square(game.opponent.deviation / glicko_scale / std::numbers::pi));
    const double lead = (player.rating - game.opponent.rating) / glicko_scale;
    const double expected = 1 / (1 + std::exp(-weight * lead));
    information += square(weight) * expected * (1 - expected);
    surprise += weight * (game.score - expected);
  }
  const double phi = player.deviation / glicko_scale;
  const double sigma =
      next_volatility(phi, player.volatility, 1 / information, surprise / information);
  const double next_phi = 1 / std::sqrt(1 / (square(phi) + square(sigma)) + information);
  return {player.rating + glicko_scale * square(next_phi) * surprise, glicko_scale * next_phi,
          sigma};
}

Glicko after_rest(const Glicko& player, double periods) {
  const double grown = std::sqrt(square(player.deviation) +
                                 std::max(periods, 0.0) * square(player.volatility * glicko_scale));
  return {player.rating, std::min(grown, Glicko{}.deviation), player.volatility};
}

}  // namespace orbcade::server
