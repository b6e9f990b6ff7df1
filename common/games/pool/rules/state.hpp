// A match, a clearance or a practice session at one tick; and the rules that move it on.
#pragma once

#include <string>

#include "common/core/dealer.hpp"
#include "common/games/pool/rules/inputs.hpp"
#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::pool {

inline constexpr std::array clock_seconds{20, 30, 45, 60, 120};
inline constexpr int extension_ticks = 30 * ticks_per_second;
inline constexpr int max_race = 9;
inline constexpr int lapses_to_forfeit = 3;
inline constexpr int dry_shots_to_stalemate = 30;
inline constexpr std::size_t undo_depth = 12;
// After the last ball stops, so that a late drop is seen before the verdict.
inline constexpr int settling_ticks = 15;
// How much faster the balls roll when both players are in a hurry.
inline constexpr int hurried_pace = 4;
inline constexpr int clearance_ticks = 4 * 60 * ticks_per_second;
inline constexpr int foul_cost_ticks = 10 * ticks_per_second;
inline constexpr int points_a_ball = 100;
inline constexpr int points_a_second = 10;

enum class Phase : std::uint8_t {
  racking,   // waiting for the dealer
  aiming,    // until the shot clock runs out
  rolling,   // until the balls rest
  choosing,  // among the options after an irregular break or a push-out
  pausing,   // after a rack or a drill, so that the result can be seen
  over,
};

// Where the cue ball may be put.
enum class Hand : std::uint8_t { none, kitchen, anywhere };
// How much of the aim line the room allows.
enum class Guide : std::uint8_t { full, shortened, none };

struct Player {
  Group group = Group::open;
  bool extended = false;  // in this rack
  std::int32_t racks = 0;
  std::int32_t shots = 0;
  std::int32_t potted = 0;
  std::int32_t fouls = 0;
  std::int32_t run_outs = 0;  // racks won from their own break in one visit
  std::int32_t lapses = 0;    // times in a row that the clock ran out
  std::uint64_t left = 0;     // the hash of the table as their last stroke left it

  void fields(auto& visit) const {
    visit("group", group);
    visit("extended", extended);
    visit("racks", racks);
    visit("shots", shots);
    visit("potted", potted);
    visit("fouls", fouls);
    visit("run_outs", run_outs);
    visit("lapses", lapses);
    visit("left", left);
  }
};

// The latest stroke. Simulating it again from `before` gives every ball's path.
struct Played {
  Seat seat{};
  Tick start{};
  Table before;
  Stroke stroke;
  Facts facts;

  void fields(auto& visit) const {
    visit("seat", seat);
    visit("start", start);
    visit("before", before);
    visit("stroke", stroke);
    visit("facts", facts);
  }
};

// The latest verdict.
struct Report {
  Seat seat{};
  Tick tick{};
  Verdict verdict = Verdict::next_player;
  Cause cause = Cause::none;
  bool took_group = false;

  void fields(auto& visit) const {
    visit("seat", seat);
    visit("tick", tick);
    visit("verdict", verdict);
    visit("cause", cause);
    visit("took_group", took_group);
  }
};

// An object ball that is down or off the table, and who sent it there.
struct Sunk {
  std::uint8_t ball = 0;
  Seat seat{};

  void fields(auto& visit) const {
    visit("ball", ball);
    visit("seat", seat);
  }
};

// What undo goes back to.
struct Layout {
  Table table;
  std::uint8_t drill = 0;
  bool struck = false;  // it was left by a stroke, not by moving a ball

  void fields(auto& visit) const {
    visit("table", table);
    visit("drill", drill);
    visit("struck", struck);
  }
};

// In doubles, every other Seat of the state stands for a team, whose partners shoot in turn.
struct Doubles {
  std::array<Seat, 2> up{Seat{0}, Seat{1}};     // of each team, who takes its next shot
  Seat reported{};                              // whom the latest verdict is about
  std::uint8_t gone = 0;                        // a bit for each seat that has left
  std::array<std::uint64_t, max_seats> left{};  // as Player::left

  void fields(auto& visit) const {
    visit("up", up);
    visit("reported", reported);
    visit("gone", gone);
    visit("left", left);
  }
};

struct State {
  Tick tick{};
  Style style = Style::casual;
  Guide guide = Guide::full;
  std::int32_t race = 1;
  std::int32_t clock_ticks = 0;

  Phase phase = Phase::racking;
  Tick until = never;  // when the phase ends by itself
  // Counts the times that someone has had to decide, so that a plan can be known to be stale.
  std::int32_t decision = 0;
  std::int32_t racks_dealt = 0;
  Seat turn{};
  Seat breaker{};  // whose rack it is, as the breaks alternate
  Hand hand = Hand::none;
  bool breaking = false;
  bool one_visit = false;      // nobody but the player who broke has been to the table
  std::int32_t dry_shots = 0;  // in a row with nothing potted
  Table table;                 // while the balls roll, where they will rest
  std::array<Player, 2> players;
  FixedList<Sunk, ball_count - 1> sunk;
  std::optional<Played> played;
  std::optional<Report> report;

  std::uint8_t drill = 0;           // from 1; 0 is the free table
  std::uint16_t drills_passed = 0;  // bit 0 is drill 1
  FixedList<Layout, undo_depth> history;

  std::uint8_t feet = most_feet;  // of the table to rack on; the drills have their own
  bool racks_nine = false;
  bool may_push = false;
  std::array<std::uint8_t, 2> fouls_in_a_row{};  // in 9-ball
  std::uint8_t hurrying = 0;                     // a bit for each seat, until the turn passes
  Tick deadline = never;                         // of a clearance
  std::optional<Doubles> doubles;

  // The seat that shoots next for that side, and the one that is at the table.
  Seat striker_of(Seat side) const { return doubles ? doubles->up[index(side)] : side; }
  Seat striker() const { return striker_of(turn); }
  int version() const { return table.version; }
  bool hurried() const { return hurrying == 0b11; }

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("style", style);
    visit("guide", guide);
    visit("race", race);
    visit("clock_ticks", clock_ticks);
    visit("phase", phase);
    visit("until", until);
    visit("decision", decision);
    visit("racks_dealt", racks_dealt);
    visit("turn", turn);
    visit("breaker", breaker);
    visit("hand", hand);
    visit("breaking", breaking);
    visit("one_visit", one_visit);
    visit("dry_shots", dry_shots);
    visit("table", table);
    visit("players", players);
    visit("sunk", sunk);
    visit("played", played);
    visit("report", report);
    visit("drill", drill);
    visit("drills_passed", drills_passed);
    visit("history", history);
    if (version() > 1) {
      visit("feet", feet);
      visit("racks_nine", racks_nine);
      visit("may_push", may_push);
      visit("fouls_in_a_row", fouls_in_a_row);
      visit("hurrying", hurrying);
      visit("deadline", deadline);
    }
    if (doubles) {
      visit("doubles", *doubles);
    }
  }
};

std::string_view name(Phase phase);

constexpr Seat opponent(Seat seat) {
  return seat_at(1 - number(seat));
}

// For the player at the table; while the balls roll, as it was before the stroke.
Situation situation_of(const State& state);
// What may be chosen in Phase::choosing. The first is taken if the clock runs out.
FixedList<Option, 4> options(const State& state);
// Why the player at the table could not put a ball there, or announce that.
Refusal check_place(const State& state, int ball, Vec2 place);
Refusal check_call(const Situation& situation, const Call& call);

// The rest is the contract of common/sim/rules.hpp.
State start(const Setup& setup);
Refusal apply(State& state, Seat seat, const Input& input);
void step(State& state);
bool deal(State& state, const Dealer& dealer);
void retire(State& state, Seat seat);
std::optional<Outcome> outcome(const State& state);
Tick quiet_until(const State& state);
std::uint64_t seat_hash(const State& state, Seat seat);
Stats stats(const State& state, Seat seat);
Marks marks(const State& state);
std::optional<std::string_view> broken(const State& state);
void encode(const State& state, std::string& view);
void decode(std::string_view view, State& state);

}  // namespace orbcade::pool
