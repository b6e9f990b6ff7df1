#include "common/games/pool/bot/chances.hpp"

namespace orbcade::pool {
namespace {

constexpr double radians_per_degree = maths::pi / 180;
constexpr double thinnest_cut_cos = 0.14;
// How far from its ghost ball a player with ball in hand puts the cue ball.
constexpr double in_hand_distance = 0.25;
// Throw and swerve vary with speed, which spreads the object ball by this many radians.
constexpr double throw_error = 0.003;

// Half the width of the corridor into a pocket, at the cosine of the angle from its axis.
double half_corridor(const Pocket& pocket, double facing) {
  return pocket.side ? side_mouth / 2 * facing - ball_radius + 0.002 : 0.056 * facing - 0.023;
}

std::optional<Opening> opening_of(const Table& table, BallSet obstacles, int ball, int number) {
  const Pocket& pocket = table.bed().pockets[number];
  const Vec2 place = table.at[ball];
  const bool hanging = squared(place - pocket.mouth) < ball_diameter * ball_diameter;
  const Vec2 heart = hanging ? pocket.hole : heart_of(pocket);
  const double distance = length(heart - place);
  const Vec2 direction = (heart - place) * (1 / distance);
  const double corridor = half_corridor(pocket, dot(direction, pocket.axis));
  if (corridor < 0.004) {
    return std::nullopt;
  }
  const Vec2 ghost = place - direction * ball_diameter;
  constexpr double margin = ball_radius - 0.002;
  if ((!hanging && (ghost.x < margin || ghost.x > table.bed().length - margin || ghost.y < margin ||
                    ghost.y > table.bed().width - margin)) ||
      !way_is_clear(table, obstacles & ~only(ball), ghost, heart)) {
    return std::nullopt;
  }
  return Opening{ball, number, direction, ghost, distance, corridor / distance};
}

// Close to erf(deviations / sqrt 2): the share of a normal spread that lands within them.
double share_within(double deviations) {
  const double spread =
      1 + deviations * (0.196854 +
                        deviations * (0.115194 + deviations * (0.000344 + deviations * 0.019527)));
  return 1 - 1 / (spread * spread * spread * spread);
}

double odds_of(const Opening& opening, double cue_distance, double cut_cos, double aim_error) {
  const double spread =
      aim_error * radians_per_degree * (cue_distance + ball_diameter) / (ball_diameter * cut_cos);
  const double potting = share_within(opening.tolerance / (spread + throw_error));
  // Thin or long shots must be hit hard, and the cue ball is then hard to place.
  const double control = (0.7 + 0.3 * std::min(1.0, cut_cos * 1.2)) *
                         (1 - 0.05 * cue_distance - 0.04 * opening.distance);
  return potting * control;
}

double odds_from_cue_ball(const Table& table, const Opening& opening, double aim_error) {
  const Vec2 from = table.at[cue_ball];
  const Vec2 way = opening.ghost - from;
  const double forward = dot(way, opening.direction);
  if (forward <= 0) {
    return 0;
  }
  const double distance = length(way);
  if (forward < thinnest_cut_cos * distance ||
      !way_is_clear(table, table.balls & object_balls & ~only(opening.ball), from, opening.ghost)) {
    return 0;
  }
  return odds_of(opening, distance, forward / distance, aim_error);
}

double odds_for(const Table& table, const Opening& opening, bool in_hand, double aim_error) {
  return in_hand ? odds_of(opening, in_hand_distance, 1, aim_error)
                 : odds_from_cue_ball(table, opening, aim_error);
}

}  // namespace

Vec2 heart_of(const Pocket& pocket) {
  return pocket.mouth + pocket.axis * (pocket.side ? 0.0 : 0.012);
}

bool way_is_clear(const Table& table, BallSet obstacles, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const double inverse = 1 / (squared(way) + 1e-12);
  for (const int ball : Each(obstacles)) {
    const Vec2 offset = table.at[ball] - from;
    const double share = std::min(1.0, std::max(0.0, dot(offset, way) * inverse));
    if (squared(offset - way * share) < ball_diameter * ball_diameter) {
      return false;
    }
  }
  return true;
}

Openings chances(const Table& table, BallSet balls, bool in_hand, double aim_error) {
  Openings found;
  for (const int ball : Each(balls)) {
    for (int pocket = 0; pocket < pocket_count; ++pocket) {
      if (auto opening = opening_of(table, table.balls & object_balls, ball, pocket)) {
        opening->odds = odds_for(table, *opening, in_hand, aim_error);
        if (opening->odds > 0) {
          found.push_back(*opening);
        }
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Opening& a, const Opening& b) { return a.odds > b.odds; });
  return found;
}

double prospects(const Table& table, const Situation& situation, bool in_hand, double aim_error) {
  const BallSet next = targets(situation);
  // In 9-ball the ball after the next matters most, as the last ball does in 8-ball.
  const BallSet later =
      situation.style == Style::nine_ball
          ? targets({.style = situation.style, .balls = BallSet(table.balls & ~next)})
          : table.balls & only(eight_ball);
  const BallSet to_pot = next | later;
  std::array<double, 2> likeliest{};
  double ease = 1;
  for (const int ball : Each(to_pot)) {
    // That one is played when the others have left the table.
    const BallSet obstacles = table.balls & object_balls & ~(has(next, ball) ? 0 : next);
    double best_odds = 0;
    double widest = 0;
    for (int pocket = 0; pocket < pocket_count; ++pocket) {
      if (const std::optional<Opening> opening = opening_of(table, obstacles, ball, pocket)) {
        widest = std::max(widest, opening->tolerance);
        if (has(next, ball)) {
          best_odds = std::max(best_odds, odds_for(table, *opening, in_hand, aim_error));
        }
      }
    }
    likeliest[1] = std::max(likeliest[1], std::min(likeliest[0], best_odds));
    likeliest[0] = std::max(likeliest[0], best_odds);
    ease *= 0.88 + 0.12 * std::min(1.0, widest / 0.025);
  }
  const double next_shot =
      count(next) > 1 ? 0.88 * likeliest[0] + 0.12 * likeliest[1] : likeliest[0];
  return next_shot * (situation.group == Group::open ? std::sqrt(ease) : ease);
}

}  // namespace orbcade::pool
