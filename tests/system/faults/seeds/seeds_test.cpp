#include <fmt/core.h>

#include "common/games/catalogue/catalogue.hpp"
#include "server/store/moderation/audit_log.hpp"
#include "tests/support/catch.hpp"
#include "tests/system/faults/run.hpp"

namespace orbcade::faults {
namespace {

TEST_CASE("through two hundred seeds of faults, nothing is lost or counted twice") {
  Tally total;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const Report report = run_seed(seed);
    INFO("test-bin/simulate-faults --trace --seed " << seed);
    CHECK(report.violation == "");  // NOLINT(readability-container-size-empty): it shows the text
    for (const auto& [what, number] : report.tally) {
      total[what] += number;
    }
  }
  // The runs must keep reaching what they are there to try.
  for (const char* what : {"matches rated",
                           "matches resumed",
                           "matches by the first rules",
                           "boards compared",
                           "party: round shown to end",
                           "party: podium shown",
                           "fault: power cut",
                           "fault: database outage",
                           "account: deleted",
                           "account: device linked",
                           "account: exported",
                           "account: recovered",
                           "kept: blocks",
                           "kept: friendships",
                           "kept: reports",
                           "told: a challenge",
                           "told: a replay",
                           "told: the lobby's front",
                           "told: a moderator's desk",
                           "webhook: result"}) {
    CAPTURE(what);
    CHECK(total[what] >= 10);
  }
  for (const Game* game : catalogue()) {
    for (const Mode& mode : game->modes) {
      CAPTURE(game->name, mode.name);
      CHECK(total[fmt::format("mode: {} {}", game->name, mode.name)] >= 10);
    }
  }
  for (int verb = 1; verb <= v1::Moderate::Verb_MAX; ++verb) {
    const std::string order = server::verb_name(static_cast<server::Verb>(verb));
    CAPTURE(order);
    CHECK(total["order: " + order] > 0);
  }
  for (const char* what : {"knock-outs decided", "round robins decided", "Swisses decided"}) {
    CAPTURE(what);
    CHECK(total[what] >= 5);
  }
}

TEST_CASE("seeds that reach rare turns of events pass") {
  const auto [seed, turn] = GENERATE(table<std::uint64_t, std::string>({
      {2750, "a hung client wakes to a match that has since been resumed"},
      {3'001'352, "a tie's winner is stored, and its room is not"},
      {3'002'288, "a login hangs on a stalled line while its account is made and deleted"},
      {3'002'986, "a watched match ends while its spectator is on the way back in"},
      {3'005'021, "a hung client reads of a match that was given up"},
      {1902, "a login is stored but not confirmed, and its player is then deleted"},
      {3358, "a node thaws with a request from a player who has since logged in to another"},
      {7998, "the notice of a second login is lost"},
      {11'897, "a player hides just as their next login is on its way to another thread"},
      {15'516, "a party is closed while some of its guests are ready"},
      {20'767, "a login waits on a stalled node until its account has been deleted"},
      {27'271, "a spectator cannot run the next match's rules, and has not seen this one end"},
      {34'771, "a party's node dies just after a guest has been deleted"},
      {44'833, "a change of name is undone while its player is being deleted"},
      {47'981, "a tournament's owner, who has not entered it, is deleted"},
      {51'198, "a player comes back to a match just as its node thaws"},
      {86'982, "a tie's room outlives its tournament"},
  }));
  CAPTURE(turn);
  CHECK(run_seed(seed).violation.empty());
}

TEST_CASE("a seed gives the same run every time, and another seed another") {
  const std::uint64_t seed = GENERATE(range(1, 9));
  const Report first = run_seed(seed);
  CHECK(run_seed(seed + 8).digest != first.digest);
  const Report again = run_seed(seed);
  CHECK(again.digest == first.digest);
  CHECK((again.tally == first.tally));
}

}  // namespace
}  // namespace orbcade::faults
