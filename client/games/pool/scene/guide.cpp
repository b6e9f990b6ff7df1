#include "client/games/pool/scene/guide.hpp"

#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"
#include "client/games/pool/art/ball_art.hpp"
#include "common/games/pool/rules/drills.hpp"

namespace orbcade::client::pool {
namespace {

constexpr double departure_length = 0.3;
constexpr double short_guide_length = 0.4;
constexpr float line_width = 1.8F;

using Path = std::vector<Place>;

// A ball's way between two times, cut off after `most` metres.
Path path_of(const rules::Trace& trace, int ball, double from, double until, double most) {
  constexpr int pieces_of_a_curve = 12;
  const std::vector<rules::Motion>& motions = trace.motions[ball];
  Path path{trace.body_at(ball, from).place};
  for (std::size_t leg = 0; leg < motions.size() && most > 0; ++leg) {
    const rules::Motion& motion = motions[leg];
    const double start = std::max(from, motion.start);
    const double end =
        std::min(until, leg + 1 < motions.size() ? motions[leg + 1].start : trace.dropped[ball]);
    if (motion.gait == rules::Gait::standing || end <= start) {
      continue;
    }
    const bool curved = std::abs(rules::cross(motion.from.velocity, motion.acceleration)) > 1e-3;
    const int pieces = curved ? pieces_of_a_curve : 1;
    for (int piece = 1; piece <= pieces && most > 0; ++piece) {
      const Place step = motion.place_at(start + (end - start) * piece / pieces) - path.back();
      const double span = rules::length(step);
      path.push_back(path.back() + (span > most ? step * (most / span) : step));
      most -= span;
    }
  }
  return path;
}

// Pieces overlap at their joints, so the line is opaque, in a colour already mixed with the cloth.
void draw_path(gfx::Canvas& canvas, const Path& path, gfx::Colour colour) {
  for (const bool core : {false, true}) {
    for (std::size_t point = 1; point < path.size(); ++point) {
      canvas.capsule(on_screen(path[point - 1]), on_screen(path[point]),
                     core ? line_width : line_width + 1.4F, core ? colour : gfx::rgb(0x0f5a45));
    }
  }
}

void draw_ghost(gfx::Canvas& canvas, Place place, gfx::Colour colour) {
  canvas.ring(on_screen(place), ball_size + 0.7F, line_width + 1.4F, gfx::black.faded(0.3F));
  canvas.ring(on_screen(place), ball_size, line_width, colour);
}

void draw_all_paths(gfx::Canvas& canvas, const rules::Trace& trace, const rules::Table& before,
                    const rules::Table& rest) {
  for (const int ball : rules::Each(before.balls)) {
    if (rest.at[ball] == before.at[ball]) {
      continue;
    }
    const auto fade =
        canvas.faded(ball == rules::cue_ball || rules::count(before.balls) < 6 ? 0.85F : 0.45F);
    const gfx::Colour colour = colour_of(ball).lighter(0.3F);
    draw_path(canvas, path_of(trace, ball, 0, rules::forever, rules::forever), colour);
    if (rules::has(rest.balls, ball)) {
      canvas.circle(on_screen(rest.at[ball]), ball_size, colour.faded(0.3F));
      canvas.ring(on_screen(rest.at[ball]), ball_size, 1.2F, colour);
    }
  }
}

// When the ball next meets anything after `time`.
double next_contact(const rules::Trace& trace, int ball, double time) {
  for (const rules::Impact& impact : trace.impacts) {
    const bool second = impact.contact == rules::Contact::ball && impact.other == ball;
    if (impact.time > time && (impact.ball == ball || second)) {
      return impact.time;
    }
  }
  return rules::forever;
}

void draw_departures(gfx::Canvas& canvas, const rules::Trace& trace, int ball, double time,
                     double reach) {
  const Place centre = trace.body_at(ball, time).place;
  const Place ghost = trace.body_at(rules::cue_ball, time).place;
  const Place arriving = trace.body_at(rules::cue_ball, std::max(0.0, time - 1e-6)).velocity;
  // The fuller the hit, the more of the speed goes to the object ball, and the longer its line.
  const double fullness = rules::dot(rules::unit(arriving), rules::unit(centre - ghost));
  const Place leaving = rules::unit(rules::rolling_velocity(trace.body_at(ball, time)));
  draw_path(canvas,
            {centre, centre + leaving * (rules::ball_radius + reach * (0.25 + 0.75 * fullness))},
            gfx::white);
  draw_path(canvas,
            path_of(trace, rules::cue_ball, time, next_contact(trace, rules::cue_ball, time),
                    rules::ball_radius + reach * (1 - 0.65 * fullness)),
            gfx::rgb(0xa5e3cf));
}

}  // namespace

void draw_guide(gfx::Canvas& canvas, const rules::State& state, const rules::Cue& cue) {
  if (state.guide == rules::Guide::none) {
    return;
  }
  rules::Trace trace;
  const rules::Shot shot = rules::simulate(state.table, cue, &trace);
  if (state.style == rules::Style::practice) {
    draw_all_paths(canvas, trace, state.table, shot.rest);
  }
  const bool full = state.guide == rules::Guide::full;
  const double contact = next_contact(trace, rules::cue_ball, -1);
  const Path line =
      path_of(trace, rules::cue_ball, 0, contact, full ? rules::forever : short_guide_length);
  draw_path(canvas, line, gfx::white);
  if (trace.impacts.empty() ||
      rules::length(line.back() - trace.body_at(rules::cue_ball, contact).place) > 1e-6) {
    return;
  }
  const rules::Contact kind = trace.impacts.front().contact;
  const int ball = shot.facts.first_hit;
  const bool hits_ball = kind == rules::Contact::ball;
  const bool wrong = kind == rules::Contact::pocket ||
                     (hits_ball && !rules::has(rules::targets(rules::situation_of(state)), ball));
  draw_ghost(canvas, line.back(), wrong ? gfx::theme::danger : gfx::white);
  if (wrong) {
    gfx::draw_icon(canvas, gfx::Icon::close, on_screen(line.back()), 15, gfx::theme::danger);
  } else if (hits_ball && state.style != rules::Style::practice) {
    draw_departures(canvas, trace, ball, contact, departure_length * (full ? 1 : 0.3));
  }
}

void mark_targets(gfx::Canvas& canvas, const rules::State& state, float pulse) {
  if (state.breaking || state.style == rules::Style::practice) {
    return;
  }
  for (const int ball : rules::Each(rules::targets(rules::situation_of(state)))) {
    const Vec2 centre = on_screen(state.table.at[ball]);
    canvas.glow(centre, ball_size * 2.3F, gfx::white.faded(0.16F + 0.1F * pulse));
    canvas.ring(centre, ball_size + 4 + pulse, 1.3F, gfx::white.faded(0.6F - 0.2F * pulse));
  }
}

void mark_pocket(gfx::Canvas& canvas, int pocket, float pulse) {
  const Vec2 centre = on_screen(rules::pockets[pocket].hole);
  canvas.glow(centre, 40, gfx::theme::gold.faded(0.22F + 0.12F * pulse));
  canvas.ring(centre, 17 + 2 * pulse, 2.5F, gfx::theme::gold);
}

void mark_call(gfx::Canvas& canvas, const rules::Table& table, const rules::Call& call,
               float pulse) {
  if (!call.safety && call.ball != rules::cue_ball && rules::has(table.balls, call.ball)) {
    mark_pocket(canvas, call.pocket, pulse);
    canvas.ring(on_screen(table.at[call.ball]), ball_size + 5.5F, 2.5F, gfx::theme::gold);
  }
}

void mark_drill(gfx::Canvas& canvas, int drill, float pulse) {
  const rules::Drill& goal = rules::drill_numbered(drill);
  mark_pocket(canvas, goal.pocket, pulse);
  const float radius = on_screen(goal.zone_radius);
  canvas.circle(on_screen(goal.zone), radius, gfx::theme::gold.faded(0.13F));
  canvas.ring(on_screen(goal.zone), radius, 1.6F, gfx::theme::gold.faded(0.7F));
}

void mark_kitchen(gfx::Canvas& canvas) {
  const Rect kitchen{bed_area.x, bed_area.y, on_screen(rules::head_string), bed_area.h};
  canvas.box(kitchen, 0, {gfx::white.faded(0), gfx::white.faded(0.12F), true});
}

void mark_held(gfx::Canvas& canvas, Vec2 centre, bool allowed) {
  const gfx::Colour colour = allowed ? gfx::white : gfx::theme::danger;
  canvas.ring(centre, ball_size + 6, 1.5F, colour.faded(0.8F));
  constexpr float out = ball_size + 13;
  gfx::draw_icon(canvas, gfx::Icon::left, centre + Vec2{-out, 0}, 13, colour);
  gfx::draw_icon(canvas, gfx::Icon::right, centre + Vec2{out, 0}, 13, colour);
  gfx::draw_icon(canvas, gfx::Icon::up, centre + Vec2{0, -out}, 13, colour);
  gfx::draw_icon(canvas, gfx::Icon::down, centre + Vec2{0, out}, 13, colour);
}

}  // namespace orbcade::client::pool
