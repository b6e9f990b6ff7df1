#include "tests/support/tally.hpp"

#include <cstring>

#include "common/sim/rules.hpp"

namespace orbcade::testing::tally {
namespace {

constexpr int last_playing_tick = 10 * 60 * ticks_per_second;

struct State {
  Tick tick{};
  int seats = 0;
  int goal = 0;
  int turn = -1;  // -1 when seats do not take turns
  int bonus = 0;  // dealt once, and added to every move
  std::array<int, max_seats> totals{};

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("seats", seats);
    visit("goal", goal);
    visit("turn", turn);
    visit("bonus", bonus);
    visit("totals", totals);
  }
};

State start(const Setup& setup) {
  return {
      .seats = setup.seats, .goal = setup.setting("goal"), .turn = setup.mode == "turns" ? 0 : -1};
}

Refusal apply(State& state, Seat seat, const Input& input) {
  if (input.kind == fail) {
    throw std::logic_error("a planted fault");
  }
  if (state.turn >= 0) {
    if (state.turn != number(seat)) {
      return "it is not your turn";
    }
    state.turn = (state.turn + 1) % state.seats;
  }
  state.totals[index(seat)] += input.values[0] + state.bonus;
  return std::nullopt;
}

void step(State& state) {
  ++state.tick;
}

bool deal(State& state, const Dealer& dealer) {
  if (state.bonus != 0) {
    return false;
  }
  state.bonus = dealer.stream(1, 0).between(1, 2);
  return true;
}

void retire(State& /*state*/, Seat /*seat*/) {}

std::optional<Outcome> outcome(const State& state) {
  for (int seat = 0; seat < state.seats; ++seat) {
    if (state.totals[seat] >= state.goal) {
      return Outcome{seat_at(seat)};
    }
  }
  return number(state.tick) >= last_playing_tick ? std::optional(Outcome{}) : std::nullopt;
}

Tick quiet_until(const State& /*state*/) {
  return Tick{last_playing_tick};
}

std::uint64_t seat_hash(const State& state, Seat seat) {
  return hash_of(state.totals[index(seat)]);
}

Stats stats(const State& state, Seat seat) {
  return {{"score", state.totals[index(seat)]}};
}

Marks marks(const State& /*state*/) {
  return {};
}

std::optional<std::string_view> broken(const State& state) {
  if (state.seats < 1 || state.seats > max_seats) {
    return "the number of seats is out of range";
  }
  return std::nullopt;
}

// A real game uses its protobuf message here.
void encode(const State& state, std::string& view) {
  view.assign(reinterpret_cast<const char*>(&state), sizeof state);
}

void decode(std::string_view view, State& state) {
  if (view.size() != sizeof state) {
    throw BadInput("the view has the wrong size");
  }
  std::memcpy(&state, view.data(), sizeof state);
}

struct Choice {
  void think() { amount = Random(seed).between(1, 3); }

  std::uint64_t seed;
  int amount = 0;
};

class Adder final : public Bot {
 public:
  explicit Adder(const BotSetup& setup) : seat_(setup.seat), random_(setup.seed) {}

  std::unique_ptr<Thought> ponder(const World& world) override {
    const int turn = state_of<State>(world).turn;
    if (turn >= 0 && turn != number(seat_)) {
      return nullptr;
    }
    return std::make_unique<Thought>(Choice{random_.next()}, world.tick() + 10, world.tick() + 60);
  }
  void adopt(const World& /*world*/, const Thought* thought) override {
    amount_ = thought != nullptr ? thought->result<Choice>().amount : 1;
  }
  void act(const World& /*world*/, TickInputs& inputs) override {
    if (amount_ != 0) {
      inputs.push_back({wave, {amount_}});
      inputs.push_back({add, {std::exchange(amount_, 0)}});
    }
  }

 private:
  Seat seat_;
  Random random_;
  int amount_ = 0;
};

std::unique_ptr<Bot> make_adder(const Setup& /*setup*/, const BotSetup& bot) {
  return std::make_unique<Adder>(bot);
}

constexpr std::array settings{SettingSpec{"goal", "Goal", 1, 1000, 100}};
constexpr std::array inputs{
    InputSpec{add, "add", {{"amount", 1, 3}}},
    InputSpec{wave, "wave", {{"height", 0, 9}}, true},
    InputSpec{fail, "fail"},
};

constexpr Mode describe(std::string_view name, Pacing pacing, std::size_t input_kinds) {
  return {.name = name,
          .title = name,
          .min_seats = 2,
          .max_seats = max_seats,
          .pacing = pacing,
          .settings = settings,
          .inputs = std::span(inputs).first(input_kinds),
          .start = start_world<start>,
          .decode = decode_world<State>,
          .make_bot = make_adder};
}

constexpr std::array modes{describe("boards", Pacing::boards, 2),
                           describe("turns", Pacing::turns, 2),
                           describe("faulty", Pacing::boards, 3)};
constexpr Game description{.name = "tally", .title = "Tally", .modes = modes};
constexpr std::array games{&description};

}  // namespace

const Game& game() {
  return description;
}

Catalogue catalogue() {
  return games;
}

}  // namespace orbcade::testing::tally
