// Vectors on the cloth and in space. x runs along the table, y across it, z up.
#pragma once

#include <cmath>

#include "common/core/maths.hpp"

namespace orbcade::pool {

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
  void fields(auto& visit) const {
    visit("x", x);
    visit("y", y);
  }
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 a, double scale) {
  return {a.x * scale, a.y * scale};
}
constexpr double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
// Positive when b points to the left of a.
constexpr double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}
constexpr Vec2 left_of(Vec2 a) {
  return {-a.y, a.x};
}
constexpr double squared(Vec2 a) {
  return dot(a, a);
}
inline double length(Vec2 a) {
  return std::sqrt(squared(a));
}
inline Vec2 unit(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : Vec2{};
}
inline Vec2 heading(double degrees) {
  const maths::SinCos angle = maths::sin_cos_degrees(degrees);
  return {angle.cos, angle.sin};
}
inline double degrees_of(Vec2 a) {
  return maths::atan2_degrees(a.y, a.x);
}

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, double scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
constexpr double dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr double squared(Vec3 a) {
  return dot(a, a);
}
inline double length(Vec3 a) {
  return std::sqrt(squared(a));
}
constexpr Vec3 lifted(Vec2 a, double z = 0) {
  return {a.x, a.y, z};
}
constexpr Vec2 flat(Vec3 a) {
  return {a.x, a.y};
}

}  // namespace orbcade::pool
