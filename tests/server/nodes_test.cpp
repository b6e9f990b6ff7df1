// Several nodes on a fake clock: what the leases promise, and the faults that seeded runs found.
#include "tests/server/scenario.hpp"

namespace orbcade::testing {
namespace {

struct TwoNodes : TwoPlayers {
  TwoNodes() : TwoPlayers(tally::catalogue(), {Layout::Disk::fake, 2, server::Lease::fenced}) {}

  SimulatedNode& node_with_room(bool has_it = true) {
    const bool first_has_it = world.nodes[0]->arcade().rooms().matches() > 0;
    return *world.nodes[first_has_it == has_it ? 0 : 1];
  }
  void begin_match() {
    open_room({.game = "tally"});
    start_in_room();
    world.run_for(3s);
    match = ann.match().info().id;
  }
  void check_it_plays_again_within(Duration limit) {
    const Tick reached = ann.match().confirmed().tick();
    world.run_until([&] { return ann.match().confirmed().tick() > reached + 30; }, limit + 500ms);
    CHECK(ann.match().info().id == match);
    CHECK_FALSE(ann.has_result());
  }
  void take_database(bool away) {
    for (SimulatedNode* node : world.nodes) {
      node->faults.away = away;
    }
  }

  std::string match;
};

TEST_CASE_METHOD(TwoNodes, "a dead node's match is being played again within ten seconds") {
  begin_match();
  world.run_for(GENERATE(0ms, 330ms, 660ms));
  node_with_room().crash();
  check_it_plays_again_within(10s);
}

TEST_CASE_METHOD(TwoNodes, "with the database away a match pauses, and nobody forfeits") {
  begin_match();
  take_database(true);
  world.run_for(server::lease_time - server::beat_interval - 100ms);
  CHECK_FALSE(ann.match().paused());
  world.run_for(server::beat_interval + 200ms);
  CHECK(ann.match().paused());
  world.cut(bob);
  world.run_for(GENERATE(30s, 120s));
  take_database(false);
  ann.session.retry();
  bob.session.retry();
  check_it_plays_again_within(20s);
}

TEST_CASE_METHOD(TwoNodes, "a node that alone is cut off lets its players go in time") {
  world.nodes[1]->crash();
  world.run_for(10s);
  begin_match();
  world.nodes[1]->start();
  world.nodes[0]->faults.away = true;
  world.run_for(10s);
  check_it_plays_again_within(50s);
}

TEST_CASE_METHOD(TwoNodes, "nobody is sent to a node before it has loaded their room") {
  begin_match();
  SimulatedNode& heir = node_with_room(false);
  node_with_room().stop();
  heir.store().rooms().adopt(1, tally::catalogue());
  CHECK_FALSE(heir.store().rooms().place_of(ann.id())->owner);
  CHECK_FALSE(heir.store().rooms().find("CLUB", std::nullopt)->owner);
}

TEST_CASE_METHOD(TwoNodes, "a result that could not be read is asked for again") {
  begin_match();
  bob.unplugged = true;
  world.cut(bob);
  ann.match().resign();
  world.run_until([&] { return ann.has_result(); }, 5s);
  bob.unplugged = false;
  world.run_until([&] { return bob.session.status() == link::Status::online; }, 5s);
  take_database(true);
  world.settle();
  take_database(false);
  REQUIRE(bob.last(Body::kError).error().code() == v1::Error::CODE_STORAGE);
  world.run_until([&] { return bob.has_result(); }, 3s);
}

TEST_CASE_METHOD(TwoPlayers, "a player who is paired but never arrives loses no rating") {
  ann.session.quick_match("tally");
  bob.session.quick_match("tally");
  world.run_until([&] { return world.arcade().rooms().matches() > 0; });
  world.crash();
  bob.unplugged = true;
  world.start();
  world.run_until([&] { return ann.has_result(); }, 70s);
  CHECK(ann.match().result()->outcome == Outcome{std::nullopt, Reason::abandoned});
  CHECK(rating_of(ann).wins() == 0);
}

}  // namespace
}  // namespace orbcade::testing
