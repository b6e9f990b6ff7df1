#include "common/core/error.hpp"
#include "common/core/fields.hpp"
#include "common/games/pool/rules/position.hpp"
#include "common/games/pool/rules/turns.hpp"

namespace orbcade::pool {
namespace {

constexpr std::uint32_t rack_purpose = 1;
constexpr std::uint32_t toss_purpose = 2;

Refusal play_stroke(State& state, Stroke stroke) {
  if (!is_playable(stroke)) {
    return "the tip is too far from the centre of the ball";
  }
  const Situation situation = situation_of(state);
  if (const Refusal refusal = check_call(situation, stroke.call)) {
    return refusal;
  }
  if (!situation.needs_call()) {
    stroke.call = {.safety = situation.may_push && stroke.call.safety};
  }
  if (state.style == Style::practice) {
    remember_layout(state, true);
  }
  const Shot shot = simulate(state.table, cue_of(stroke));
  state.played = {state.turn, state.tick, state.table, stroke, shot.facts};
  state.table = shot.rest;
  Player& player = state.players[index(state.turn)];
  ++player.shots;
  player.lapses = 0;
  player.left = hash_of(shot.rest);
  if (state.doubles) {
    state.doubles->left[index(state.striker())] = player.left;
  }
  const int ticks = static_cast<int>(shot.rolling_seconds * ticks_per_second) + settling_ticks;
  enter(state, Phase::rolling, state.tick + ticks / (state.hurried() ? hurried_pace : 1));
  return std::nullopt;
}

// It takes both players, so nobody is rushed by an opponent.
Refusal hurry(State& state, Seat seat) {
  if (has(state.hurrying, number(seat))) {
    return "you have asked to hurry already";
  }
  state.hurrying |= only(number(seat));
  if (state.hurried() && state.phase == Phase::rolling) {
    state.until = state.tick + (state.until - state.tick + hurried_pace - 1) / hurried_pace;
  }
  return std::nullopt;
}

Refusal extend_clock(State& state) {
  Player& player = state.players[index(state.turn)];
  if (player.extended) {
    return "you have had your extension in this rack";
  }
  player.extended = true;
  state.until = state.until + extension_ticks;
  return std::nullopt;
}

Refusal choose_option(State& state, Option option) {
  const auto offered = options(state);
  if (std::find(offered.begin(), offered.end(), option) == offered.end()) {
    return "that choice is not on offer";
  }
  take_option(state, option);
  return std::nullopt;
}

Refusal place_cue_ball(State& state, const Input& input) {
  if (const Refusal refusal = check_place(state, input.values[0], place_in(input))) {
    return refusal;
  }
  state.table.put(cue_ball, place_in(input));
  return std::nullopt;
}

}  // namespace

std::string_view name(Phase phase) {
  constexpr std::array names{"racking", "aiming", "rolling", "choosing", "pausing", "over"};
  return names.at(static_cast<std::size_t>(phase));
}

Situation situation_of(const State& state) {
  const Table& table = state.phase == Phase::rolling ? state.played->before : state.table;
  return {.style = state.style,
          .group = state.players[index(state.turn)].group,
          .balls = table.balls,
          .breaking = state.breaking,
          .from_kitchen = state.hand == Hand::kitchen,
          .may_push = state.may_push,
          .fouls = state.fouls_in_a_row[index(state.turn)]};
}

Refusal check_place(const State& state, int ball, Vec2 place) {
  if (state.style != Style::practice && ball != cue_ball) {
    return "only the cue ball may be moved";
  }
  if (state.hand == Hand::none) {
    return "you do not have ball in hand";
  }
  if (!state.table.bed().holds(place, 0)) {
    return "the ball must be on the cloth";
  }
  if (state.hand == Hand::kitchen && place.x > state.table.bed().head_string()) {
    return "the cue ball must be behind the head string";
  }
  if (ball_in_the_way(state.table, ball, place, 0)) {
    return "another ball is in the way";
  }
  return std::nullopt;
}

Refusal check_call(const Situation& situation, const Call& call) {
  if (situation.style == Style::nine_ball && call.safety && !situation.may_push) {
    return "only the shot after a legal break may be a push-out";
  }
  if (!situation.needs_call() || call.safety) {
    return std::nullopt;
  }
  if (call.ball == cue_ball) {
    return "call a ball and a pocket first, or call a safety";
  }
  if (!has(targets(situation), call.ball)) {
    return "the called ball is not one of your targets";
  }
  return std::nullopt;
}

State start(const Setup& setup) {
  State state;
  state.table.version = static_cast<std::uint8_t>(setup.rules_version);
  for (const Style style :
       {Style::tournament, Style::practice, Style::nine_ball, Style::clearance}) {
    state.style = setup.mode == name(style) ? style : state.style;
  }
  state.racks_nine = state.style == Style::nine_ball;
  if (setup.mode == "doubles") {
    state.doubles.emplace();
  }
  const bool has_position = state.version() > 1 && !setup.level.empty();
  if (has_position && state.style != Style::practice) {
    throw BadInput("of pool's modes, only practice takes a level: a position");
  }
  if (state.version() > 1) {
    state.feet = state.table.feet = static_cast<std::uint8_t>(setup.setting("table"));
  }
  if (has_position) {
    set_up_position(state, parse_position(setup.level));
  } else if (state.style == Style::practice) {
    set_up_drill(state, setup.setting("drill"));
  } else if (state.style == Style::clearance) {
    state.deadline = Tick{clearance_ticks};
  } else {
    state.guide = static_cast<Guide>(setup.setting("guide"));
    state.race = setup.setting("racks");
    state.clock_ticks = clock_seconds.at(setup.setting("clock")) * ticks_per_second;
  }
  return state;
}

Refusal apply(State& state, Seat seat, const Input& input) {
  if (state.version() == 1 && input.kind >= action::hurry) {
    return "this mode has no such input";
  }
  if (input.kind == action::hurry) {
    return hurry(state, team_of(seat));
  }
  if (state.style == Style::practice && input.kind != action::stroke) {
    return arrange(state, input);
  }
  if (state.phase != Phase::aiming && state.phase != Phase::choosing) {
    return state.phase == Phase::rolling ? "wait for the balls to stop"
                                         : "wait for the balls to be set up";
  }
  if (seat != state.striker()) {
    return "it is not your turn";
  }
  if (input.kind == action::choose) {
    return choose_option(state, static_cast<Option>(input.values[0]));
  }
  if (state.phase == Phase::choosing) {
    return "first choose how play goes on";
  }
  switch (input.kind) {
    case action::stroke:
      return play_stroke(state, stroke_in(input));
    case action::place:
      return place_cue_ball(state, input);
    default:
      return extend_clock(state);
  }
}

void step(State& state) {
  ++state.tick;
  if (state.tick < state.until) {
    return;
  }
  if (state.style == Style::clearance) {
    state.phase == Phase::rolling ? settle_clearance_shot(state) : enter(state, Phase::over);
    return;
  }
  const bool practice = state.style == Style::practice;
  switch (state.phase) {
    case Phase::aiming:
    case Phase::choosing:
      run_out_of_time(state);
      break;
    case Phase::rolling:
      practice ? settle_practice_shot(state) : settle_match_shot(state);
      break;
    case Phase::pausing:
      practice ? go_on_from_drill(state) : start_next_rack(state);
      break;
    case Phase::racking:
    case Phase::over:
      break;
  }
}

bool deal(State& state, const Dealer& dealer) {
  if (state.phase != Phase::racking) {
    return false;
  }
  const bool practice = state.style == Style::practice;
  if (state.racks_dealt == 0 && !is_solo(state.style)) {
    state.breaker = seat_at(dealer.stream(toss_purpose, 0).below(2));
    state.turn = state.breaker;
  }
  Random random(dealer.stream(rack_purpose, state.racks_dealt++).next());
  state.table.feet = state.feet;
  state.table =
      state.racks_nine ? racked_for_nine(random, state.table) : racked(random, state.table);
  state.may_push = false;
  state.fouls_in_a_row = {};
  state.sunk.clear();
  for (Player& player : state.players) {
    player.group = Group::open;
  }
  state.dry_shots = 0;
  state.breaking = true;
  state.hand = practice ? Hand::anywhere : Hand::kitchen;
  ask(state, state.turn);
  return true;
}

// Only in doubles, where the partner plays on alone. Of two players, one's leaving ends the match.
void retire(State& state, Seat seat) {
  Doubles& doubles = state.doubles.value();
  doubles.gone |= only(number(seat));
  const bool was_deciding = state.striker() == seat && state.phase == Phase::aiming;
  doubles.up[index(team_of(seat))] = partner_of(seat);
  if (was_deciding) {
    ask(state, state.turn);
  }
}

std::optional<Outcome> outcome(const State& state) {
  if (state.phase != Phase::over) {
    return std::nullopt;
  }
  if (state.style == Style::clearance) {
    return state.players[0].racks > 0 ? Outcome{Seat{0}} : Outcome{};
  }
  if (state.players[index(state.turn)].lapses >= lapses_to_forfeit) {
    return Outcome{opponent(state.turn), Reason::timeout};
  }
  return Outcome{seat_at(state.players[1].racks >= state.race ? 1 : 0)};
}

Tick quiet_until(const State& state) {
  return state.phase == Phase::racking ? state.tick : state.until;
}

std::uint64_t seat_hash(const State& state, Seat seat) {
  const Player& player = state.players[index(team_of(seat))];
  return state.doubles ? state.doubles->left[index(seat)] : hash_of(player.shots, player.left);
}

Stats stats(const State& state, Seat seat) {
  const Player& player = state.players[index(team_of(seat))];
  const std::int64_t score = state.style == Style::practice    ? std::popcount(state.drills_passed)
                             : state.style == Style::clearance ? clearance_score(state)
                                                               : player.racks;
  Stats figures{{"score", score},
                {"shots", player.shots},
                {"potted", player.potted},
                {"fouls", player.fouls}};
  if (!is_solo(state.style)) {
    figures.push_back({"run_outs", player.run_outs});
  }
  return figures;
}

Marks marks(const State& state) {
  Marks found;
  if (state.played && state.played->start + 1 == state.tick) {
    found.push_back({state.striker_of(state.played->seat), "shot",
                     count(state.played->facts.potted() & object_balls)});
  }
  if (state.report && state.report->tick == state.tick) {
    const Report& report = *state.report;
    if (is_foul(report.verdict)) {
      found.push_back({state.doubles ? state.doubles->reported : report.seat, "foul", 1});
    }
    if (report.verdict == Verdict::win || loses_rack(report.verdict)) {
      found.push_back(
          {report.verdict == Verdict::win ? report.seat : opponent(report.seat), "round", 1});
    }
  }
  return found;
}

}  // namespace orbcade::pool
