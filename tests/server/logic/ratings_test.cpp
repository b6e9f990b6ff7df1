// Ratings are earned.
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {
namespace {

struct Rivals : RealGames {
  // Both have really played when this returns.
  void play_a_while(std::string_view game) {
    ann.let_bot_play(3);
    bob.let_bot_play(3, 2);
    world.pair(ann, bob, game);
    world.run_for(game == "pool" ? 60s : 10s);
    REQUIRE(ann.is_playing());
  }
  const v1::MatchEnd& end() const { return ann.last(Body::kMatchEnd).match_end(); }
  bool is_rated(const SimulatedClient& client) { return rating_of(client).deviation() != 0; }
};

TEST_CASE_METHOD(
    Rivals, "a match goes on after an outage of any length, and is rated if it is played out") {
  play_a_while("blobs");
  const std::string match = ann.match().info().id;
  world.crash();
  world.run_for(GENERATE(70s, 600s));
  world.start();
  world.run_until([&] { return ann.is_playing() && bob.is_playing(); }, 10s);
  CHECK(ann.match().info().id == match);
  world.run_for(8s);
  bob.match().resign();
  finish();
  CHECK(end().ratings_size() == 2);
}

TEST_CASE_METHOD(Rivals, "a player who does not come back after an outage loses no rating") {
  play_a_while(GENERATE("blobs", "pool", "ripple", "bubbles"));
  const bool is_frozen = GENERATE(false, true);
  is_frozen ? void(world.nodes[0]->frozen = true) : world.crash();
  world.run_for(70s);
  bob.frozen = true;
  is_frozen ? void(world.nodes[0]->frozen = false) : world.start();
  world.run_until([&] { return ann.has_result(); }, 3min);
  CHECK(end().voided().cause() == v1::Voided::CAUSE_OUTAGE);
  CHECK_FALSE((is_rated(ann) || is_rated(bob)));
  CHECK_FALSE(world.replay_of(end().match()).header.rated);
}

TEST_CASE_METHOD(Rivals, "pulling one's own cable saves no rating") {
  play_a_while("blobs");
  bob.unplugged = true;
  world.cut(bob);
  world.run_until([&] { return ann.has_result(); }, 3min);
  CHECK(rating_of(bob).losses() == 1);
}

TEST_CASE_METHOD(Rivals, "a match that one player never played is void") {
  const bool resigns = GENERATE(false, true);
  ann.let_bot_play(2);
  world.pair(ann, bob, GENERATE("blobs", "bubbles", "ripple", "pool"));
  if (resigns) {
    bob.match().resign();
  }
  finish();
  CHECK(end().voided().cause() == v1::Voided::CAUSE_UNPLAYED);
  REQUIRE(end().voided().aborted_by_size() == 1);
  CHECK(seat_at(end().voided().aborted_by(0)) == bob.seat());
  CHECK_FALSE(is_rated(ann));
}

TEST_CASE_METHOD(Rivals, "a rack that is run out from the break counts, though one only watched") {
  const bool resigns = GENERATE(false, true);
  // A rack that this bot does run out.
  world.context().options.seed = 2;
  world.pair(ann, bob, "pool");
  SimulatedClient& breaker = ann.seat() == Seat{0} ? ann : bob;
  SimulatedClient& watcher = ann.seat() == Seat{0} ? bob : ann;
  breaker.let_bot_play(5);
  if (resigns) {
    world.run_for(35s);
    watcher.match().resign();
  }
  CHECK(finish().outcome == Outcome{breaker.seat(), resigns ? Reason::resigned : Reason::played});
  CHECK(rating_of(breaker).wins() == 1);
}

TEST_CASE_METHOD(Rivals,
                 "each further abort waits longer in the queue, and its opponent does not") {
  std::vector<std::uint32_t> holds;
  for (int aborts = 0; aborts < 4; ++aborts) {
    bob.session.quick_match("blobs");
    world.run_for(200ms);
    holds.push_back(bob.session.queue().held_seconds());
    ann.session.quick_match("blobs");
    world.run_for(200ms);
    CHECK(ann.session.queue().held_seconds() == 0);
    CHECK(ann.session.queue().games().empty() == (holds.back() == 0));
    world.run_until([&] { return ann.is_playing() && bob.is_playing(); }, 1min);
    bob.match().resign();
    finish();
  }
  CHECK((holds[0] == 0 && holds[1] == 0));
  CHECK((holds[2] > 5 && holds[2] <= 10));
  CHECK((holds[3] > 15 && holds[3] <= 20));
}

TEST_CASE_METHOD(Rivals, "a room is rated only on the word of each of its players") {
  open_room({.game = "blobs"});
  start_in_room();
  CHECK_FALSE(ann.match().info().rated);
  bob.match().resign();
  finish();
  CHECK_FALSE(end().has_voided());

  bob.session.set_ready(true);
  world.settle();
  ann.ask([](Request& request) {
    request.mutable_configure_room()->mutable_options()->set_rated(true);
  });
  ann.session.set_ready(true);
  world.settle();
  bob.session.set_ready(true);
  world.settle();
  CHECK(bob.last_error() == "room CLUB is rated");
  bob.session.leave_room();
  bob.ask([](Request& request) {
    request.mutable_join_room()->set_code("CLUB");
    request.mutable_join_room()->set_ready(true);
  });
  world.settle();
  CHECK(ann.room().match().empty());

  bob.session.set_ready(true, true);
  world.run_until([&] { return ann.is_playing(); }, 10s);
  CHECK(ann.match().info().rated);
}

}  // namespace
}  // namespace orbcade::testing
