#include "common/core/maths.hpp"

#include <array>
#include <cmath>

namespace orbcade::maths {
namespace {

constexpr std::array<double, 20> inverse_factorials = [] {
  std::array<double, 20> values{1};
  double factorial = 1;
  for (std::size_t n = 1; n < values.size(); ++n) {
    factorial *= static_cast<double>(n);
    values[n] = 1 / factorial;
  }
  return values;
}();

// For a ratio in [0, 1], in radians.
double arc_tangent(double ratio) {
  // Halving the angle twice brings the ratio under 0.2, where the series converges quickly.
  for (int halving = 0; halving < 2; ++halving) {
    ratio /= 1 + std::sqrt(1 + ratio * ratio);
  }
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) {
    sum = 1.0 / n - ratio * ratio * sum;
  }
  return 4 * ratio * sum;
}

}  // namespace

SinCos sin_cos_degrees(double degrees) {
  const double turn = std::fmod(degrees, 360);
  const double quarters = std::floor(turn / 90 + 0.5);
  const double x = (turn - 90 * quarters) * (pi / 180);
  double sine = 0;
  double cosine = 0;
  for (int n = 16; n >= 0; n -= 2) {
    sine = inverse_factorials[n + 1] - x * x * sine;
    cosine = inverse_factorials[n] - x * x * cosine;
  }
  sine *= x;
  switch (static_cast<int>(quarters) & 3) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, -sine};
    case 2:
      return {-sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

double atan2_degrees(double y, double x) {
  const double across = std::fabs(x);
  const double up = std::fabs(y);
  if (across == 0 && up == 0) {
    return 0;
  }
  double degrees = up <= across ? arc_tangent(up / across) * (180 / pi)
                                : 90 - arc_tangent(across / up) * (180 / pi);
  if (x < 0) {
    degrees = 180 - degrees;
  }
  return y < 0 ? -degrees : degrees;
}

double exp(double power) {
  if (power < -745) {
    return 0;
  }
  if (power > 709) {
    return HUGE_VAL;
  }
  // The logarithm of two, in two parts so that the large one multiplies without rounding.
  constexpr double log_two_high = 0x1.62e42feep-1;
  constexpr double log_two_low = 0x1.a39ef35793c76p-33;
  const double doublings = std::floor(power * 1.4426950408889634 + 0.5);
  const double rest = (power - doublings * log_two_high) - doublings * log_two_low;
  double sum = 0;
  for (int n = 13; n >= 0; --n) {
    sum = inverse_factorials[n] + rest * sum;
  }
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace orbcade::maths
