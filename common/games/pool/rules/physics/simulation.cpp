#include "common/games/pool/rules/physics/simulation.hpp"

#include "common/games/pool/rules/physics/approach.hpp"
#include "common/games/pool/rules/physics/course.hpp"

namespace orbcade::pool {
namespace {

// A ball's second impact within this many seconds may be lasting contact.
constexpr double lasting_interval = 0.01;
// A ball that meets a cushion this near to where it stood was frozen to it.
constexpr double frozen_distance = 1e-4;

// Each ball keeps only its own next event (after Lubachevsky 1991), so an impact costs two passes
// over the other balls. A meeting that the partner has since left comes up as a mere second look.
class Simulation {
 public:
  Simulation(const Table& table, const Cue& cue, Trace* trace) : before_(table), trace_(trace) {
    shot_.rest.balls = table.balls;
    due_.fill(forever);
    for (const int ball : Each(table.balls & object_balls)) {
      move(ball, standing({table.at[ball]}, 0));
    }
    move(cue_ball, set_off(strike(table.at[cue_ball], cue), 0));
    look_ahead(cue_ball);
  }

  // False once there is no event left.
  bool advance() {
    int ball = 0;
    double soonest = forever;
    for (const int candidate : Each(waiting_)) {
      ball = due_[candidate] < soonest ? candidate : ball;
      soonest = std::min(soonest, due_[candidate]);
    }
    if (soonest == forever || shot_.events >= max_shot_events) {
      return false;
    }
    now_ = soonest;
    const Meeting meeting = meetings_[ball];
    if (meeting.partner == ball) {
      end_course(ball);
    } else if (meeting.partner_version == versions_[meeting.partner]) {
      meet(ball, meeting.partner);
    } else {
      look_ahead(ball);
    }
    return true;
  }

  const Facts& facts() const { return shot_.facts; }
  Body body(int ball) const { return motions_[ball].at(now_); }

  const Shot& finish() {
    shot_.rolling_seconds = now_;
    shot_.seconds = now_;
    for (const int ball : Each(shot_.rest.balls)) {
      const Motion& motion = motions_[ball];
      shot_.rest.at[ball] = motion.place_at(now_);
      shot_.seconds =
          std::max(shot_.seconds, motion.start + std::fabs(motion.from.spin.z) * (1 / spin_decay));
    }
    return shot_;
  }

 private:
  struct Meeting {
    int partner = 0;  // the ball itself, when its course ends first
    int partner_version = 0;
  };

  void move(int ball, const Motion& motion) {
    motions_[ball] = motion;
    courses_[ball] = plot_course(motion);
    due_[ball] = courses_[ball].end;
    ++versions_[ball];
    moving_ = motion.gait == Gait::standing ? moving_ & ~only(ball) : moving_ | only(ball);
    if (trace_ != nullptr) {
      trace_->motions[ball].push_back(motion);
    }
  }

  unsigned within_reach(int ball, unsigned others) const {
    constexpr Vec2 margin{ball_diameter + touching_gap, ball_diameter + touching_gap};
    const Vec2 low = courses_[ball].box.low - margin;
    const Vec2 high = courses_[ball].box.high + margin;
    unsigned near = 0;
    for (const int other : Each(others)) {
      const Box& box = courses_[other].box;
      const double apart = std::max(std::max(box.low.x - high.x, low.x - box.high.x),
                                    std::max(box.low.y - high.y, low.y - box.high.y));
      near |= static_cast<unsigned>(apart <= 0) << other;
    }
    return near;
  }

  void look_ahead(int ball) {
    const Motion& motion = motions_[ball];
    const Vec2 place = motion.place_at(now_);
    const Vec2 velocity = motion.velocity_at(now_);
    double due = courses_[ball].end;
    int partner = ball;
    const unsigned others = (has(moving_, ball) ? shot_.rest.balls : moving_) & ~only(ball);
    for (const int other : Each(within_reach(ball, others))) {
      // The other ball will look for itself at its own next event, so the search can stop there.
      const double window = std::min(due, due_[other]) - now_;
      const Motion& theirs = motions_[other];
      const Approach path{theirs.place_at(now_) - place, theirs.velocity_at(now_) - velocity,
                          theirs.acceleration - motion.acceleration};
      if (stays_clear(path, ball_diameter, window)) {
        continue;
      }
      const double wait = time_to_circle(path, ball_diameter, window);
      if (wait != forever) {
        due = now_ + wait;
        partner = other;
      }
    }
    due_[ball] = due;
    meetings_[ball] = {partner, versions_[partner]};
    waiting_ = due == forever ? waiting_ & ~only(ball) : waiting_ | only(ball);
  }

  // Notes an impact on the ball. True if it follows hard on the last.
  bool jolt(int ball) {
    const bool lasting = now_ < calm_from_[ball];
    calm_from_[ball] = now_ + lasting_interval;
    return lasting;
  }

  void record(Contact contact, int ball, int other, double speed) {
    if (trace_ != nullptr) {
      trace_->impacts.push_back({now_, contact, ball, other, speed});
    }
  }

  void meet(int ball, int other) {
    ++shot_.events;
    Body first = body(ball);
    Body second = body(other);
    const bool first_lasting = jolt(ball);
    const bool second_lasting = jolt(other);
    record(Contact::ball, ball, other, collide(first, second, first_lasting || second_lasting));
    Facts& facts = shot_.facts;
    if (facts.first_hit == cue_ball) {
      facts.first_hit = static_cast<std::uint8_t>(std::max(ball, other));
      facts.left_kitchen |= std::max(first.place.x, second.place.x) >= head_string;
    }
    move(ball, set_off(first, now_));
    move(other, set_off(second, now_));
    look_ahead(other);
    look_ahead(ball);
  }

  void end_course(int ball) {
    ++shot_.events;
    switch (courses_[ball].ending) {
      case Ending::phase:
        move(ball, next_phase(motions_[ball]));
        break;
      case Ending::cushion:
      case Ending::jaw:
        bounce(ball);
        break;
      case Ending::pocket:
        drop(ball);
        return;
    }
    look_ahead(ball);
  }

  void bounce(int ball) {
    Body bounced = body(ball);
    record(Contact::cushion, ball, 0, rebound(bounced, courses_[ball].inward, jolt(ball)));
    Facts& facts = shot_.facts;
    const bool cushion = courses_[ball].ending == Ending::cushion;
    if (facts.first_hit == cue_ball) {
      facts.kicked |= cushion;
      facts.left_kitchen |= bounced.place.x >= head_string;
    } else if (squared(bounced.place - before_.at[ball]) > frozen_distance * frozen_distance) {
      facts.railed |= only(ball);
      facts.banked |= cushion ? only(ball) : 0;
    }
    move(ball, set_off(bounced, now_));
  }

  void drop(int ball) {
    const std::uint8_t pocket = courses_[ball].pocket;
    record(Contact::pocket, ball, pocket, length(motions_[ball].velocity_at(now_)));
    if (trace_ != nullptr) {
      trace_->dropped[ball] = now_;
    }
    shot_.facts.pots.push_back({static_cast<std::uint8_t>(ball), pocket});
    shot_.rest.remove(ball);
    moving_ &= ~only(ball);
    waiting_ &= ~only(ball);
    ++versions_[ball];
  }

  const Table& before_;
  Trace* trace_;
  Shot shot_;
  double now_ = 0;
  BallSet moving_ = 0;
  BallSet waiting_ = 0;  // balls with an event due
  std::array<Motion, ball_count> motions_;
  std::array<Course, ball_count> courses_;
  std::array<double, ball_count> due_{};
  std::array<Meeting, ball_count> meetings_;
  std::array<int, ball_count> versions_{};
  std::array<double, ball_count> calm_from_{};
};

}  // namespace

Body Trace::body_at(int ball, double time) const {
  const std::vector<Motion>& path = motions[ball];
  const double moment = std::clamp(time, 0.0, dropped[ball]);
  const auto later = std::upper_bound(path.begin(), path.end(), moment,
                                      [](double t, const Motion& next) { return t < next.start; });
  return std::prev(later)->at(moment);
}

Shot simulate(const Table& table, const Cue& cue, Trace* trace) {
  if (trace != nullptr) {
    for (std::vector<Motion>& path : trace->motions) {
      path.clear();
    }
    trace->dropped.fill(forever);
    trace->impacts.clear();
  }
  Simulation simulation(table, cue, trace);
  while (simulation.advance()) {
  }
  return simulation.finish();
}

std::optional<FirstHit> first_hit(const Table& table, const Cue& cue) {
  Simulation simulation(table, cue, nullptr);
  while (simulation.advance()) {
    if (const int ball = simulation.facts().first_hit; ball != cue_ball) {
      return FirstHit{ball, simulation.body(cue_ball), simulation.body(ball)};
    }
  }
  return std::nullopt;
}

}  // namespace orbcade::pool
