#include "common/games/pool/bot/ideas.hpp"

namespace orbcade::pool {
namespace {

// Three standard deviations under the limit, so that the limit does not hide a bot's error.
constexpr double hardest_meant = 7.3;
constexpr double hardest_pot = 4.6;
// Of a centre hit, once it rolls, to the speed of the stick.
constexpr double rolling_share = 1.1;

}  // namespace

Ideas::Ideas(const State& state, const Skill& skill, Random& random)
    : state_(state),
      bed_(state.table.bed()),
      skill_(skill),
      random_(random),
      in_hand_(state.hand != Hand::none && state.drill == 0) {}

double Ideas::speed_between(double low, double high) {
  const double share = random_.unit();
  return low + (high - low) * share * share;
}

void Ideas::add_spin(Cue& cue) {
  const double offset = skill_.spin * std::sqrt(random_.unit());
  const Vec2 tip = heading(within(0, 360)) * offset;
  cue.side = random_.below(2) == 0 ? tip.x : 0;
  cue.height = tip.y;
}

int Ideas::one_of(BallSet balls) {
  Each ball(balls);
  for (int skipped = random_.below(count(balls)); skipped > 0; --skipped) {
    ++ball;
  }
  return *ball;
}

// In one of the four cushions. A rebound runs short or long of this, hence the scatter.
Vec2 Ideas::mirrored(Vec2 place) {
  const double scatter = within(-0.15, 0.15);
  switch (random_.below(4)) {
    case 0:
      return {ball_diameter - place.x, place.y + scatter};
    case 1:
      return {2 * bed_.length - ball_diameter - place.x, place.y + scatter};
    case 2:
      return {place.x + scatter, ball_diameter - place.y};
    default:
      return {place.x + scatter, 2 * bed_.width - ball_diameter - place.y};
  }
}

bool Ideas::may_place(Vec2 place) const {
  return in_hand_ && !check_place(state_, cue_ball, place);
}

Vec2 Ideas::some_place() {
  const double far_end = state_.hand == Hand::kitchen ? bed_.head_string() : bed_.length;
  const Vec2 place = on_grid({within(0, far_end), within(0, bed_.width)});
  return may_place(place) ? place : state_.table.at[cue_ball];
}

// Corrects the aim for squirt and throw, by trying the hit with the two balls alone.
void Ideas::true_aim(Plan& plan, const Opening& opening) const {
  Table pair = state_.table.emptied();
  pair.put(cue_ball, plan.place);
  pair.put(opening.ball, state_.table.at[opening.ball]);
  const Vec2 way = opening.ghost - plan.place;
  const Vec2 squirted = strike(plan.place, {plan.cue.speed, 0, plan.cue.side}).velocity;
  plan.cue.aim = degrees_of({dot(way, squirted), cross(squirted, way)});
  const double cut_cos = dot(unit(way), opening.direction);
  const double leverage = ball_diameter * cut_cos / std::max(length(way), 0.02);
  for (int round = 0; round < 2; ++round) {
    const std::optional<FirstHit> hit = first_hit(pair, plan.cue);
    if (!hit) {
      return;
    }
    const double too_far_left = cross(opening.direction, unit(rolling_velocity(hit->object)));
    plan.cue.aim += too_far_left * leverage * (180 / maths::pi);
  }
}

std::optional<Plan> Ideas::pot(const Opening& opening) {
  Plan plan{state_.table.at[cue_ball]};
  if (in_hand_) {
    const Vec2 back = heading(degrees_of(opening.direction) + 180 + within(-40, 40));
    const double reach = state_.hand == Hand::kitchen ? 1.8 : 0.45;
    plan.place = on_grid(opening.ghost + back * within(0.1, reach));
    if (!may_place(plan.place)) {
      plan.place = some_place();
    }
  }
  const Vec2 way = opening.ghost - plan.place;
  const double cut_cos = dot(unit(way), opening.direction);
  if (cut_cos < 0.1) {
    return std::nullopt;
  }
  const double at_hit_squared = 2 * rolling_drag * opening.distance / (0.45 * cut_cos * cut_cos);
  const double softest = std::sqrt(at_hit_squared + 2 * rolling_drag * length(way)) / rolling_share;
  const double hardest = std::min(hardest_pot, softest + 1 + 6 * skill_.spin);
  plan.cue.speed = speed_between(std::min(softest * 1.15, hardest), hardest);
  add_spin(plan.cue);
  true_aim(plan, opening);
  return plan;
}

Plan Ideas::variation(const Plan& plan, const Opening* opening) {
  Plan varied = plan;
  varied.cue.speed = std::min(hardest_meant, plan.cue.speed * within(0.88, 1.12));
  const Vec2 tip{plan.cue.side + within(-0.06, 0.06), plan.cue.height + within(-0.08, 0.08)};
  if (length(tip) <= skill_.spin) {
    varied.cue.side = opening != nullptr ? tip.x : plan.cue.side;
    varied.cue.height = tip.y;
  }
  if (opening != nullptr) {
    true_aim(varied, *opening);
  }
  varied.cue.aim += skill_.aim_error * within(-1, 1) * (opening != nullptr ? 0.7 : 2);
  return varied;
}

Plan Ideas::probe(BallSet balls) {
  Plan plan{some_place()};
  const int ball = one_of(balls);
  const Vec2 target = state_.table.at[ball];
  const bool hidden = !way_is_clear(state_.table, state_.table.balls & object_balls & ~only(ball),
                                    plan.place, target);
  plan.cue.speed = speed_between(0.3, 3.6);
  add_spin(plan.cue);
  Vec2 aim_point = target + left_of(unit(target - plan.place)) * (ball_diameter * within(-1, 1));
  const int kind = random_.below(10);
  if (kind < (hidden ? 5 : 1)) {
    aim_point = mirrored(target);
  } else if (kind < 4) {
    const Vec2 heart = mirrored(heart_of(bed_.pockets[random_.below(pocket_count)]));
    aim_point = target - unit(heart - target) * ball_diameter;
  }
  plan.cue.aim = degrees_of(aim_point - plan.place);
  if (hidden && kind == 9) {
    plan.cue.aim = within(0, 360);
  } else if (hidden && kind >= 7 && skill_.spin > 0.3) {
    plan.cue.side = skill_.spin * (random_.below(2) == 0 ? 0.9 : -0.9);
    plan.cue.height = 0;
    plan.cue.elevation = within(15, 55);
    plan.cue.aim += plan.cue.side * within(0, 40);
  } else if (hidden && kind >= 5 && skill_.spin > 0.4) {
    plan.cue = {.speed = within(1.8, 3.4),
                .aim = degrees_of(aim_point - plan.place),
                .elevation = within(30, 55)};
  }
  return plan;
}

// A full hit on the apex, from the middle to the side rail. The search finds the line that pots.
Plan Ideas::break_off() {
  const double side = random_.below(2) == 0 ? 1 : -1;
  Plan plan{on_grid(bed_.head_spot() + Vec2{0, side * bed_.width * within(0, 0.42)})};
  if (!may_place(plan.place)) {
    plan.place = state_.table.at[cue_ball];
  }
  const Vec2 way = bed_.foot_spot() - plan.place;
  plan.cue = {.speed = hardest_meant * (0.8 + 0.2 * skill_.position),
              .aim = degrees_of(way + left_of(unit(way)) * within(-0.012, 0.012)),
              .height = skill_.spin * within(-0.3, 0.3)};
  return plan;
}

Plan Ideas::push_out() {
  return {state_.table.at[cue_ball], {within(0.1, 0.7), within(0, 360)}, {.safety = true}};
}

Plan Ideas::wild() {
  Plan plan{some_place(), {within(0.5, 5), within(0, 360)}};
  const BallSet balls = targets(situation_of(state_));
  if (balls != 0) {
    plan.call = {static_cast<std::uint8_t>(one_of(balls)),
                 static_cast<std::uint8_t>(random_.below(pocket_count))};
  }
  return plan;
}

}  // namespace orbcade::pool
