#include "common/games/ripple/bot/bot.hpp"

#include <algorithm>
#include <limits>

#include "common/games/ripple/rules/rules.hpp"
#include "common/games/ripple/rules/sandbox.hpp"

namespace orbcade::ripple {
namespace {

struct Skill {
  int trials = 0;          // clicks played out to the end of the round
  int reaction_ticks = 0;  // before the earliest of them
  int patience_ticks = 0;  // from the earliest to the latest
  bool answers = false;    // thinks again when an opponent clicks
  int lurking_ticks = 0;   // waits this long for an opponent's ripple to cut off
  bool strays = false;     // clicks at the field's edge
};

constexpr std::array<Skill, max_bot_level + 1> skills{
    Skill{0, 30, 480}, Skill{1, 90, 120},       Skill{2, 75, 90},
    Skill{4, 60, 90},  Skill{10, 40, 60, true}, Skill{64, 18, 30, true, 150},
};

Skill skill_of(const BotSetup& setup) {
  Skill skill = skills.at(setup.level);
  if (setup.style == BotStyle::dreamy) {
    skill.trials = 0;
    skill.strays = true;
    skill.reaction_ticks *= 2;
  } else if (setup.style == BotStyle::safe) {
    skill.reaction_ticks = 20;
    skill.patience_ticks = 20;
  } else if (setup.style == BotStyle::harassing) {
    skill.answers = true;
    skill.lurking_ticks = 75 * setup.level;
    skill.reaction_ticks = 18;
    skill.patience_ticks = 30;
    skill.trials *= 2;
  } else if (setup.style == BotStyle::bold) {
    skill.trials *= 5;
    skill.patience_ticks = 240;
  }
  return skill;
}

constexpr int late_thought_ticks = 60;
constexpr int admiring_ticks = 60;

struct Plan {
  Tick tick{};
  Point place;
};

Point anywhere(Random& random) {
  const int x = random.below(field_width);
  return {x, random.below(field_height)};
}

// Near the spot where some dot will be when a click made at `tick` is half grown.
Point ahead_of_a_dot(const State& state, Seat seat, Tick tick, Random& random) {
  FixedList<Path, max_dots> drifting;
  for (const Dot& dot : state.dots) {
    if (dot.hit == never) {
      drifting.push_back(dot.path);
    }
  }
  if (drifting.empty()) {
    return anywhere(random);
  }
  const int ahead = tick - state.tick + click_delay(state, seat) + growing_ticks / 2;
  const Point spot = position(drifting[random.below(static_cast<int>(drifting.size()))],
                              travel(state) + static_cast<Travel>(ahead) * normal_pace);
  const int slack = sizes(state).circle / 2;
  const int x = std::clamp(spot.x + random.between(-slack, slack), 0, field_width - 1);
  return {x, std::clamp(spot.y + random.between(-slack, slack), 0, field_height - 1)};
}

// In versus, the lead that the click wins if nobody else clicks; in levels, the goal, then points.
int worth(State state, Seat seat, const Plan& plan) {
  while (state.tick < plan.tick) {
    step(state);
  }
  if (apply(state, seat, click_at(plan.place))) {
    return std::numeric_limits<int>::min();
  }
  while (state.tick < state.last_circle_gone) {
    step(state);
  }
  const Player& own = state.seats[index(seat)];
  if (!is_versus(state)) {
    return state.goal_met != never ? max_dots + own.points : own.caught;
  }
  int best_rival = 0;
  for (const Player& player : state.seats) {
    best_rival = std::max(best_rival, &player != &own ? player.caught : 0);
  }
  return own.caught - best_rival;
}

class ClickSearch {
 public:
  ClickSearch(const State& state, Seat seat, const Skill& skill, Tick earliest, Tick latest,
              std::uint64_t seed)
      : state_(state),
        seat_(seat),
        trials_(skill.trials),
        earliest_(earliest),
        latest_(latest),
        random_(seed) {}

  void think() {
    best_.tick = some_tick();
    best_.place = anywhere(random_);
    int best_worth = std::numeric_limits<int>::min();
    for (int trial = 0; trial < trials_; ++trial) {
      Plan plan{some_tick()};
      plan.place = ahead_of_a_dot(state_, seat_, plan.tick, random_);
      if (const int found = worth(state_, seat_, plan); found > best_worth) {
        best_worth = found;
        best_ = plan;
      }
    }
  }

  const Plan& best() const { return best_; }

 private:
  Tick some_tick() { return Tick{random_.between(number(earliest_), number(latest_))}; }

  State state_;
  Seat seat_;
  int trials_;
  Tick earliest_;
  Tick latest_;
  Random random_;
  Plan best_;
};

class Clicker final : public Bot {
 public:
  explicit Clicker(const BotSetup& setup)
      : seat_(setup.seat), skill_(skill_of(setup)), random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& world) override {
    const State& state = state_of<State>(world);
    if (world.retired(seat_) || check_click(state, seat_)) {
      return nullptr;
    }
    const auto clicks = std::count_if(state.seats.begin(), state.seats.end(),
                                      [](const Player& player) { return player.click; });
    if (is_versus(state) && clicks == 0 && phase_age(state) < skill_.lurking_ticks) {
      return nullptr;
    }
    if (plan_ && field_ == state.fields_laid && (!skill_.answers || clicks == clicks_seen_)) {
      return nullptr;
    }
    plan_.reset();
    field_ = state.fields_laid;
    clicks_seen_ = clicks;
    const Tick last = is_versus(state) ? state.phase_began + click_window_ticks - 1 : never;
    const Tick earliest = std::min(state.tick + skill_.reaction_ticks, last);
    const ClickSearch search(state, seat_, skill_, earliest,
                             std::min(earliest + skill_.patience_ticks, last), random_.next());
    return std::make_unique<Thought>(search, earliest, earliest + late_thought_ticks);
  }

  void adopt(const World& world, const Thought* thought) override {
    const State& state = state_of<State>(world);
    plan_ = thought != nullptr
                ? thought->result<ClickSearch>().best()
                : Plan{state.tick, ahead_of_a_dot(state, seat_, state.tick, random_)};
  }

  void act(const World& world, TickInputs& inputs) override {
    const State& state = state_of<State>(world);
    if (state.phase == Phase::cleared && phase_age(state) >= admiring_ticks) {
      inputs.push_back({continue_input});
    } else if (plan_ && state.tick >= plan_->tick) {
      if (field_ == state.fields_laid && !check_click(state, seat_)) {
        inputs.push_back(click_at({plan_->place.x, skill_.strays ? 0 : plan_->place.y}));
      }
      plan_.reset();
    }
  }

 private:
  Seat seat_;
  Skill skill_;
  Random random_;
  std::optional<Plan> plan_;
  int field_ = 0;
  std::ptrdiff_t clicks_seen_ = 0;
};

class Visitor final : public Bot {
 public:
  explicit Visitor(const BotSetup& setup) : random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& /*world*/) override { return nullptr; }
  void adopt(const World& /*world*/, const Thought* /*thought*/) override {}

  void act(const World& world, TickInputs& inputs) override {
    constexpr int pause_ticks = 3 * ticks_per_second;
    if (world.tick() < next_move_) {
      return;
    }
    next_move_ = world.tick() + pause_ticks;
    switch (moves_++) {
      case 5: {
        Sliders sliders = state_of<Sandbox>(world).scatter.sliders;
        sliders.size = random_.between(size_slider.standard, size_slider.max);
        inputs.push_back(tune_to(sliders));
        inputs.push_back({scatter_input});
        break;
      }
      case 10:
        inputs.push_back({finish_input});
        break;
      default:
        inputs.push_back(click_at(anywhere(random_)));
    }
  }

 private:
  Random random_;
  Tick next_move_{ticks_per_second};
  int moves_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(const Setup& /*setup*/, const BotSetup& bot) {
  return std::make_unique<Clicker>(bot);
}

std::unique_ptr<Bot> make_sandbox_bot(const Setup& /*setup*/, const BotSetup& bot) {
  return std::make_unique<Visitor>(bot);
}

}  // namespace orbcade::ripple
