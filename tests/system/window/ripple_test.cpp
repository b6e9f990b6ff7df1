// Ripple in the real window.
#include "tests/support/catch.hpp"
#include "tests/system/window/desk.hpp"

namespace orbcade::testing {

TEST_CASE("a ripple click reaches a real server at the place that was clicked", "[ripple]") {
  const RealServer server;
  Desk desk;
  desk.play_bot(server, "ripple");
  desk.wait_for_seconds(3);
  desk.click_at(0.5, 0.547);  // the middle of the field
  desk.wait_for_seconds(2);
  desk.screenshot("ripple-versus");
  const std::string end = desk.resign();
  CHECK(field_of(end, "corrections") == "0");
  CHECK(desk.verify_saved_replay() == field_of(end, "hash"));

  const std::string saved = desk.client().latest("replay saved ");
  Child dump({program("orbcade-cli"), "replay", "dump", saved.substr(saved.find(desk.profile()))});
  REQUIRE(dump.finish() == 0);
  CHECK_THAT(dump.output(), ContainsSubstring(R"("x":524288,"y":262)"));
}

TEST_CASE("a click clears the first ripple level, and another goes on to the second", "[ripple]") {
  Desk desk;
  desk.start({"--play", "ripple:levels", "--seed", "1"});
  desk.wait_for("match running");
  // A miss only starts the level again, so a blind player gets there too.
  while (field_of(desk.client().wait_for_latest("stats seat=0", "level="), "level") == "1") {
    desk.click_at(0.5, 0.6);
    desk.wait_for_seconds(1);
  }
  desk.wait_for_stat(0, "score", 100);
  desk.screenshot("ripple-levels");
  CHECK(field_of(desk.resign(), "corrections") == "0");
}

TEST_CASE("the ripple sandbox takes sliders and clicks, and ends when it is done", "[ripple]") {
  Desk desk;
  desk.start({"--play", "ripple:sandbox", "--seed", "1"});
  desk.wait_for("match running");
  desk.click("Speed");
  desk.wait_for_seconds(1);
  desk.click_at(0.4, 0.5);
  desk.wait_for_stat(0, "ripples", 1);
  desk.wait_for_seconds(1);
  desk.screenshot("ripple-sandbox");
  desk.click("Done");
  CHECK(field_of(desk.wait_for("match end"), "reason") == "played");
}

}  // namespace orbcade::testing
