// PostgreSQL, three nodes and HAProxy under 200 matches, through everything that can befall them.
#include <csignal>

#include "tests/system/cluster/busy_arcade.hpp"

namespace orbcade::testing {
namespace {

struct OwnPostgres {
  RealPostgres postgres;
};

struct BusyCluster : OwnPostgres, BusyArcade {
  BusyCluster() : BusyArcade(postgres.new_database(), 200, 3) {}
};

TEST_CASE_METHOD(BusyCluster,
                 "no match is lost to a death, a freeze, a database crash or an upgrade",
                 "[faults]") {
  CHECK(nodes[2].invite() == nodes[0].invite());
  fill();
  CHECK(store.database().count("SELECT count(DISTINCT node) FROM rooms WHERE playing <> ''") == 3);

  nodes[0].kill();
  wait_for_adoption("a node was killed", 2);
  wait_for_play("a node was killed");
  meanwhile([this] { nodes[0].restart(); });

  nodes[1].process().signal(SIGSTOP);
  wait_for_adoption("a node was frozen", 2);
  wait_for_play("a node was frozen");
  nodes[1].process().signal(SIGCONT);
  meanwhile([this] {
    nodes[1].process().wait_for("this node lost its lease");
    nodes[1].process().wait_for("joined");
  });
  wait_for_play("it thawed");

  meanwhile([this] { postgres.crash(); });
  crowd.run_until_all("a pause", [](Guest& guest) {
    return !guest.is_playing() || guest.session.match()->confirmed().outcome() ||
           guest.session.match()->info().mode->pacing != Pacing::boards;
  });
  meanwhile([this] {
    nodes[2].process().wait_for("the database is away");
    CHECK_THAT(nodes[2].get("/readyz"), ContainsSubstring("HTTP 503"));
    CHECK_THAT(nodes[2].get("/healthz"), ContainsSubstring("HTTP 200"));
    postgres.start();
  });
  wait_for_play("the database came back");

  for (RealServer& node : nodes) {
    meanwhile([&node] {
      node.process().signal(SIGTERM);
      CHECK(node.process().finish() == 0);
      node.restart();
    });
    wait_for_play("a node was replaced");
  }
  wind_down();
  check_every_result(*this);
}

}  // namespace
}  // namespace orbcade::testing
