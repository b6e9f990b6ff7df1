// Transcendental functions made of + - * / and sqrt alone, so they give the same bits everywhere.
// The platform's own differ in their last digits. Each is good to about 1e-15.
#pragma once

namespace orbcade::maths {

inline constexpr double pi = 3.14159265358979323846;

struct SinCos {
  double sin;
  double cos;
};

// Exact at multiples of 90 degrees.
SinCos sin_cos_degrees(double degrees);

// In (-180, 180]; 0 for the origin.
double atan2_degrees(double y, double x);

double exp(double power);

}  // namespace orbcade::maths
