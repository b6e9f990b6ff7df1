// The description of a game and its modes. Lobby, match, replay and tools know games only by this.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "common/sim/bot.hpp"
#include "common/sim/setup.hpp"
#include "common/sim/world.hpp"

namespace orbcade {

// How a mode keeps its players in step.
enum class Pacing : std::uint8_t {
  // Each seat has a board that only its own inputs, and events at least Setup::delay old, can
  // change. The server waits for every seat to confirm a tick, and prediction is exact.
  boards,
  // Seats act in turn on one table. The server follows its own clock and sleeps in between.
  turns,
  // Seats act at any time on one field, and the rules hold each action back for a short while so
  // that everyone has heard of it before it counts. The server follows its own clock.
  field,
};

struct Mode {
  std::string_view name;
  std::string_view title;
  std::string_view blurb;
  int min_seats = 1;
  int max_seats = 1;
  Pacing pacing = Pacing::boards;
  std::span<const SettingSpec> settings;
  std::span<const InputSpec> inputs;
  int since = 1;             // the first version of the rules that has it
  bool rated_apart = false;  // it has a rating of its own, beside the game's
  bool teams = false;        // of two, in four seats: see team_of()

  // rules.hpp makes the first two. Both throw BadInput: for a bad level, for a malformed view.
  std::unique_ptr<World> (*start)(const Mode&, const Setup&, const Dealer&) = nullptr;
  std::unique_ptr<World> (*decode)(const Mode&, const Setup&, const Standing&,
                                   std::string_view view) = nullptr;
  std::unique_ptr<Bot> (*make_bot)(const Setup&, const BotSetup&) = nullptr;
};

// One line of `orbcade-cli sim`, parsed. compute() may be called many times, to time it.
class SimQuestion {
 public:
  virtual ~SimQuestion() = default;

  virtual void compute() = 0;
  virtual void answer(nlohmann::ordered_json& line) const = 0;
};

struct Game {
  std::string_view name;
  std::string_view title;
  std::string_view blurb;
  int rules_version = 1;        // the newest; every earlier one still plays
  std::span<const Mode> modes;  // the default first
  // Throws BadInput, naming the field. Null for a game with no `sim`.
  std::unique_ptr<SimQuestion> (*parse_question)(const nlohmann::ordered_json& line) = nullptr;
};

using Catalogue = std::span<const Game* const>;

// These throw BadInput, listing what there is.
const Game& find_game(Catalogue games, std::string_view name);
const Mode& find_mode(const Game& game, std::string_view name);

// Fills in the defaults of a setup and checks it, or throws BadInput. Returns its mode.
const Mode& complete_setup(Catalogue games, Setup& setup);

// What players have ratings in: a game, named "GAME", or a mode that is rated apart, "GAME:MODE".
struct Ladder {
  std::string name;
  std::string_view title;
  const Game* game = nullptr;
};

std::vector<Ladder> ladders(Catalogue games);
// These throw BadInput.
Ladder find_ladder(Catalogue games, std::string_view name);
std::string ladder_name(Catalogue games, std::string_view game, std::string_view mode);

bool is_gesture(const Mode& mode, const Input& input);

}  // namespace orbcade
