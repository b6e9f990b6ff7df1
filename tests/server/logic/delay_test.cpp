// How a match fits its delay to its players' lines.
#include "common/games/ripple/rules/rules.hpp"
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {
namespace {

int delay_of(SimulatedClient& client) {
  return client.match().confirmed().fitted_delay(client.seat())->ticks;
}

// Holds up one packet after another to the server, as TCP does when it must send one again.
int hold_up(Simulation& world, SimulatedClient& client, Duration extra, int count) {
  Instant next_hold = world.now();
  int holds = 0;
  world.run_until([&] {
    if (!client.line->to_server.empty() && world.now() >= next_hold && holds < count) {
      Line::Packet& lost = client.line->to_server.back();
      lost.due += extra;
      next_hold = lost.due + 600ms;
      ++holds;
    }
    return (holds == count && world.now() >= next_hold) || client.has_result();
  });
  return holds;
}

TEST_CASE_METHOD(RealGames, "a line that loses packets gets the delay that a double loss needs") {
  const auto [game, double_loss, longest] = GENERATE(table<std::string, Duration, int>(
      {{"blobs", 640ms, 60}, {"bubbles", 640ms, 60}, {"ripple", 200ms, 36}}));
  CAPTURE(game);
  world.one_way = 75ms;
  world.run_for(10s);
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, game);
  world.run_for(1s);
  for (int lost = 0; delay_of(ann) < longest; ++lost) {
    REQUIRE(lost < 8);
    hold_up(world, ann, 300ms, 1);
    world.run_for(900ms);
    REQUIRE((lost > 0 || delay_of(ann) < longest));
  }
  const int corrections = ann.match().corrections() + bob.match().corrections();
  CHECK((corrections == 0 || game == "ripple"));

  CHECK(hold_up(world, ann, double_loss, 20) >= 10);
  CHECK(ann.match().corrections() + bob.match().corrections() == corrections);
  CHECK(bob.match().stalled() == 0s);
  ann.match().resign();
  finish();
  const replay::Replay played = world.replay_of(ann.match().info().id);
  CHECK(replay::verify(games, played).error.empty());
}

TEST_CASE_METHOD(RealGames, "a poor line is remembered for the next match, and then forgotten") {
  world.pair(ann, bob, "blobs");
  hold_up(world, ann, 300ms, 2);
  for (const auto& [wait, delay] : {std::pair{1s, 60}, {100s, 46}}) {
    ann.match().resign();
    finish();
    ann.session.leave_room();
    bob.session.leave_room();
    world.run_for(wait);
    world.pair(ann, bob, "blobs");
    CHECK(ann.match().info().setup.delay == delay);
    CHECK(ann.match().info().rated);
  }
}

TEST_CASE_METHOD(RealGames, "a long round trip raises the delay by as much as it needs") {
  world.one_way = 270ms;
  world.run_for(10s);
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, "blobs");
  world.run_for(20s);
  CHECK(delay_of(ann) > 50);
  CHECK(delay_of(ann) < 56);
  CHECK(ann.match().corrections() + bob.match().corrections() == 0);
}

TEST_CASE_METHOD(RealGames, "against a bot the delay stays, however poor the line") {
  ann.session.play_bots({.game = "blobs"}, {1});
  world.run_for(4s);
  hold_up(world, ann, 500ms, 4);
  CHECK(delay_of(ann) == 46);
}

TEST_CASE_METHOD(RealGames, "snapshots that are withheld for a whole delay correct nothing") {
  ann.let_bot_play(3);
  bob.let_bot_play(3, 2);
  world.pair(ann, bob, GENERATE("blobs", "bubbles"));
  int stalls_seen = 0;
  for (int round = 0; round < 40 && !ann.has_result(); ++round) {
    world.run_until([&] { return !ann.line->to_client.empty() || ann.has_result(); });
    if (!ann.has_result()) {
      ann.line->to_client.back().due += from_seconds(delay_of(ann) / 60.0);
    }
    world.run_for(1700ms);
    stalls_seen = ann.match().stalls();
  }
  CHECK(stalls_seen >= 10);
  CHECK(ann.match().corrections() + bob.match().corrections() == 0);
}

TEST_CASE_METHOD(RealGames, "a click waits under 150 ms on a LAN, and longer on a longer line") {
  const auto [one_way, least, most] =
      GENERATE(table<Duration, int, int>({{1ms, 7, 8}, {75ms, 17, 21}}));
  world.one_way = one_way;
  world.run_for(10s);
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, "ripple");
  const auto state = [&] { return state_of<ripple::State>(ann.match().predicted()); };
  world.run_until([&] { return state().phase == ripple::Phase::playing; });
  CHECK(delay_of(ann) >= least);
  CHECK(delay_of(ann) <= most);
  CHECK(delay_of(bob) == delay_of(ann));
  finish();
  CHECK(ann.match().corrections() + bob.match().corrections() == 0);
}

TEST_CASE_METHOD(RealGames, "a click cannot be dated back by as much as its delay") {
  world.pair(ann, bob, "ripple");
  const auto state = [&] { return state_of<ripple::State>(bob.match().predicted()); };
  world.run_until(
      [&] { return state().phase == ripple::Phase::playing && phase_age(state()) > 90; });
  ann.tamper = [](Request& request) {
    if (request.inputs().inputs_size() > 0) {
      v1::Input& click = *request.mutable_inputs()->mutable_inputs(0);
      click.set_tick(click.tick() - 60);
    }
  };
  REQUIRE_FALSE(ann.match().send(ann.seat(), ripple::click_at({1000, 1000})));
  const Tick server_now = state().tick - 4;
  world.run_for(1s);
  CHECK(state().seats[index(ann.seat())].click.value().born > server_now);
}

TEST_CASE_METHOD(RealGames, "alone against bots, a click lands at once and is never corrected") {
  ann.let_bot_play(2);
  ann.session.play_bots({.game = "ripple"}, {3, 5});
  world.run_until([&] { return ann.has_result(); });
  CHECK(delay_of(ann) == 0);
  CHECK(ann.match().corrections() == 0);
}

}  // namespace
}  // namespace orbcade::testing
