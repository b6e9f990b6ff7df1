#include "common/library/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::rules {
namespace {

// Callers cannot name BadInput.
auto with_public_errors(auto work) {
  try {
    return work();
  } catch (const BadInput& fault) {
    throw Error(fault.what());
  }
}

bool is_for_players(const InputSpec& spec) {
  return !spec.gesture &&
         (spec.kind == input_kind::resign || spec.kind >= input_kind::first_of_game);
}

Mode describe(const Game& game, const orbcade::Mode& mode) {
  Mode described{std::string(game.name), std::string(mode.name), mode.min_seats, mode.max_seats};
  for (const SettingSpec& spec : mode.settings) {
    described.settings.push_back({std::string(spec.key), spec.min, spec.max});
  }
  for (const std::span<const InputSpec> specs : {mode.inputs, common_inputs()}) {
    for (const InputSpec& spec : specs) {
      if (!is_for_players(spec)) {
        continue;
      }
      described.inputs.push_back({std::string(spec.name)});
      for (const ValueSpec& value : spec.values) {
        described.inputs.back().values.push_back({std::string(value.name), value.min, value.max});
      }
    }
  }
  return described;
}

replay::Replay empty_record(const Setup& setup) {
  replay::Replay record;
  replay::Header& header = record.header;
  header.setup = {.game = setup.game,
                  .mode = setup.mode,
                  .rules_version = setup.rules_version,
                  .seats = setup.seats,
                  .settings = {setup.settings.begin(), setup.settings.end()},
                  .level = setup.level,
                  .max_ticks = setup.max_ticks == 0 ? max_match_ticks : setup.max_ticks};
  complete_setup(catalogue(), header.setup);
  header.match = fmt::format("{}-{}-{}", header.setup.game, header.setup.mode, setup.seed);
  header.key = expand_seed(setup.seed);
  header.release = version();
  for (int seat = 0; seat < header.setup.seats; ++seat) {
    header.players.push_back({.name = fmt::format("Seat {}", seat)});
  }
  return record;
}

Seat checked_seat(const World& world, int seat) {
  if (seat < 0 || seat >= world.seats()) {
    throw Error(fmt::format("there is no seat {}: the match has {}", seat, world.seats()));
  }
  return seat_at(seat);
}

}  // namespace

struct Match::State {
  // Plays the record to its end.
  explicit State(replay::Replay so_far) : record(std::move(so_far)) {
    replay::Playback playback(catalogue(), record);
    playback.run_to(record.end);
    world = playback.world().clone();
    over = world->outcome().has_value();
  }
  State(const State& other) : record(other.record), world(other.world->clone()), over(other.over) {}
  State& operator=(const State&) = delete;

  replay::Replay record;  // its hashes and result are worked out on demand
  std::unique_ptr<World> world;
  // An outcome that the rules give in the middle of a tick counts once the tick is played.
  bool over = false;
};

struct Bot::State {
  BotDriver driver;
  const orbcade::Mode* mode;
  int seats;
};

std::string release() {
  return std::string(version());
}

std::vector<Mode> modes() {
  std::vector<Mode> all;
  for (const Game* game : catalogue()) {
    for (const orbcade::Mode& mode : game->modes) {
      all.push_back(describe(*game, mode));
    }
  }
  return all;
}

Match::Match(const Setup& setup)
    : state_(with_public_errors([&] { return std::make_unique<State>(empty_record(setup)); })) {}

Match Match::from_replay(std::string_view bytes, int tick) {
  return with_public_errors([&] {
    const replay::Replay whole = replay::decode(bytes);
    if (const std::string error = replay::verify(catalogue(), whole).error; !error.empty()) {
      throw Error(error);
    }
    if (tick < 0) {
      throw Error(fmt::format("there is no tick {}", tick));
    }
    replay::Replay part = Tick{tick} > whole.end ? whole : replay::cut_at(whole, Tick{tick});
    // What follows is not the match that a server rated.
    part.header.rated = false;
    return Match(std::make_unique<State>(std::move(part)));
  });
}

Match::Match(std::unique_ptr<State> state) : state_(std::move(state)) {}
Match::Match(const Match& other) : state_(std::make_unique<State>(*other.state_)) {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

Match& Match::operator=(const Match& other) {
  *this = Match(other);
  return *this;
}

std::optional<std::string> Match::apply(int seat, const Input& input) {
  World& world = *state_->world;
  const Seat who = checked_seat(world, seat);
  const InputSpec* spec = find_input(world.mode().inputs, input.kind);
  if (spec == nullptr || !is_for_players(*spec)) {
    return fmt::format("this mode has no input \"{:.40}\"", input.kind);
  }
  if (input.values.size() > spec->values.size()) {
    return fmt::format("{} takes at most {} values", spec->name, spec->values.size());
  }
  if (state_->record.inputs.size() + 1 >= replay::max_inputs) {
    return "the match has as many inputs as a replay can hold";
  }
  orbcade::Input taken{spec->kind};
  std::ranges::copy(input.values, taken.values.begin());
  if (const Refusal refusal = world.apply(who, taken)) {
    return std::string(*refusal);
  }
  state_->record.inputs.push_back({world.tick(), who, taken});
  state_->over = world.standing().stopped.has_value();
  return std::nullopt;
}

void Match::step() {
  if (state_->over) {
    return;
  }
  World& world = *state_->world;
  world.step();
  world.deal(Dealer(state_->record.header.key));
  state_->record.end = world.tick();
  state_->over = world.outcome().has_value();
}

std::string Match::game() const {
  return state_->record.header.setup.game;
}

std::string Match::mode() const {
  return state_->record.header.setup.mode;
}

int Match::rules_version() const {
  return state_->record.header.setup.rules_version;
}

int Match::tick() const {
  return number(state_->world->tick());
}

int Match::seats() const {
  return state_->world->seats();
}

std::optional<Result> Match::result() const {
  if (!state_->over) {
    return std::nullopt;
  }
  const Outcome outcome = state_->world->outcome().value();
  return Result{outcome.winner ? std::optional(number(*outcome.winner)) : std::nullopt,
                std::string(name(outcome.reason))};
}

std::map<std::string, std::int64_t> Match::figures(int seat) const {
  std::map<std::string, std::int64_t> figures;
  for (const Stat& stat : state_->world->stats(checked_seat(*state_->world, seat))) {
    figures.emplace(stat.name, stat.value);
  }
  return figures;
}

std::uint64_t Match::hash() const {
  return state_->world->hash();
}

std::string Match::view() const {
  std::string view;
  state_->world->encode(view);
  return view;
}

std::string Match::replay() const {
  return with_public_errors([this] {
    replay::Replay record = state_->record;
    replay::rehash(catalogue(), record, Reason::abandoned);
    return replay::encode(record);
  });
}

Bot::Bot(const Match& match, int seat, int level) {
  const World& world = *match.state_->world;
  const replay::Header& header = match.state_->record.header;
  const Seat who = checked_seat(world, seat);
  if (level < random_bot_level || level > max_bot_level) {
    throw Error(fmt::format("a bot's level is from 0 to {}, not {}", max_bot_level, level));
  }
  const BotSetup setup{who, level, bot_seed(Dealer(header.key), who)};
  state_ = std::make_unique<State>(State{
      {world.mode().make_bot(header.setup, setup), run_at_once}, &world.mode(), world.seats()});
}

Bot::Bot(Bot&& other) noexcept = default;
Bot& Bot::operator=(Bot&& other) noexcept = default;
Bot::~Bot() = default;

std::vector<Input> Bot::decide(const Match& match) {
  const World& world = *match.state_->world;
  if (&world.mode() != state_->mode || world.seats() != state_->seats) {
    throw Error("this bot was made for another match");
  }
  std::vector<Input> inputs;
  if (world.outcome()) {
    return inputs;
  }
  for (const orbcade::Input& input : state_->driver.play(world)) {
    const InputSpec* spec = find_input(world.mode().inputs, input.kind);
    if (spec != nullptr && is_for_players(*spec)) {
      inputs.push_back({std::string(spec->name),
                        {input.values.begin(), input.values.begin() + spec->values.size()}});
    }
  }
  return inputs;
}

}  // namespace orbcade::rules
