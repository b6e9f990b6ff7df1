#include "common/core/error.hpp"
#include "common/games/pool/rules/state.hpp"
#include "orbcade/v1/pool.pb.h"

namespace orbcade::pool {
namespace {

namespace pb = v1::pool;

constexpr BallSet every_ball = 0xffff;
constexpr std::uint8_t last_ball = ball_count - 1;
constexpr Seat last_seat{1};

void require_in_view(bool condition, const char* what) {
  if (!condition) {
    throw BadInput(std::string("the pool view has a bad ") + what);
  }
}

// A number or an enum of the view, as the type of its highest value.
template <class T>
T up_to(T highest, std::int64_t value, const char* what) {
  require_in_view(value >= 0 && value <= static_cast<std::int64_t>(highest), what);
  return static_cast<T>(value);
}

void write(const Table& table, pb::Table& out) {
  out.set_balls(table.balls);
  out.set_feet(table.version > 1 ? table.feet : 0);
  out.mutable_places()->Reserve(2 * count(table.balls));
  for (const int ball : Each(table.balls)) {
    out.add_places(table.at[ball].x);
    out.add_places(table.at[ball].y);
  }
}

std::uint8_t read_feet(std::uint32_t feet) {
  require_in_view(feet >= fewest_feet && feet <= most_feet, "size of table");
  return static_cast<std::uint8_t>(feet);
}

Table read(const pb::Table& in, std::uint8_t version) {
  const BallSet balls = up_to(every_ball, in.balls(), "set of balls");
  require_in_view(in.places_size() == 2 * count(balls), "number of places");
  Table table{.version = version};
  table.feet = version > 1 ? read_feet(in.feet()) : table.feet;
  int next = 0;
  for (const int ball : Each(balls)) {
    table.put(ball, {in.places(next), in.places(next + 1)});
    next += 2;
  }
  return table;
}

void write(const Player& player, pb::Player& out) {
  out.set_group(static_cast<pb::Group>(player.group));
  out.set_extended(player.extended);
  out.set_racks(player.racks);
  out.set_shots(player.shots);
  out.set_potted(player.potted);
  out.set_fouls(player.fouls);
  out.set_run_outs(player.run_outs);
  out.set_lapses(player.lapses);
  out.set_left(player.left);
}

Player read(const pb::Player& in) {
  return {.group = up_to(Group::stripes, in.group(), "group"),
          .extended = in.extended(),
          .racks = in.racks(),
          .shots = in.shots(),
          .potted = in.potted(),
          .fouls = in.fouls(),
          .run_outs = in.run_outs(),
          .lapses = in.lapses(),
          .left = in.left()};
}

void write(const Played& played, pb::Played& out) {
  out.set_seat(number(played.seat));
  out.set_start(number(played.start));
  write(played.before, *out.mutable_before());
  for (const std::int32_t value : stroke_input(played.stroke).values) {
    out.add_stroke(value);
  }
  out.set_first_hit(played.facts.first_hit);
  for (const Pot& pot : played.facts.pots) {
    out.add_pots(pot.ball);
    out.add_pots(pot.pocket);
  }
  out.set_railed(played.facts.railed);
  out.set_banked(played.facts.banked);
  out.set_kicked(played.facts.kicked);
  out.set_left_kitchen(played.facts.left_kitchen);
  out.set_off_table(played.facts.off_table);
}

Played read(const pb::Played& in, std::uint8_t version) {
  Input stroke;
  require_in_view(in.stroke_size() == std::ssize(stroke.values), "stroke");
  std::copy(in.stroke().begin(), in.stroke().end(), stroke.values.begin());
  Facts facts{.first_hit = up_to(last_ball, in.first_hit(), "first hit"),
              .railed = up_to(every_ball, in.railed(), "set of balls"),
              .banked = up_to(every_ball, in.banked(), "set of balls"),
              .kicked = in.kicked(),
              .left_kitchen = in.left_kitchen(),
              .off_table = up_to(every_ball, in.off_table(), "set of balls")};
  require_in_view(in.pots_size() % 2 == 0 && in.pots_size() <= 2 * ball_count, "list of pots");
  for (int next = 0; next < in.pots_size(); next += 2) {
    facts.pots.push_back({up_to(last_ball, in.pots(next), "potted ball"),
                          up_to<std::uint8_t>(pocket_count - 1, in.pots(next + 1), "pocket")});
  }
  return {up_to(last_seat, in.seat(), "striker"), Tick{in.start()}, read(in.before(), version),
          stroke_in(stroke), facts};
}

void write(const Report& report, pb::Report& out) {
  out.set_seat(number(report.seat));
  out.set_tick(number(report.tick));
  out.set_verdict(static_cast<pb::Verdict>(report.verdict));
  out.set_cause(static_cast<pb::Cause>(report.cause));
  out.set_took_group(report.took_group);
}

Report read(const pb::Report& in) {
  return {up_to(last_seat, in.seat(), "seat in its report"),
          Tick{up_to(max_match_ticks, in.tick(), "tick in its report")},
          up_to(Verdict::third_foul, in.verdict(), "verdict"),
          up_to(Cause::push_out, in.cause(), "cause"), in.took_group()};
}

void read_lists(const pb::View& in, State& state) {
  require_in_view(in.players_size() == 2, "number of players");
  state.players = {read(in.players(0)), read(in.players(1))};
  require_in_view(in.sunk_size() % 2 == 0 && in.sunk_size() < 2 * ball_count, "list of sunk balls");
  for (int next = 0; next < in.sunk_size(); next += 2) {
    state.sunk.push_back({up_to(last_ball, in.sunk(next), "sunk ball"),
                          up_to(last_seat, in.sunk(next + 1), "seat of a sunk ball")});
  }
  up_to(undo_depth, in.history_size(), "length of history");
  for (const pb::Layout& layout : in.history()) {
    state.history.push_back({read(layout.table(), state.table.version),
                             up_to<std::uint8_t>(drill_count, layout.drill(), "drill"),
                             layout.struck()});
  }
}

void write_since_version_2(const State& state, pb::View& out) {
  out.set_rules_version(state.version());
  out.set_feet(state.feet);
  out.set_racks_nine(state.racks_nine);
  out.set_may_push(state.may_push);
  for (const std::uint8_t fouls : state.fouls_in_a_row) {
    out.add_fouls_in_a_row(fouls);
  }
  out.set_hurrying(state.hurrying);
  out.set_deadline(number(state.deadline));
  if (state.doubles) {
    pb::Doubles& doubles = *out.mutable_doubles();
    for (const Seat seat : state.doubles->up) {
      doubles.add_up(number(seat));
    }
    doubles.set_reported(number(state.doubles->reported));
    doubles.set_gone(state.doubles->gone);
    doubles.mutable_left()->Add(state.doubles->left.begin(), state.doubles->left.end());
  }
}

Doubles read(const pb::Doubles& in) {
  constexpr Seat fourth{3};
  require_in_view(
      in.up_size() == 2 && in.up(0) % 2 == 0 && in.up(1) % 2 == 1 && in.left_size() == max_seats,
      "teams");
  Doubles doubles{{up_to(fourth, in.up(0), "striker"), up_to(fourth, in.up(1), "striker")},
                  up_to(fourth, in.reported(), "seat in its report"),
                  up_to<std::uint8_t>(0b1111, in.gone(), "set of seats")};
  std::ranges::copy(in.left(), doubles.left.begin());
  return doubles;
}

void read_since_version_2(const pb::View& in, State& state) {
  state.feet = read_feet(in.feet());
  state.racks_nine = in.racks_nine();
  state.may_push = in.may_push();
  require_in_view(in.fouls_in_a_row_size() == 2, "list of fouls");
  for (const int seat : {0, 1}) {
    state.fouls_in_a_row[seat] =
        up_to<std::uint8_t>(fouls_to_lose, in.fouls_in_a_row(seat), "count of fouls");
  }
  state.hurrying = up_to<std::uint8_t>(0b11, in.hurrying(), "set of seats");
  state.deadline = Tick{up_to(number(never), in.deadline(), "deadline")};
  if (in.has_doubles()) {
    state.doubles = read(in.doubles());
  }
}

}  // namespace

void encode(const State& state, std::string& view) {
  pb::View out;
  out.set_tick(number(state.tick));
  out.set_style(static_cast<pb::Style>(state.style));
  out.set_guide(static_cast<pb::Guide>(state.guide));
  out.set_race(state.race);
  out.set_clock_ticks(state.clock_ticks);
  out.set_phase(static_cast<pb::Phase>(state.phase));
  out.set_until(number(state.until));
  out.set_decision(state.decision);
  out.set_racks_dealt(state.racks_dealt);
  out.set_turn(number(state.turn));
  out.set_breaker(number(state.breaker));
  out.set_hand(static_cast<pb::Hand>(state.hand));
  out.set_breaking(state.breaking);
  out.set_one_visit(state.one_visit);
  out.set_dry_shots(state.dry_shots);
  write(state.table, *out.mutable_table());
  for (const Player& player : state.players) {
    write(player, *out.add_players());
  }
  for (const Sunk& sunk : state.sunk) {
    out.add_sunk(sunk.ball);
    out.add_sunk(number(sunk.seat));
  }
  if (state.played) {
    write(*state.played, *out.mutable_played());
  }
  if (state.report) {
    write(*state.report, *out.mutable_report());
  }
  out.set_drill(state.drill);
  out.set_drills_passed(state.drills_passed);
  for (const Layout& layout : state.history) {
    pb::Layout& saved = *out.add_history();
    write(layout.table, *saved.mutable_table());
    saved.set_drill(layout.drill);
    saved.set_struck(layout.struck);
  }
  if (state.version() > 1) {
    write_since_version_2(state, out);
  }
  out.SerializeToString(&view);
}

void decode(std::string_view view, State& state) {
  pb::View in;
  require_in_view(in.ParseFromArray(view.data(), static_cast<int>(view.size())), "encoding");
  state.tick = Tick{in.tick()};
  state.style = up_to(Style::clearance, in.style(), "style");
  state.guide = up_to(Guide::none, in.guide(), "guide");
  state.race = in.race();
  state.clock_ticks = in.clock_ticks();
  state.phase = up_to(Phase::over, in.phase(), "phase");
  state.until = Tick{in.until()};
  state.decision = in.decision();
  state.racks_dealt = in.racks_dealt();
  state.turn = up_to(last_seat, in.turn(), "turn");
  state.breaker = up_to(last_seat, in.breaker(), "breaker");
  state.hand = up_to(Hand::anywhere, in.hand(), "ball in hand");
  state.breaking = in.breaking();
  state.one_visit = in.one_visit();
  state.dry_shots = in.dry_shots();
  const auto version =
      up_to<std::uint8_t>(newest_rules, std::max(1, in.rules_version()), "version");
  if (version > 1) {
    read_since_version_2(in, state);
  }
  state.table = read(in.table(), version);
  if (in.has_played()) {
    state.played = read(in.played(), version);
  }
  if (in.has_report()) {
    state.report = read(in.report());
  }
  state.drill = up_to<std::uint8_t>(drill_count, in.drill(), "drill");
  state.drills_passed = up_to(every_ball, in.drills_passed(), "set of drills");
  read_lists(in, state);
}

}  // namespace orbcade::pool
