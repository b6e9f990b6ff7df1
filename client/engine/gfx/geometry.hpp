// Points, rectangles and the mapping between two coordinate systems. y runs down.
#pragma once

#include <algorithm>
#include <cmath>

namespace orbcade::gfx {

inline constexpr float pi = 3.14159265F;

struct Vec2 {
  float x = 0;
  float y = 0;

  constexpr Vec2() = default;
  // Takes any kind of number, so that cell indices and doubles need no cast.
  constexpr Vec2(auto across, auto down)
      : x(static_cast<float>(across)), y(static_cast<float>(down)) {}

  bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

constexpr float dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
inline float length(Vec2 a) {
  return std::sqrt(dot(a, a));
}
// The unit vector at an angle in radians, clockwise on screen from +x.
inline Vec2 heading(float angle) {
  return {std::cos(angle), std::sin(angle)};
}
constexpr float mix(float from, float to, float share) {
  return from + (to - from) * share;
}
constexpr Vec2 mix(Vec2 from, Vec2 to, float share) {
  return from + (to - from) * share;
}

struct Rect {
  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;

  constexpr Rect() = default;
  constexpr Rect(auto left, auto top, auto width, auto height)
      : x(static_cast<float>(left)),
        y(static_cast<float>(top)),
        w(static_cast<float>(width)),
        h(static_cast<float>(height)) {}
  static constexpr Rect around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
  }

  bool operator==(const Rect&) const = default;
  constexpr float right() const { return x + w; }
  constexpr float bottom() const { return y + h; }
  constexpr Vec2 corner() const { return {x, y}; }
  constexpr Vec2 size() const { return {w, h}; }
  // {0, 0} is the top left corner and {1, 1} the bottom right.
  constexpr Vec2 at(float across, float down) const { return {x + w * across, y + h * down}; }
  constexpr Vec2 centre() const { return at(0.5F, 0.5F); }
  constexpr bool contains(Vec2 p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  constexpr Rect inset(float dx, float dy) const {
    return {x + dx, y + dy, w - 2 * dx, h - 2 * dy};
  }
  constexpr Rect inset(float margin) const { return inset(margin, margin); }
  constexpr Rect moved(Vec2 by) const { return {x + by.x, y + by.y, w, h}; }
  constexpr Rect overlap(const Rect& other) const {
    const Vec2 from{std::max(x, other.x), std::max(y, other.y)};
    return {from.x, from.y, std::max(0.0F, std::min(right(), other.right()) - from.x),
            std::max(0.0F, std::min(bottom(), other.bottom()) - from.y)};
  }
  // One of `count` equal columns.
  constexpr Rect column(int position, int count, float gap) const {
    const float width = (w - gap * static_cast<float>(count - 1)) / static_cast<float>(count);
    return {x + static_cast<float>(position) * (width + gap), y, width, h};
  }

  // Each takes a strip, and then a gap, off this rectangle, and returns the strip.
  constexpr Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, w, size};
    y += size + gap;
    h -= size + gap;
    return strip;
  }
  constexpr Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, size, h};
    x += size + gap;
    w -= size + gap;
    return strip;
  }
  constexpr Rect cut_bottom(float size, float gap = 0) {
    h -= size + gap;
    return {x, bottom() + gap, w, size};
  }
  constexpr Rect cut_right(float size, float gap = 0) {
    w -= size + gap;
    return {right() + gap, y, size, h};
  }
};

// Maps local coordinates to outer ones: scale first, then offset.
struct Transform {
  float scale = 1;
  Vec2 offset;

  // Shows {0, 0, design} as large as it fits in `area`, centred.
  static constexpr Transform fit(Vec2 design, const Rect& area) {
    const float factor = std::max(1e-4F, std::min(area.w / design.x, area.h / design.y));
    return {factor, area.centre() - design * (factor / 2)};
  }

  constexpr Vec2 to_outer(Vec2 point) const { return point * scale + offset; }
  constexpr Vec2 to_local(Vec2 point) const { return (point - offset) / scale; }
  constexpr Rect to_outer(const Rect& r) const {
    return {r.x * scale + offset.x, r.y * scale + offset.y, r.w * scale, r.h * scale};
  }
  constexpr Rect to_local(const Rect& r) const {
    return {(r.x - offset.x) / scale, (r.y - offset.y) / scale, r.w / scale, r.h / scale};
  }
};

}  // namespace orbcade::gfx
