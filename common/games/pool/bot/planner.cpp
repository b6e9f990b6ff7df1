#include "common/games/pool/bot/planner.hpp"

#include <vector>

#include "common/games/pool/rules/drills.hpp"

namespace orbcade::pool {
namespace {

// Worth is roughly the chance of winning the rack.
constexpr double worth_of_winning = 1.1;
constexpr double worth_of_losing = -0.6;  // below 0, since a few trials understate a rare disaster
constexpr double worth_when_hooked = 0.34;   // at the table, with nothing on
constexpr double worth_when_set = 0.98;      // at the table, with an easy run
constexpr double worth_of_a_miss = 0.25;     // before the miss has been simulated
constexpr double worth_of_a_good_pot = 0.8;  // above it, nothing else is looked for
// Giving up the table is marked down, so that bots attack when in doubt and racks end.
constexpr double passing_discount = 0.8;
// The opponent takes the better side of a push-out, so at best it leaves the rack even.
constexpr double worth_of_pushing = 0.33;
// A table that is better than this for the player at it is worth taking.
constexpr double fair_outlook = 0.3;
constexpr double opponents_aim_error = 0.2;
constexpr std::size_t most_openings = 6;
constexpr std::size_t most_trials = 128;

struct Candidate {
  Plan plan;
  const Opening* opening = nullptr;  // of a direct pot
  double first_guess = 0;
  double total = 0;
  std::size_t trials = 0;
  double liking = 0;

  // The first guess counts as one trial.
  double worth() const { return liking + (first_guess + total) / static_cast<double>(trials + 1); }
};

using Candidates = std::vector<Candidate>;

void keep_best(Candidates& candidates, std::size_t most) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.worth() > b.worth(); });
  candidates.resize(std::min(candidates.size(), most));
}

class Search {
 public:
  Search(const State& state, const Skill& skill, Random& random)
      : state_(state),
        skill_(skill),
        situation_(situation_of(state)),
        ideas_(state, skill, random) {
    // Every candidate meets the same slips, in opposite pairs, so that few trials compare fairly.
    for (std::size_t trial = 0; trial < slips_.size(); trial += 2) {
      const Slip by = slips_[trial] = random_slip(random);
      slips_[trial + 1] = {-by.aim, -by.speed, -by.side, -by.height};
    }
  }

  Plan best_plan() {
    const BallSet balls = state_.drill != 0 ? only(drill_ball) : targets(situation_);
    if (balls == 0) {
      return ideas_.wild();
    }
    if (state_.breaking) {
      return winner_of(breaks()).plan;
    }
    const bool in_hand = state_.hand != Hand::none && state_.drill == 0;
    openings_ = chances(state_.table, balls, in_hand, skill_.aim_error);
    Candidates best;
    if (Candidates direct = pots(); !direct.empty()) {
      best.push_back(refined(winner_of(std::move(direct))));
    }
    const double good_enough =
        worth_of_a_good_pot * skill_.position + skill_.flair + 4 * skill_.force;
    if (best.empty() || best.front().worth() < good_enough || state_.drill != 0) {
      best.push_back(refined(winner_of(probes(balls))));
    }
    keep_best(best, 1);
    if (situation_.may_push && best.front().worth() < worth_of_pushing) {
      return winner_of(pushes()).plan;
    }
    return best.front().plan;
  }

 private:
  Shot play(const Plan& plan, const Cue& cue) const {
    Table table = state_.table;
    table.at[cue_ball] = plan.place;
    return simulate(table, cue);
  }

  double worth_at_table(const Table& table, Group group, bool in_hand, double aim_error) const {
    double outlook = 0.5;
    if (skill_.position > 0) {
      const Situation next{situation_.style, group, table.balls};
      outlook += skill_.position * (prospects(table, next, in_hand, aim_error) - 0.5);
    }
    return worth_when_hooked + (worth_when_set - worth_when_hooked) * outlook;
  }

  double worth_in_drill(const Shot& shot) const {
    const Drill& drill = drill_numbered(state_.drill);
    const Ruling ruling = judge_drill(drill, shot.facts, shot.rest);
    if (ruling.cause == Cause::drill_out_of_position) {
      return 0.5 / (1 + length(shot.rest.at[cue_ball] - drill.zone));
    }
    return ruling.verdict == Verdict::win ? 1 : 0;
  }

  double worth_of(const Shot& shot, const Call& call) const {
    if (state_.drill != 0) {
      return worth_in_drill(shot);
    }
    const Ruling ruling = judge(situation_, call, shot.facts);
    if (ruling.verdict == Verdict::win || loses_rack(ruling.verdict)) {
      return ruling.verdict == Verdict::win ? worth_of_winning : worth_of_losing;
    }
    if (ruling.verdict == Verdict::go_again) {
      return 0.1 * (1 - skill_.position) + (is_trick_pot(shot.facts) ? skill_.flair : 0) +
             worth_at_table(shot.rest, ruling.group, false, skill_.aim_error);
    }
    if (ruling.cause == Cause::push_out) {
      const Situation next{situation_.style, Group::open, shot.rest.balls};
      return worth_of_pushing -
             std::fabs(prospects(shot.rest, next, false, opponents_aim_error) - fair_outlook) / 4;
    }
    if (situation_.style == Style::clearance) {
      return is_foul(ruling.verdict) ? 0
                                     : worth_of_a_miss * worth_at_table(shot.rest, Group::open,
                                                                        false, skill_.aim_error);
    }
    const bool foul = is_foul(ruling.verdict) || ruling.cause == Cause::weak_break;
    const double theirs =
        worth_at_table(shot.rest, opposite(ruling.group), foul, opponents_aim_error);
    return (passing_discount + skill_.caution) * (1 - theirs) - (foul ? 0.1 : 0);
  }

  // Plays the plan as meant, and calls whatever that pots.
  Candidate tried(Plan plan, const Opening* opening) const {
    const Shot shot = play(plan, plan.cue);
    plan.call = {.safety = situation_.needs_call()};
    for (const Pot& pot : shot.facts.pots) {
      const bool intended = opening != nullptr && opening->ball == pot.ball;
      if (has(targets(situation_), pot.ball) && (plan.call.safety || intended)) {
        plan.call = {pot.ball, pot.pocket};
      }
    }
    const double odds = opening != nullptr ? std::min(1.0, opening->odds * 1.15) : 1;
    const double worth = worth_of(shot, plan.call);
    return {.plan = plan,
            .opening = opening,
            .first_guess = odds * worth + (1 - odds) * std::min(worth, worth_of_a_miss),
            .liking = skill_.force * plan.cue.speed};
  }

  void try_with_error(Candidate& candidate, std::size_t trials) const {
    for (; candidate.trials < trials; ++candidate.trials) {
      const Cue cue = slipped(candidate.plan.cue, skill_, slips_[candidate.trials]);
      candidate.total += worth_of(play(candidate.plan, cue), candidate.plan.call);
    }
  }

  // Successive halving: each round doubles the trials of the better half.
  Candidate winner_of(Candidates candidates) const {
    keep_best(candidates, skill_.finalists);
    for (std::size_t trials = 4; candidates.size() > 1; trials *= 2) {
      for (Candidate& candidate : candidates) {
        try_with_error(candidate, std::min(trials, most_trials));
      }
      keep_best(candidates, candidates.size() / 2);
    }
    return candidates.front();
  }

  Candidate refined(const Candidate& best) {
    Candidates near{best};
    while (std::ssize(near) < skill_.finalists / 2) {
      near.push_back(tried(ideas_.variation(best.plan, best.opening), best.opening));
    }
    return winner_of(std::move(near));
  }

  Candidates pots() {
    Candidates found;
    const bool in_hand = state_.hand != Hand::none;
    std::size_t worthwhile = std::min(openings_.size(), most_openings * (in_hand ? 2 : 1));
    while (worthwhile > 1 && openings_[worthwhile - 1].odds < openings_.front().odds * 0.6) {
      --worthwhile;
    }
    for (int attempt = 0; attempt < skill_.pots && worthwhile > 0; ++attempt) {
      const Opening& opening = openings_[attempt % worthwhile];
      if (const std::optional<Plan> plan = ideas_.pot(opening)) {
        found.push_back(tried(*plan, &opening));
      }
    }
    return found;
  }

  Candidates probes(BallSet balls) {
    Candidates found;
    for (int attempt = 0; attempt < skill_.probes; ++attempt) {
      found.push_back(tried(ideas_.probe(balls), nullptr));
    }
    // Flukes look best of all, so a wide field meets some error before the finalists are picked.
    keep_best(found, 4 * skill_.finalists);
    for (Candidate& candidate : found) {
      try_with_error(candidate, 2);
    }
    return found;
  }

  Candidates pushes() {
    Candidates found;
    for (int attempt = 0; attempt < skill_.probes; ++attempt) {
      const Plan plan = ideas_.push_out();
      found.push_back({plan, nullptr, worth_of(play(plan, plan.cue), plan.call)});
    }
    return found;
  }

  Candidates breaks() {
    Candidates found;
    for (int attempt = 0; attempt < skill_.breaks; ++attempt) {
      found.push_back(tried(ideas_.break_off(), nullptr));
    }
    return found;
  }

  const State& state_;
  const Skill& skill_;
  Situation situation_;
  Ideas ideas_;
  std::array<Slip, most_trials> slips_;
  Openings openings_;
};

}  // namespace

bool is_trick_pot(const Facts& facts) {
  const BallSet potted = facts.potted() & object_balls;
  return potted != 0 &&
         (facts.kicked || (facts.banked & potted) != 0 || !has(potted, facts.first_hit));
}

Plan plan_shot(const State& state, const Skill& skill, Random& random) {
  return Search(state, skill, random).best_plan();
}

Option plan_choice(const State& state, const Skill& skill) {
  const auto offered = options(state);
  const Option stay = offered[offered[1] == Option::take_in_hand ? 1 : 0];
  const double outlook =
      prospects(state.table, situation_of(state), stay == Option::take_in_hand, skill.aim_error);
  if (offered.back() == Option::hand_back) {
    return outlook > fair_outlook ? stay : Option::hand_back;
  }
  return outlook > 0.5 || offered.back() == stay ? stay : Option::break_again;
}

}  // namespace orbcade::pool
