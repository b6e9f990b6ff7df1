#include "common/games/bubbles/bot/bot.hpp"

#include <algorithm>
#include <utility>

#include "common/games/bubbles/bot/tactics.hpp"
#include "common/games/bubbles/rules/match.hpp"

namespace orbcade::bubbles {
namespace {

constexpr int ticks_between_aims = 5;
constexpr int patience_ticks = 60;  // for a thought that is late
constexpr int fallback_level = 2;   // cheap enough for the match's own thread

struct Deliberation {
  void think() { move = choose_move(position, skill, random); }

  Position position;
  Skill skill;
  Random random;
  Move move;
};

class Shooter final : public Bot {
 public:
  explicit Shooter(const BotSetup& setup)
      : seat_(setup.seat), skill_(skill_of(setup.level, setup.style)), random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& world) override {
    const State& state = state_of<State>(world);
    if (plan_ || !is_settled(state)) {
      return nullptr;
    }
    // Half of its time goes in thinking, and half in turning.
    const int ticks = skill_.think_ticks * random_.between(80, 120) / 100;
    fire_at_ = state.tick + ticks;
    const Tick due = state.tick + ticks / 2;
    return std::make_unique<Thought>(
        Deliberation{position_of(state, seat_), skill_, Random(random_.next())}, due,
        due + patience_ticks);
  }

  void adopt(const World& world, const Thought* thought) override {
    const State& state = state_of<State>(world);
    if (thought != nullptr) {
      plan_ = Plan{thought->result<Deliberation>().position, thought->result<Deliberation>().move};
    } else if (is_settled(state)) {
      const Position position = position_of(state, seat_);
      plan_ = Plan{position, choose_move(position, skill_of(fallback_level), random_)};
    }
  }

  void act(const World& world, TickInputs& inputs) override {
    const State& state = state_of<State>(world);
    if (!plan_) {
      return;
    }
    if (!is_settled(state) || state.players[index(seat_)].board != plan_->position.board) {
      plan_.reset();
      return;
    }
    if (std::exchange(plan_->move.swap, false)) {
      inputs.push_back({kind::swap});
    }
    if (state.tick >= fire_at_ && can_fire(state, seat_)) {
      angle_ = plan_->move.angle;
      inputs.push_back({kind::aim, {angle_}});
      inputs.push_back({kind::fire, {angle_}});
      plan_.reset();
    } else if (state.tick >= next_aim_ && angle_ != plan_->move.angle) {
      angle_ += (plan_->move.angle - angle_) /
                std::max(1, (fire_at_ - state.tick) / (2 * ticks_between_aims));
      inputs.push_back({kind::aim, {angle_}});
      next_aim_ = state.tick + ticks_between_aims;
    }
  }

 private:
  struct Plan {
    Position position;
    Move move;
  };

  bool is_settled(const State& state) const {
    const Phase phase = state.players[index(seat_)].phase;
    return state.stage == Stage::playing && (phase == Phase::aiming || phase == Phase::reloading);
  }

  Seat seat_;
  Skill skill_;
  Random random_;
  std::optional<Plan> plan_;
  Tick fire_at_{};
  Tick next_aim_{};
  int angle_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(const Setup& /*setup*/, const BotSetup& bot) {
  return std::make_unique<Shooter>(bot);
}

}  // namespace orbcade::bubbles
