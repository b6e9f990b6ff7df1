#include "common/games/pool/rules/referee.hpp"

namespace orbcade::pool {
namespace {

constexpr int balls_to_rail_on_break = 4;

template <class Enum, std::size_t Count>
std::string_view name_among(Enum value, const std::array<const char*, Count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

Cause contact_foul(const Situation& situation, const Facts& facts) {
  if (facts.off_table != 0) {
    return Cause::off_table;
  }
  if (facts.first_hit == cue_ball) {
    return Cause::no_hit;
  }
  if (!has(targets(situation), facts.first_hit)) {
    return Cause::wrong_ball_first;
  }
  if (situation.needs_call() && situation.from_kitchen && !facts.left_kitchen) {
    return Cause::stayed_in_kitchen;
  }
  if (follows_wpa(situation.style) && !situation.breaking && facts.pots.empty() &&
      facts.railed == 0) {
    return Cause::no_rail;
  }
  return Cause::none;
}

bool made(const Call& call, const Facts& facts) {
  const Pot called{call.ball, call.pocket};
  return !call.safety &&
         std::find(facts.pots.begin(), facts.pots.end(), called) != facts.pots.end();
}

Group group_of(int ball) {
  return has(solid_balls, ball) ? Group::solids : Group::stripes;
}

bool is_weak_break(const Facts& facts) {
  return (facts.potted() & object_balls) == 0 &&
         count(facts.railed & object_balls) < balls_to_rail_on_break;
}

Ruling judge_break(const Situation& situation, const Facts& facts) {
  const BallSet potted = facts.potted();
  const bool any_down = (potted & object_balls) != 0;
  Ruling ruling{any_down ? Verdict::go_again : Verdict::next_player, contact_foul(situation, facts),
                situation.group};
  if (has(facts.gone(), cue_ball)) {
    ruling.verdict = Verdict::scratch;
  } else if (ruling.cause != Cause::none) {
    ruling.verdict = Verdict::foul;
  }
  if (has(potted, eight_ball)) {
    ruling.cause = Cause::eight_on_break;
  } else if (situation.style == Style::tournament && is_weak_break(facts)) {
    ruling.cause = Cause::weak_break;
  }
  return ruling;
}

Ruling judge_eight(const Situation& situation, const Call& call, const Facts& facts) {
  if (facts.off_table != 0) {
    return {Verdict::foul_on_eight, Cause::off_table, situation.group};
  }
  if (has(facts.potted(), cue_ball)) {
    return {Verdict::scratch_on_eight, Cause::none, situation.group};
  }
  if (!has(targets(situation), eight_ball)) {
    return {Verdict::premature_eight, Cause::none, situation.group};
  }
  Cause cause = contact_foul(situation, facts);
  if (cause == Cause::none && situation.needs_call() &&
      !(call.ball == eight_ball && made(call, facts))) {
    cause = Cause::wrong_pocket;
  }
  return {cause == Cause::none ? Verdict::win : Verdict::foul_on_eight, cause, situation.group};
}

// After a legal shot on which the eight stayed up.
Ruling judge_pots(const Situation& situation, const Call& call, const Facts& facts) {
  const Group group = situation.group;
  if (situation.needs_call()) {
    if (made(call, facts) && has(balls_of(group), call.ball)) {
      return {Verdict::go_again, Cause::none, group_of(call.ball)};
    }
    const Cause unsafe = facts.pots.empty() ? Cause::none : Cause::missed_call;
    return {Verdict::next_player, call.safety ? Cause::safety : unsafe, group};
  }
  for (const Pot& pot : facts.pots) {
    if (has(balls_of(group), pot.ball)) {
      return {Verdict::go_again, Cause::none, group_of(pot.ball)};
    }
  }
  return {Verdict::next_player, facts.pots.empty() ? Cause::none : Cause::only_theirs, group};
}

Ruling scratch(const Situation& situation, const Facts& facts) {
  return {Verdict::scratch, has(facts.off_table, cue_ball) ? Cause::off_table : Cause::none,
          situation.group};
}

// In 9-ball and in a clearance, where any ball that drops counts.
Ruling judge_any_pot(const Situation& situation, const Call& call, const Facts& facts) {
  if (has(facts.gone(), cue_ball)) {
    return scratch(situation, facts);
  }
  if (situation.may_push && call.safety && facts.off_table == 0) {
    return {Verdict::next_player, Cause::push_out};
  }
  if (const Cause foul = contact_foul(situation, facts); foul != Cause::none) {
    return {Verdict::foul, foul};
  }
  const bool nine = situation.style == Style::nine_ball;
  if (nine && situation.breaking && is_weak_break(facts)) {
    return {Verdict::foul, Cause::weak_break};
  }
  if (nine ? has(facts.potted(), the_nine) : facts.potted() == (situation.balls & object_balls)) {
    return {Verdict::win};
  }
  return {facts.pots.empty() ? Verdict::next_player : Verdict::go_again};
}

}  // namespace

std::string_view name(Style style) {
  return name_among(style,
                    std::array{"casual", "tournament", "practice", "nine-ball", "clearance"});
}

std::string_view name(Group group) {
  return name_among(group, std::array{"open", "solids", "stripes"});
}

std::string_view name(Verdict verdict) {
  return name_among(verdict,
                    std::array{"go_again", "next_player", "scratch", "foul", "scratch_on_eight",
                               "premature_eight", "foul_on_eight", "win", "third_foul"});
}

std::string_view name(Cause cause) {
  return name_among(
      cause, std::array{"none", "no_hit", "wrong_ball_first", "no_rail", "stayed_in_kitchen",
                        "wrong_pocket", "missed_call", "safety", "only_theirs", "weak_break",
                        "eight_on_break", "out_of_time", "stalemate", "drill_not_potted",
                        "drill_wrong_route", "drill_out_of_position", "off_table", "push_out"});
}

BallSet targets(const Situation& situation) {
  const BallSet objects = situation.balls & object_balls;
  if (situation.style == Style::nine_ball) {
    return objects & -objects;
  }
  if (situation.breaking || is_solo(situation.style)) {
    return objects;
  }
  const BallSet own = situation.balls & balls_of(situation.group);
  const bool may_claim_cleared_group = situation.style == Style::tournament &&
                                       situation.group == Group::open &&
                                       ((own & solid_balls) == 0 || (own & striped_balls) == 0);
  return own == 0 || may_claim_cleared_group ? own | (situation.balls & only(eight_ball)) : own;
}

Ruling judge(const Situation& situation, const Call& call, const Facts& facts) {
  if (situation.style == Style::nine_ball || situation.style == Style::clearance) {
    Ruling ruling = judge_any_pot(situation, call, facts);
    if (is_foul(ruling.verdict) && situation.fouls + 1 >= fouls_to_lose) {
      ruling.verdict = Verdict::third_foul;
    }
    return ruling;
  }
  if (situation.breaking) {
    return judge_break(situation, facts);
  }
  if (has(facts.gone(), eight_ball)) {
    return judge_eight(situation, call, facts);
  }
  if (has(facts.gone(), cue_ball)) {
    return scratch(situation, facts);
  }
  if (const Cause foul = contact_foul(situation, facts); foul != Cause::none) {
    return {Verdict::foul, foul, situation.group};
  }
  return judge_pots(situation, call, facts);
}

}  // namespace orbcade::pool
