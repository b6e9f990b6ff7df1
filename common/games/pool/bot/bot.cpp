#include "common/games/pool/bot/bot.hpp"

#include "common/games/pool/bot/planner.hpp"

namespace orbcade::pool {
namespace {

constexpr int thinking_ticks = 30;
constexpr int swing_ticks = 45;
constexpr int backswing_ticks = 25;
constexpr int gesture_interval = 4;
// A thought is given up this long before the shot clock runs out.
constexpr int clock_reserve_ticks = 4 * ticks_per_second;
// A move that has had no effect after this long was lost on the way, and is made afresh.
constexpr int patience_ticks = 5 * ticks_per_second;

struct Move {
  std::int32_t decision = 0;
  std::optional<Vec2> place;
  Input last;  // the stroke, or whatever stands in for one
};

Move decide(const State& state, int level, BotStyle style, std::uint64_t seed) {
  Random random(seed);
  const Skill skill = skill_of(level, style);
  if (state.phase == Phase::choosing) {
    const Option option =
        level == random_bot_level ? options(state).front() : plan_choice(state, skill);
    return {state.decision, std::nullopt, {action::choose, {static_cast<int>(option)}}};
  }
  if (state.style == Style::practice && state.drill == 0) {
    return {state.decision, std::nullopt, {action::set_up, {1}}};
  }
  const Plan plan = level == random_bot_level ? Ideas(state, skill, random).wild()
                                              : plan_shot(state, skill, random);
  const Stroke stroke = stroke_of(slipped(plan.cue, skill, random_slip(random)), plan.call);
  const bool moved = plan.place != state.table.at[cue_ball];
  return {state.decision, moved ? std::optional(plan.place) : std::nullopt, stroke_input(stroke)};
}

struct ShotSearch {
  void think() { move = decide(state, level, style, seed); }

  State state;
  int level = 0;
  BotStyle style{};
  std::uint64_t seed = 0;
  Move move;
};

class PoolBot final : public Bot {
 public:
  explicit PoolBot(const BotSetup& setup)
      : seat_(setup.seat), level_(setup.level), style_(setup.style), random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& world) override {
    const State& state = state_of<State>(world);
    const bool answered = state.decision == answered_ && state.tick < since_ + patience_ticks;
    if (move_ || answered || !has_to_move(state)) {
      return nullptr;
    }
    return std::make_unique<Thought>(ShotSearch{state, level_, style_, random_.next()},
                                     state.tick + (is_hurried(state) ? 1 : thinking_ticks),
                                     state.until - clock_reserve_ticks);
  }

  void adopt(const World& world, const Thought* thought) override {
    const State& state = state_of<State>(world);
    if (!has_to_move(state)) {
      return;
    }
    move_ = thought != nullptr ? thought->result<ShotSearch>().move
                               : decide(state, std::min(level_, 1), style_, random_.next());
    since_ = state.tick;
    next_gesture_ = state.tick;
  }

  void act(const World& world, TickInputs& inputs) override {
    const State& state = state_of<State>(world);
    if (is_hurried(state) && !state.hurried() && state.tick >= next_answer_) {
      inputs.push_back({action::hurry});
      next_answer_ = state.tick + ticks_per_second;
    }
    if (!move_) {
      return;
    }
    if (!has_to_move(state) || state.decision != move_->decision) {
      move_.reset();
      return;
    }
    if (move_->place) {
      inputs.push_back(place_input(cue_ball, *move_->place));
      move_->place.reset();
    }
    const int elapsed = state.tick - since_;
    if (move_->last.kind != action::stroke || is_hurried(state) ||
        elapsed >= swing_ticks + backswing_ticks) {
      inputs.push_back(move_->last);
      answered_ = move_->decision;
      since_ = state.tick;
      move_.reset();
    } else if (state.tick >= next_gesture_) {
      inputs.push_back(stroke_input(lining_up(elapsed), action::aim));
      next_gesture_ = state.tick + gesture_interval;
    }
  }

 private:
  bool has_to_move(const State& state) const {
    return state.striker() == seat_ &&
           (state.phase == Phase::aiming || state.phase == Phase::choosing);
  }

  bool is_hurried(const State& state) const {
    return state.striker() == seat_ && has(state.hurrying, number(opponent(state.turn)));
  }

  // The cue swings onto its line, then draws back.
  Stroke lining_up(int elapsed) const {
    const Stroke stroke = stroke_in(move_->last);
    const double to_swing = std::max(0.0, 1 - static_cast<double>(elapsed) / swing_ticks);
    Cue cue = cue_of(stroke);
    cue.aim += 25 * to_swing * to_swing * to_swing;
    cue.speed *= std::max(0.0, static_cast<double>(elapsed - swing_ticks) / backswing_ticks);
    return stroke_of(cue, stroke.call);
  }

  Seat seat_;
  int level_;
  BotStyle style_;
  Random random_;
  std::optional<Move> move_;
  std::int32_t answered_ = -1;
  Tick since_{};  // when the move was adopted, and then when it was made
  Tick next_gesture_{};
  Tick next_answer_{};  // to a request to hurry
};

}  // namespace

std::unique_ptr<Bot> make_bot(const Setup& /*setup*/, const BotSetup& bot) {
  return std::make_unique<PoolBot>(bot);
}

}  // namespace orbcade::pool
