#include "common/games/pool/rules/physics/simulation.hpp"

#include "common/games/pool/rules/physics/approach.hpp"
#include "common/games/pool/rules/physics/cluster.hpp"
#include "common/games/pool/rules/physics/course.hpp"

namespace orbcade::pool {
namespace {

// A ball's second impact within this many seconds may be lasting contact.
constexpr double lasting_interval = 0.01;
// A ball that meets a cushion this near to where it stood was frozen to it.
constexpr double frozen_distance = 1e-4;
// Slower than this, balls are leaning on each other, and the order of their contacts cannot show.
constexpr double least_cluster_speed = 0.01;

// A box's four edges as 15-bit numbers in one word, so that one subtraction compares them all.
// They are cut to quarter millimetres, which the margin of a search allows for.
constexpr std::uint64_t top_bits = 0x8000'8000'8000'8000;
constexpr double packing_step = 1.0 / 4096;

inline std::uint64_t packed(Vec2 rising, Vec2 falling) {
  const auto lane = [](double metres) {
    return static_cast<std::uint64_t>(
        static_cast<int>(std::clamp(metres, -3.9, 3.9) / packing_step + 16384));
  };
  return lane(rising.x) | lane(rising.y) << 16 | lane(-falling.x) << 32 | lane(-falling.y) << 48;
}

// Whether a ball that has come over a hole passes its far side above the rail.
bool flies_past(const Body& body, const Pocket& pocket) {
  const double speed_squared = squared(body.velocity);
  const double crossing = 2 * dot(pocket.hole - body.place, body.velocity) / speed_squared;
  return body.height + (body.climb - gravity / 2 * crossing) * crossing > nose_height &&
         speed_squared > 0;
}

// Each ball keeps only its own next event (after Lubachevsky 1991), so an impact costs two passes
// over the other balls. A meeting that the partner has since left comes up as a mere second look.
class Simulation {
 public:
  Simulation(const Table& table, const Cue& cue, Trace* trace)
      : before_(table), bed_(table.bed()), trace_(trace) {
    shot_.rest = table.emptied();
    shot_.rest.balls = table.balls;
    due_.fill(forever);
    for (const int ball : Each(table.balls & object_balls)) {
      motions_[ball].from.place = table.at[ball];
      courses_[ball].box = {table.at[ball], table.at[ball]};
      boxes_[ball] = packed(table.at[ball], table.at[ball]);
      if (trace_ != nullptr) {
        trace_->motions[ball].push_back(motions_[ball]);
      }
    }
    move(cue_ball, set_off(strike(table.at[cue_ball], cue, table.version), 0));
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
    courses_[ball] = plot_course(bed_, motion);
    boxes_[ball] = packed(courses_[ball].box.low, courses_[ball].box.high);
    due_[ball] = courses_[ball].end;
    ++versions_[ball];
    moving_ = motion.gait == Gait::standing ? moving_ & ~only(ball) : moving_ | only(ball);
    if (trace_ != nullptr) {
      trace_->motions[ball].push_back(motion);
    }
  }

  unsigned within_reach(int ball, unsigned others) const {
    constexpr Vec2 margin{ball_diameter + packing_step, ball_diameter + packing_step};
    const Box& box = courses_[ball].box;
    const std::uint64_t limits = packed(box.high + margin, box.low - margin) | top_bits;
    unsigned near = 0;
    for (int other = ball_count; other-- > 0;) {
      near = 2 * near + (((limits - boxes_[other]) & top_bits) == top_bits ? 1 : 0);
    }
    near &= others;
    if (const Motion& motion = motions_[ball]; motion.gait == Gait::rolling) {
      // It goes straight, so most of the standing balls in its box are beside its way.
      constexpr double clear = (ball_diameter + 1e-6) * rolling_drag;
      for (const int other : Each(near & ~moving_)) {
        const double aside =
            cross(motions_[other].from.place - motion.from.place, motion.acceleration);
        near ^= static_cast<unsigned>(std::fabs(aside) > clear) << other;
      }
    }
    return near;
  }

  Approach<Vec3> approach_in_space(const Motion& one, const Motion& other) const {
    const Body first = one.at(now_);
    const Body second = other.at(now_);
    return {second.centre() - first.centre(), second.travel() - first.travel(),
            other.fall() - one.fall()};
  }

  static double time_to_meet(const auto& path, double window) {
    return stays_clear(path, ball_diameter, window) ? forever
                                                    : time_to_circle(path, ball_diameter, window);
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
      const double wait =
          motion.gait == Gait::flying || theirs.gait == Gait::flying
              ? time_to_meet(approach_in_space(motion, theirs), window)
              : time_to_meet(Approach<Vec2>{theirs.place_at(now_) - place,
                                            theirs.velocity_at(now_) - velocity,
                                            theirs.acceleration - motion.acceleration},
                             window);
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

  // Sends a ball on its way after an impact, which may have driven it into the slate.
  void launch(int ball, Body launched) {
    if (launched.height == 0 && launched.climb < 0) {
      land(launched);
    }
    move(ball, set_off(launched, now_));
  }

  // These balls, and all that a chain of gaps under `reach` joins to them.
  BallSet cluster_of(BallSet balls, double reach) const {
    const double span = ball_diameter + reach;
    std::array<Vec2, ball_count> places;
    for (int ball = 0; ball < ball_count; ++ball) {
      places[ball] = motions_[ball].place_at(now_);
    }
    for (BallSet fresh = balls; fresh != 0;) {
      const int ball = *Each(fresh);
      unsigned near = 0;
      for (int other = 0; other < ball_count; ++other) {
        near |= static_cast<unsigned>(squared(places[other] - places[ball]) < span * span) << other;
      }
      near &= shot_.rest.balls & ~balls;
      balls |= near;
      fresh = (fresh | near) & ~only(ball);
    }
    return balls;
  }

  // False if no third ball takes part.
  bool meet_in_cluster(int ball, int other, const Body& first, const Body& second) {
    const double closing =
        dot(first.travel() - second.travel(), second.centre() - first.centre()) / ball_diameter;
    if (closing < least_cluster_speed) {
      return false;
    }
    const double reach = cluster_reach(closing);
    const BallSet balls = cluster_of(only(ball) | only(other), reach);
    if (count(balls) == 2) {
      return false;
    }
    Cluster cluster{balls};
    for (const int member : Each(balls)) {
      cluster.bodies[member] = body(member);
    }
    const BallSet touched = collide_at_once(cluster, reach);
    if (count(touched) == 2) {
      return false;
    }
    record(Contact::ball, ball, other, closing);
    for (const int member : Each(touched)) {
      jolt(member);
      launch(member, cluster.bodies[member]);
    }
    for (const int member : Each(touched)) {
      look_ahead(member);
    }
    return true;
  }

  void meet(int ball, int other) {
    ++shot_.events;
    Body first = body(ball);
    Body second = body(other);
    Facts& facts = shot_.facts;
    if (facts.first_hit == cue_ball) {
      facts.first_hit = static_cast<std::uint8_t>(std::max(ball, other));
      facts.left_kitchen |= std::max(first.place.x, second.place.x) >= bed_.head_string();
    }
    if (before_.version > 1 && meet_in_cluster(ball, other, first, second)) {
      return;
    }
    const bool first_lasting = jolt(ball);
    const bool second_lasting = jolt(other);
    record(Contact::ball, ball, other, collide(first, second, first_lasting || second_lasting));
    launch(ball, first);
    launch(other, second);
    look_ahead(other);
    look_ahead(ball);
  }

  void end_course(int ball) {
    ++shot_.events;
    switch (courses_[ball].ending) {
      case Ending::phase:
        end_phase(ball);
        break;
      case Ending::cushion:
      case Ending::jaw:
        bounce(ball);
        break;
      case Ending::pocket:
        drop(ball);
        break;
    }
    if (has(shot_.rest.balls, ball)) {
      look_ahead(ball);
    }
  }

  void end_phase(int ball) {
    if (motions_[ball].gait != Gait::flying) {
      move(ball, next_phase(motions_[ball]));
      return;
    }
    Body landed = body(ball);
    landed.climb = std::min(0.0, landed.climb);
    record(Contact::slate, ball, 0, land(landed));
    move(ball, set_off(landed, now_));
  }

  void bounce(int ball) {
    Body bounced = body(ball);
    const Vec2 inward = courses_[ball].inward;
    if (!bounced.airborne()) {
      bounced.climb = 0;
      record(Contact::cushion, ball, 0, rebound(bounced, inward, jolt(ball)));
    } else if (const double speed = dot(bounced.velocity, inward);
               rebound_in_flight(bounced, inward, jolt(ball))) {
      record(Contact::cushion, ball, 0, speed);
    } else {
      fly_off(ball, bounced);
      return;
    }
    Facts& facts = shot_.facts;
    const bool cushion = courses_[ball].ending == Ending::cushion;
    if (facts.first_hit == cue_ball) {
      facts.kicked |= cushion;
      facts.left_kitchen |= bounced.place.x >= bed_.head_string();
    } else if (squared(bounced.place - before_.at[ball]) > frozen_distance * frozen_distance) {
      facts.railed |= only(ball);
      facts.banked |= cushion ? only(ball) : 0;
    }
    launch(ball, bounced);
  }

  void drop(int ball) {
    const std::uint8_t pocket = courses_[ball].pocket;
    const Body arriving = body(ball);
    if (arriving.airborne() && flies_past(arriving, bed_.pockets[pocket])) {
      fly_off(ball, arriving);
      return;
    }
    record(Contact::pocket, ball, pocket, length(arriving.velocity));
    shot_.facts.pots.push_back({static_cast<std::uint8_t>(ball), pocket});
    remove(ball);
  }

  void fly_off(int ball, const Body& leaving) {
    record(Contact::off_table, ball, 0, length(leaving.velocity));
    if (trace_ != nullptr) {
      trace_->motions[ball].push_back(set_off(leaving, now_));
    }
    shot_.facts.off_table |= only(ball);
    remove(ball);
  }

  void remove(int ball) {
    if (trace_ != nullptr) {
      trace_->dropped[ball] = now_;
    }
    shot_.rest.remove(ball);
    moving_ &= ~only(ball);
    waiting_ &= ~only(ball);
    ++versions_[ball];
  }

  const Table& before_;
  const Bed& bed_;
  Trace* trace_;
  Shot shot_;
  double now_ = 0;
  BallSet moving_ = 0;
  BallSet waiting_ = 0;  // balls with an event due
  std::array<Motion, ball_count> motions_;
  std::array<Course, ball_count> courses_;
  std::array<std::uint64_t, ball_count> boxes_{};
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
