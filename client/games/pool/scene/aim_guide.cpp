#include "client/games/pool/scene/aim_guide.hpp"

#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"
#include "client/games/pool/art/table_art.hpp"
#include "common/games/pool/rules/physics/course.hpp"

namespace orbcade::client::pool {
namespace {

constexpr double departure_length = 0.3;
constexpr double short_guide_length = 0.4;
constexpr double least_shown_hop = 0.01;
constexpr float line_width = 1.6F;
constexpr gfx::Colour onward_colour = gfx::rgb(0xa5e3cf);

using Path = std::vector<rules::Vec3>;

// A ball's way between two times, cut off after `most` metres.
Path path_of(const rules::Trace& trace, int ball, double from, double until, double most) {
  constexpr int pieces_of_a_curve = 12;
  const std::vector<rules::Motion>& motions = trace.motions[ball];
  Path path{trace.body_at(ball, from).centre()};
  for (std::size_t leg = 0; leg < motions.size() && most > 0; ++leg) {
    const rules::Motion& motion = motions[leg];
    const double start = std::max(from, motion.start);
    const double end =
        std::min(until, leg + 1 < motions.size() ? motions[leg + 1].start : trace.dropped[ball]);
    if (motion.gait == rules::Gait::standing || end <= start) {
      continue;
    }
    const bool curved = rules::length(rules::cross(motion.from.travel(), motion.fall())) > 1e-3;
    const int pieces = curved ? pieces_of_a_curve : 1;
    for (int piece = 1; piece <= pieces && most > 0; ++piece) {
      const rules::Vec3 step =
          motion.at(start + (end - start) * piece / pieces).centre() - path.back();
      const double span = rules::length(step);
      path.push_back(path.back() + (span > most ? step * (most / span) : step));
      most -= span;
    }
  }
  return path;
}

// What the ball next meets after `time`, other than the slate.
const rules::Impact* next_impact(const rules::Trace& trace, int ball, double time) {
  for (const rules::Impact& impact : trace.impacts) {
    const bool second = impact.contact == rules::Contact::ball && impact.other == ball;
    if (impact.time > time && impact.contact != rules::Contact::slate &&
        (impact.ball == ball || second)) {
      return &impact;
    }
  }
  return nullptr;
}

double time_of(const rules::Impact* impact) {
  return impact != nullptr ? impact->time : rules::forever;
}

// Straight, so that a soft stroke shows its direction too, and as far as a cushion or a pocket.
Path departure_of(const rules::Bed& bed, const rules::Body& body, double reach) {
  const Place way = rules::unit(rules::rolling_velocity(body));
  const rules::Motion steady{{body.place, way}, {}, 0, reach, rules::Gait::rolling};
  return {rules::lifted(body.place),
          rules::lifted(steady.place_at(rules::plot_course(bed, steady).end))};
}

void draw_ghost(gfx::Canvas& canvas, const AimGuide::Ghost& ghost) {
  const Vec2 centre = on_screen(rules::flat(ghost.foot));
  canvas.ring(centre, ball_size + 0.7F, line_width + 1.4F, gfx::black.faded(0.3F));
  canvas.ring(centre, ball_size, line_width, ghost.colour);
  if (ghost.foul) {
    gfx::draw_icon(canvas, gfx::Icon::close, centre, 15, ghost.colour);
  }
}

}  // namespace

AimGuide::AimGuide(const rules::State& state, const rules::Cue& cue, bool pushing) {
  if (state.guide == rules::Guide::none) {
    return;
  }
  rules::Trace trace;
  const rules::Shot shot = rules::simulate(state.table, cue, &trace);
  const bool practice = state.style == rules::Style::practice;
  for (const int ball : rules::Each(practice ? state.table.balls : 0)) {
    if (shot.rest.at[ball] != state.table.at[ball]) {
      const bool few = ball == rules::cue_ball || rules::count(state.table.balls) < 6;
      const gfx::Colour colour = colour_of(ball).lighter(0.3F).faded(few ? 0.85F : 0.45F);
      lines.push_back({path_of(trace, ball, 0, rules::forever, rules::forever), colour});
      if (rules::has(shot.rest.balls, ball)) {
        rests.push_back({rules::lifted(shot.rest.at[ball]), colour});
      }
    }
  }
  const bool full = state.guide == rules::Guide::full;
  const rules::Impact* first = next_impact(trace, rules::cue_ball, -1);
  const double moment = time_of(first);
  const Path line =
      path_of(trace, rules::cue_ball, 0, moment, full ? rules::forever : short_guide_length);
  lines.push_back({line, gfx::white});
  for (const rules::Motion& motion : trace.motions[rules::cue_ball]) {
    if (full && motion.gait == rules::Gait::flying && motion.end < moment &&
        motion.at((motion.start + motion.end) / 2).height > least_shown_hop) {
      landings.push_back(motion.place_at(motion.end));
    }
  }
  if (first == nullptr ||
      rules::length(line.back() - trace.body_at(rules::cue_ball, moment).centre()) > 1e-6) {
    return;
  }
  const int ball = shot.facts.first_hit;
  const bool hits_ball = first->contact == rules::Contact::ball;
  const bool foul = hits_ball
                        ? !pushing && !rules::has(rules::targets(rules::situation_of(state)), ball)
                        : first->contact != rules::Contact::cushion;
  contact = {line.back(), foul ? gfx::theme::danger : gfx::white, foul};
  if (foul || practice) {
    return;
  }
  const double reach = departure_length * (full ? 1 : 0.3);
  double fullness = 0;
  if (hits_ball) {
    // The fuller the hit, the more of the speed goes to the object ball, and the longer its line.
    const rules::Body object = trace.body_at(ball, moment);
    const Place arriving = moment > 1e-6 ? trace.body_at(rules::cue_ball, moment - 1e-6).velocity
                                         : rules::heading(cue.aim);
    fullness =
        rules::dot(rules::unit(arriving), rules::unit(object.place - rules::flat(line.back())));
    lines.push_back({departure_of(state.table.bed(), object,
                                  rules::ball_radius + reach * (0.25 + 0.75 * fullness)),
                     gfx::white});
  }
  lines.push_back(
      {path_of(trace, rules::cue_ball, moment, time_of(next_impact(trace, rules::cue_ball, moment)),
               rules::ball_radius + reach * (1 - 0.65 * fullness)),
       onward_colour});
}

// Pieces overlap at their joints, so lines are opaque. One is gold where it would clear a ball.
void AimGuide::draw(gfx::Canvas& canvas) const {
  for (const Line& line : lines) {
    for (const bool core : {false, true}) {
      for (std::size_t point = 1; point < line.points.size(); ++point) {
        const rules::Vec3 from = line.points[point - 1];
        const rules::Vec3 to = line.points[point];
        const auto height = static_cast<float>((from.z + to.z) / 2 / rules::ball_diameter);
        const float width = line_width * (1 + std::min(height, 1.5F));
        const gfx::Colour colour = height >= 1 ? gfx::theme::gold : line.colour;
        canvas.capsule(on_screen(rules::flat(from)), on_screen(rules::flat(to)),
                       core ? width : width + 1.4F, core ? colour : gfx::rgb(0x0f5a45));
      }
    }
  }
  for (const Place place : landings) {
    canvas.ring(on_screen(place), ball_size / 2, line_width, gfx::theme::gold);
  }
  for (const Ghost& ghost : rests) {
    draw_ghost(canvas, ghost);
  }
  if (contact) {
    draw_ghost(canvas, *contact);
  }
}

void AimGuide::draw(const ViewFromBehind& view) const {
  for (const Line& line : lines) {
    for (std::size_t point = 1; point < line.points.size(); ++point) {
      view.draw_line(line.points[point - 1], line.points[point], 2, line.colour);
    }
  }
  for (const Ghost& ghost : rests) {
    view.draw_ring(rules::flat(ghost.foot), rules::ball_radius, ghost.colour);
  }
  for (const Place place : landings) {
    view.draw_ring(place, rules::ball_radius / 2, gfx::theme::gold);
  }
}

}  // namespace orbcade::client::pool
