#include "client/games/pool/art/view_from_behind.hpp"

#include "client/games/pool/art/table_art.hpp"

namespace orbcade::client::pool {
namespace {

using rules::lifted;
using rules::Vec3;

constexpr double nearest_seen = 0.08;
constexpr double rail_top = rules::nose_height + 0.003;
constexpr int sides_of_a_disc = 24;

// Where the line between two seen points comes into view.
Vec3 at_nearest(Vec3 from, Vec3 to) {
  return from + (to - from) * ((nearest_seen - from.z) / (to.z - from.z));
}

}  // namespace

ViewFromBehind::ViewFromBehind(gfx::Canvas& canvas, const Rect& area, Place ball, double aim,
                               const Outfit& outfit)
    : canvas_(canvas), area_(area), ball_(ball), aim_(aim), outfit_(outfit) {
  // A tall screen looks down more steeply, to have something to fill its height with.
  const bool tall = area.h > area.w;
  const Place forward = rules::heading(aim);
  pitch_ = tall ? 31 : 21;
  focal_length_ = tall ? std::min(2.0 * area.w, 1.2 * area.h) : 1.35 * area.h;
  eye_ = lifted(ball - forward * 0.62, tall ? 0.62 : 0.42);
  const Place tilt = rules::heading(pitch_);
  ahead_ = lifted(forward * tilt.x, -tilt.y);
  up_ = lifted(forward * tilt.y, tilt.x);
  right_ = rules::cross(ahead_, up_);
}

Vec3 ViewFromBehind::seen(Vec3 point) const {
  const Vec3 offset = point - eye_;
  return {rules::dot(offset, right_), rules::dot(offset, up_), rules::dot(offset, ahead_)};
}

Vec2 ViewFromBehind::project(Vec3 seen_point) const {
  return area_.centre() +
         Vec2{seen_point.x, -seen_point.y} * static_cast<float>(focal_length_ / seen_point.z);
}

void ViewFromBehind::fill(std::span<const Vec3> corners, gfx::Colour colour) const {
  FixedList<Vec2, sides_of_a_disc + 2> shape;
  Vec3 last = seen(corners.back());
  for (const Vec3 corner : corners) {
    const Vec3 next = seen(corner);
    if ((last.z < nearest_seen) != (next.z < nearest_seen)) {
      shape.push_back(project(at_nearest(last, next)));
    }
    if (next.z >= nearest_seen) {
      shape.push_back(project(next));
    }
    last = next;
  }
  if (shape.size() >= 3) {
    canvas_.polygon({shape.begin(), shape.size()}, colour);
  }
}

void ViewFromBehind::fill_disc(Place centre, double radius, double height,
                               gfx::Colour colour) const {
  std::array<Vec3, sides_of_a_disc> corners;
  for (int side = 0; side < sides_of_a_disc; ++side) {
    corners[side] =
        lifted(centre + rules::heading(360.0 * side / sides_of_a_disc) * radius, height);
  }
  fill(corners, colour);
}

void ViewFromBehind::draw_line(Vec3 from, Vec3 to, float width, gfx::Colour colour) const {
  const Vec3 first = seen(from);
  const Vec3 last = seen(to);
  if (first.z >= nearest_seen || last.z >= nearest_seen) {
    canvas_.capsule(project(first.z < nearest_seen ? at_nearest(first, last) : first),
                    project(last.z < nearest_seen ? at_nearest(first, last) : last), width, colour);
  }
}

void ViewFromBehind::draw_ring(Place centre, double radius, gfx::Colour colour) const {
  const auto corner = [&](int side) {
    return lifted(centre + rules::heading(360.0 * side / sides_of_a_disc) * radius);
  };
  for (int side = 0; side < sides_of_a_disc; ++side) {
    draw_line(corner(side), corner(side + 1), 1.5F, colour);
  }
}

void ViewFromBehind::draw_ghost(Vec3 foot, gfx::Colour colour) const {
  const Vec3 centre = seen(foot + Vec3{0, 0, rules::ball_radius});
  if (centre.z >= nearest_seen) {
    const auto radius = static_cast<float>(focal_length_ * rules::ball_radius / centre.z);
    canvas_.circle(project(centre), radius, colour.faded(0.16F));
    canvas_.ring(project(centre), radius, 1.6F, colour);
  }
}

void ViewFromBehind::draw_cushion(const rules::Jaw& from, const rules::Jaw& to) const {
  const std::array outline{from.point + from.along * from.length, from.point, to.point,
                           to.point + to.along * to.length};
  for (std::size_t face = 0; face + 1 < outline.size(); ++face) {
    const Place one = outline[face];
    const Place other = outline[face + 1];
    if (rules::cross(other - one, rules::flat(eye_) - one) > 0) {
      fill(std::array{lifted(one), lifted(other), lifted(other, rules::nose_height),
                      lifted(one, rules::nose_height)},
           cloths.at(outfit_.cloth).colour.darker(face == 1 ? 0.5F : 0.35F));
    }
  }
  fill(std::array{lifted(outline[0], rail_top), lifted(outline[1], rules::nose_height),
                  lifted(outline[2], rules::nose_height), lifted(outline[3], rail_top)},
       cloths.at(outfit_.cloth).colour.lighter(0.06F));
}

void ViewFromBehind::draw_table(const rules::Bed& bed) const {
  const auto frame = [&bed](double margin, double height) {
    return std::array{Vec3{-margin, -margin, height}, Vec3{bed.length + margin, -margin, height},
                      Vec3{bed.length + margin, bed.width + margin, height},
                      Vec3{-margin, bed.width + margin, height}};
  };
  canvas_.box(area_, 0, {gfx::rgb(0x050b12), gfx::rgb(0x0d2229)});
  const auto outer = frame(rail_width + 0.02, rail_top);
  const auto inner = frame(rules::cushion_width, rail_top);
  fill(outer, gfx::rgb(0x060508));
  // The lamp's pool of light, in steps too fine to see.
  constexpr int steps = 14;
  for (int step = 0; step < steps; ++step) {
    const float share = static_cast<float>(step) / steps;
    fill(frame(rules::cushion_width - 0.3 * share * share, 0),
         cloths.at(outfit_.cloth).colour.darker(0.2F * (1 - share)));
  }
  draw_line({bed.head_string(), 0}, {bed.head_string(), bed.width}, 1.2F, gfx::white.faded(0.16F));
  for (const rules::Pocket& pocket : bed.pockets) {
    fill_disc(hole_of(pocket).centre, hole_of(pocket).radius, 0, gfx::rgb(0x060508));
  }
  for (std::size_t side = 0; side < outer.size(); ++side) {
    const std::size_t next = (side + 1) % outer.size();
    fill(std::array{outer[side], outer[next], inner[next], inner[side]},
         cloths.at(outfit_.cloth).wood.darker(side % 2 == 0 ? 0.05F : 0.18F));
    draw_line(outer[side], outer[next], 2, cloths.at(outfit_.cloth).wood.lighter(0.2F));
  }
  for (const rules::Pocket& pocket : bed.pockets) {
    fill_disc(hole_of(pocket).centre, hole_of(pocket).radius, rail_top, gfx::rgb(0x060508));
  }
  for (int pocket = 0; pocket < rules::pocket_count; ++pocket) {
    draw_cushion(bed.pockets[pocket].jaws[0],
                 bed.pockets[(pocket + 1) % rules::pocket_count].jaws[1]);
  }
  for (const Place place : sights_of(bed)) {
    fill_disc(place, 0.006, rail_top, gfx::rgb(0xfffaf0));
  }
}

void ViewFromBehind::draw_balls(std::span<const BallLook> looks) const {
  constexpr double radians = maths::pi / 180;
  FixedList<BallLook, rules::ball_count> shown;
  for (const BallLook& look : looks) {
    const Place place = on_table(look.centre);
    const Vec3 centre = seen(lifted(place, rules::ball_radius));
    if (centre.z > 2 * nearest_seen) {
      for (const double spread : {1.15, 0.95, 0.7}) {
        fill_disc(place, spread * rules::ball_radius, 0, gfx::black.faded(0.2F));
      }
      shown.push_back({look.ball, project(centre),
                       look.orientation.turned({0, 0, (90 - aim_) * radians})
                           .turned({(pitch_ - 90) * radians, 0, 0}),
                       static_cast<float>(focal_length_ * rules::ball_radius / centre.z)});
    }
  }
  std::ranges::sort(shown, {}, &BallLook::radius);
  for (const BallLook& look : shown) {
    draw_ball(canvas_, look, outfit_.balls);
  }
}

void ViewFromBehind::draw_cue(const rules::Cue& cue, double gap, gfx::Colour wrap) const {
  // No cue lies level: it has a rail to clear. Nor may it rise into the eye.
  const Place tilt = rules::heading(4 + std::min(cue.elevation, 80.0) / 4);
  const Vec3 back = lifted(rules::heading(aim_) * -tilt.x, tilt.y);
  const Vec3 tip = lifted(ball_, rules::ball_radius * (1 + cue.height)) +
                   right_ * (cue.side * rules::ball_radius) + back * (rules::ball_radius + gap);
  const auto band = [&](double from, double to, double share, gfx::Colour colour) {
    const auto edge = [&](double along, double side) {
      return tip + back * along + right_ * (side * share * (0.0063 + 0.007 * along));
    };
    fill(std::array{edge(from, -1), edge(from, 1), edge(to, 1), edge(to, -1)}, colour);
  };
  for (const auto& [share, shade] : {std::pair{1.0, 0.4F}, {0.8, 0.18F}, {0.5, 0.0F}}) {
    band(0, 0.006, share, gfx::rgb(0x4f9be8).darker(shade));
    band(0.006, 0.026, share, gfx::rgb(0xfbf8ef).darker(shade));
    band(0.026, 0.62, share, cue_woods.at(outfit_.cue).shaft.darker(shade));
    band(0.62, cue_length, share, wrap.darker(shade));
  }
}

}  // namespace orbcade::client::pool
