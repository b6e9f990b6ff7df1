#include "common/games/pool/rules/physics/course.hpp"

#include "common/games/pool/rules/physics/approach.hpp"

namespace orbcade::pool {
namespace {

// From the middle of a mouth, along either axis, to beyond all that belongs to its pocket.
constexpr double pocket_reach = 0.1;

// A parabola lies within the triangle of its two ends and the meeting point of their tangents.
Box swept_box(const Motion& motion, double end) {
  const Vec2 first = motion.from.place;
  const Vec2 corner = first + motion.from.velocity * ((end - motion.start) / 2);
  const Vec2 last = motion.place_at(end);
  return {{std::min(first.x, std::min(corner.x, last.x)),
           std::min(first.y, std::min(corner.y, last.y))},
          {std::max(first.x, std::max(corner.x, last.x)),
           std::max(first.y, std::max(corner.y, last.y))}};
}

bool leaves(const Box& room, const Box& box, double margin) {
  return box.low.x < room.low.x - margin || box.high.x > room.high.x + margin ||
         box.low.y < room.low.y - margin || box.high.y > room.high.y + margin;
}

void meet_rail(const Bed& bed, const Motion& motion, Vec2 inward, double gap, Course& course) {
  const double time = motion.start + time_to_face(gap, -dot(motion.from.velocity, inward),
                                                  -dot(motion.acceleration, inward));
  if (time < course.end && bed.beside_cushion(motion.place_at(time), inward.x == 0)) {
    course.end = time;
    course.ending = Ending::cushion;
    course.inward = inward;
  }
}

double time_of_reaching(const Motion& motion, Vec2 centre, double radius, double before) {
  const Approach<Vec2> path{motion.from.place - centre, motion.from.velocity, motion.acceleration};
  return motion.start + time_to_circle(path, radius, before - motion.start);
}

void meet_jaw(const Motion& motion, const Jaw& jaw, Course& course) {
  const double gap = dot(motion.from.place - jaw.point, jaw.facing) - ball_radius;
  const double on_face = motion.start + time_to_face(gap, dot(motion.from.velocity, jaw.facing),
                                                     dot(motion.acceleration, jaw.facing));
  if (on_face < course.end) {
    const double depth = dot(motion.place_at(on_face) - jaw.point, jaw.along);
    if (depth >= 0 && depth <= jaw.length) {
      course.end = on_face;
      course.ending = Ending::jaw;
      course.inward = jaw.facing * -1;
    }
  }
  const double on_point = time_of_reaching(motion, jaw.point, ball_radius, course.end);
  if (on_point < course.end) {
    course.end = on_point;
    course.ending = Ending::jaw;
    course.inward = unit(jaw.point - motion.place_at(on_point));
  }
}

void meet_pockets(const Bed& bed, const Motion& motion, Course& course) {
  for (std::size_t number = 0; number < bed.pockets.size(); ++number) {
    const Pocket& pocket = bed.pockets[number];
    const Box& box = course.box;
    if (box.low.x > pocket.mouth.x + pocket_reach || box.high.x < pocket.mouth.x - pocket_reach ||
        box.low.y > pocket.mouth.y + pocket_reach || box.high.y < pocket.mouth.y - pocket_reach) {
      continue;
    }
    const double drop = time_of_reaching(motion, pocket.hole, pocket.hole_radius, course.end);
    if (drop < course.end) {
      course.end = drop;
      course.ending = Ending::pocket;
      course.pocket = static_cast<std::uint8_t>(number);
    }
    for (const Jaw& jaw : pocket.jaws) {
      meet_jaw(motion, jaw, course);
    }
  }
}

}  // namespace

Course plot_course(const Bed& bed, const Motion& motion) {
  const Vec2 place = motion.from.place;
  if (motion.gait == Gait::standing) {
    return {.box = {place, place}};
  }
  // Where a ball's centre can be without entering a pocket's mouth.
  const Box room{{ball_radius, ball_radius}, {bed.length - ball_radius, bed.width - ball_radius}};
  Course course{.end = motion.end, .box = swept_box(motion, motion.end)};
  if (!leaves(room, course.box, 0)) {
    return course;
  }
  if (course.box.low.x < room.low.x) {
    meet_rail(bed, motion, {-1, 0}, place.x - room.low.x, course);
  }
  if (course.box.high.x > room.high.x) {
    meet_rail(bed, motion, {1, 0}, room.high.x - place.x, course);
  }
  if (course.box.low.y < room.low.y) {
    meet_rail(bed, motion, {0, -1}, place.y - room.low.y, course);
  }
  if (course.box.high.y > room.high.y) {
    meet_rail(bed, motion, {0, 1}, room.high.y - place.y, course);
  }
  course.box = swept_box(motion, course.end);
  if (leaves(room, course.box, touching_gap)) {
    meet_pockets(bed, motion, course);
    course.box = swept_box(motion, course.end);
  }
  return course;
}

}  // namespace orbcade::pool
