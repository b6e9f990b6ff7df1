// The table in perspective, as a player sees it along the cue.
#pragma once

#include "client/games/pool/art/ball_art.hpp"

namespace orbcade::client::pool {

class ViewFromBehind {
 public:
  ViewFromBehind(gfx::Canvas& canvas, const Rect& area, Place ball, double aim,
                 const Outfit& outfit);

  void draw_table(const rules::Bed& bed) const;
  // `looks` are those of the view from above.
  void draw_balls(std::span<const BallLook> looks) const;
  // With its tip `gap` metres short of the ball.
  void draw_cue(const rules::Cue& cue, double gap, gfx::Colour wrap) const;
  // Points are in metres, with z up from the cloth.
  void draw_line(rules::Vec3 from, rules::Vec3 to, float width, gfx::Colour colour) const;
  // The outline of a ball that stands here, or of a ring that lies on the cloth.
  void draw_ghost(rules::Vec3 foot, gfx::Colour colour) const;
  void draw_ring(Place centre, double radius, gfx::Colour colour) const;

 private:
  // To x right, y up and z away, from the eye.
  rules::Vec3 seen(rules::Vec3 point) const;
  Vec2 project(rules::Vec3 seen_point) const;
  void fill(std::span<const rules::Vec3> corners, gfx::Colour colour) const;
  void fill_disc(Place centre, double radius, double height, gfx::Colour colour) const;
  void draw_cushion(const rules::Jaw& from, const rules::Jaw& to) const;

  gfx::Canvas& canvas_;
  Rect area_;
  Place ball_;
  double aim_;
  Outfit outfit_;
  double pitch_;
  double focal_length_;
  rules::Vec3 eye_;
  rules::Vec3 right_;
  rules::Vec3 up_;
  rules::Vec3 ahead_;
};

}  // namespace orbcade::client::pool
