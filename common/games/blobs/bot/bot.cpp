#include "common/games/blobs/bot/bot.hpp"

#include "common/games/blobs/bot/solver.hpp"
#include "common/games/blobs/bot/tactics.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/match.hpp"

namespace orbcade::blobs {
namespace {

// How long past its due tick a thought may run, with a pair falling and with one that waits.
constexpr int hurried_grace_ticks = 20;
constexpr int leisurely_grace_ticks = 300;
// In drill, it gives each chain at most this many pairs.
constexpr int drill_patience_pairs = 56;
constexpr int least_main_chain = 6;

// Tells one pair from the next, however many ticks the bot has missed.
struct Turn {
  int round = -1;
  int exercise = 0;
  int pieces = 0;

  bool operator==(const Turn&) const = default;
};

Turn turn_of(const State& state, const Board& board) {
  return {state.round, state.exercise, board.record.pieces};
}

struct Decision {
  void think() {
    const Exercise* exercise = exercise_numbered(style, exercise_number);
    if (exercise != nullptr && static_cast<std::size_t>(turn.pieces) < exercise->guide.size()) {
      placement = exercise->guide[turn.pieces];
      return;
    }
    const auto solution = exercise != nullptr && !skill.at_random
                              ? solve(*exercise, situation.own.field, situation.own.pairs)
                              : std::nullopt;
    placement = solution ? solution->front() : choose_placement(situation, skill, seed);
  }

  Turn turn;
  Situation situation;
  Skill skill;
  Style style{};
  int exercise_number = 0;
  std::uint64_t seed = 0;
  Placement placement;
};

class Player final : public Bot {
 public:
  Player(const BotSetup& setup, bool in_drill)
      : seat_(setup.seat),
        skill_(skill_at(setup.level, in_drill, setup.style)),
        random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& world) override {
    const State& state = state_of<State>(world);
    const Board& board = state.boards[index(seat_)];
    if (board.chain >= least_main_chain) {
      chain_begun_at_ = board.record.pieces;
    }
    if (planned_for_ == turn_of(state, board) || !is_time_to_think(state, board)) {
      return nullptr;
    }
    const bool entering = board.phase == Phase::entering;
    const int wait = (entering ? board.duration - board.age : 0) + skill_.reaction +
                     random_.below(skill_.reaction / 2 + 1);
    const Tick due = state.tick + wait;
    Decision decision;
    decision.turn = thinking_for_ = turn_of(state, board);
    decision.situation = observe(state, seat_, skill_, wait);
    if (state.options.style == Style::drill) {
      decision.situation.pairs_left =
          drill_patience_pairs - (board.record.pieces - chain_begun_at_) % drill_patience_pairs;
    }
    decision.skill = skill_;
    decision.style = state.options.style;
    decision.exercise_number = state.exercise;
    decision.seed = random_.next();
    return std::make_unique<Thought>(
        decision, due, due + (fall_speed(state) > 0 ? hurried_grace_ticks : leisurely_grace_ticks));
  }

  void adopt(const World& /*world*/, const Thought* thought) override {
    planned_for_ = thinking_for_;
    target_.reset();
    if (thought != nullptr) {
      target_ = thought->result<Decision>().placement;
    }
  }

  void act(const World& world, TickInputs& inputs) override {
    const State& state = state_of<State>(world);
    const Board& board = state.boards[index(seat_)];
    const bool steering = state.stage == Stage::playing && board.phase == Phase::steering &&
                          planned_for_ == turn_of(state, board);
    if (!steering) {
      if (board.controls.holds(Key::down)) {
        inputs.push_back(releasing(Key::down));
      }
      if (board.phase == Phase::out && state.options.style == Style::drill) {
        inputs.push_back({kind::restart});
      }
    } else if (state.tick >= next_key_ && !board.controls.holds(Key::down)) {
      steer(state, board, inputs);
    }
  }

 private:
  // A pair that waits is worth holding until the second preview shows.
  static bool is_time_to_think(const State& state, const Board& board) {
    if (state.stage != Stage::playing) {
      return false;
    }
    if (board.phase == Phase::steering) {
      return fall_speed(state) > 0 || board.age >= second_preview_ticks;
    }
    return board.phase == Phase::entering && fall_speed(state) > 0 && !board.supply.pairs.empty();
  }

  // In the lesson on ghosts, the beat must be right, and stay so for the drop.
  static bool must_wait_for_ghost(const State& state, const Board& board) {
    const Exercise* exercise = current_exercise(state);
    if (exercise == nullptr || exercise->goal != Goal::pop_ghost) {
      return false;
    }
    Field field = board.field;
    place(field, board.piece.pair, board.piece.placement());
    return !Joins(field).cores().any() || board.beat > ghost_beat_ticks / 2;
  }

  // The route is found afresh for each key, so a missed tick or a slip does no harm.
  void steer(const State& state, const Board& board, TickInputs& inputs) {
    const Routes routes =
        find_routes(board.piece, board.field, board.attic, fall_speed(state), skill_.key_gap);
    const auto route_to_target = [&] {
      return std::ranges::find_if(routes, [&](const Route& r) { return r.placement == target_; });
    };
    if (route_to_target() == routes.end()) {
      Skill hasty = skill_;
      hasty.budget = {};
      target_ = choose_placement(observe(state, seat_, hasty, 0), hasty, random_.next());
    }
    const Key key = route_to_target()->first_key.value_or(Key::down);
    if (key == Key::down && must_wait_for_ghost(state, board)) {
      return;
    }
    inputs.push_back(pressing(key));
    if (key == Key::left || key == Key::right) {
      inputs.push_back(releasing(key));
    }
    next_key_ = state.tick + skill_.key_gap;
  }

  Seat seat_;
  Skill skill_;
  Random random_;
  Turn thinking_for_;
  Turn planned_for_;
  std::optional<Placement> target_;
  Tick next_key_{};
  int chain_begun_at_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(const Setup& setup, const BotSetup& bot) {
  return std::make_unique<Player>(bot, setup.mode == "drill");
}

}  // namespace orbcade::blobs
