// Pool in the real window, with real mouse and key events.
#include "client/games/pool/scene/page.hpp"
#include "tests/support/catch.hpp"
#include "tests/system/window/desk.hpp"

namespace orbcade::testing {
namespace {

namespace screen = client::pool;

void point_on_table(Desk& desk, screen::Place place) {
  const gfx::Vec2 at = screen::Page().at(place);
  desk.move(at.x / screen::design_size.x, at.y / screen::design_size.y);
}

void wait_for_doing(Desk& desk, const std::string& doing) {
  desk.client().wait_for_latest("pool doing=", "doing=" + doing);
}

void click_on_table(Desk& desk, screen::Place place) {
  point_on_table(desk, place);
  desk.press();
  desk.release();
}

// `back` is the way from the cue ball along the cue.
void pull_cue(Desk& desk, screen::Place ball, screen::Place back, double power) {
  point_on_table(desk, ball + pool::unit(back) * 0.1);
  desk.press();
  point_on_table(desk, ball + pool::unit(back) * (0.1 + 0.45 * power));
  wait_for_doing(desk, "pulling");
}

}  // namespace

// Two windows, because a bot that won the toss might clear the table before the mouse had a turn.
TEST_CASE("two windows play pool with the mouse on a real server", "[pool]") {
  const RealServer server;
  std::array<Desk, 2> desks{Desk(800, 450), Desk(800, 450)};
  for (Desk& desk : desks) {
    desk.start({server.invite(), "--play", "pool"});
  }
  const int first_seat = std::stoi(field_of(desks[0].wait_for("match start"), "seat"));
  const int seat = std::stoi(field_of(desks[0].wait_for("pool doing="), "turn"));
  Desk& breaker = desks[seat == first_seat ? 0 : 1];
  Desk& watcher = desks[seat == first_seat ? 1 : 0];
  breaker.client().wait_for_latest(" I match ", "match running");

  constexpr screen::Place ball{0.6, 0.4};
  constexpr screen::Place apex = pool::nine_foot.foot_spot();
  click_on_table(breaker, ball);
  wait_for_doing(breaker, "aiming");
  click_on_table(breaker, apex);
  pull_cue(breaker, ball, ball - apex, 0.5);
  breaker.key("Escape");
  breaker.release();
  wait_for_doing(breaker, "aiming");

  pull_cue(breaker, ball, ball - apex, 1);
  breaker.screenshot("pool-aiming");
  watcher.screenshot("pool-watching");
  breaker.release();
  watcher.wait_for_stat(seat, "shots", 1);
  watcher.screenshot("pool-rolling");
  const std::string end = breaker.resign();
  CHECK(field_of(end, "corrections") == "0");
  CHECK(field_of(watcher.wait_for("match end"), "hash") == field_of(end, "hash"));
  CHECK(breaker.verify_saved_replay() == field_of(end, "hash"));
}

TEST_CASE("two people play a pool tournament at one computer", "[pool]") {
  Desk desk(800, 450);
  desk.start();
  desk.click("Pool");
  desk.click("Tournament");
  for (const char* label : {"Opponent", "Play", "Got it"}) {
    desk.click(label);
  }
  const int breaker = std::stoi(field_of(desk.wait_for("pool doing=placing"), "turn"));
  const auto place_and_tap = [&desk] {
    wait_for_doing(desk, "placing");
    desk.key("space");
    wait_for_doing(desk, "aiming");
    pull_cue(desk, pool::nine_foot.head_spot(), {-1, 0}, 0.1);
    desk.release();
  };
  desk.client().wait_for_latest(" I match ", "match running");
  place_and_tap();
  CHECK(std::stoi(field_of(desk.wait_for("pool doing=choosing"), "turn")) == 1 - breaker);
  desk.screenshot("pool-choosing");
  desk.click("Re-rack and break");
  place_and_tap();
  desk.wait_for_stat(1 - breaker, "shots", 1);
}

TEST_CASE("a pool drill is passed with the mouse", "[pool]") {
  Desk desk;
  desk.start({"--play", "pool:practice"});
  desk.wait_for("match running");
  desk.click("Straight in");
  wait_for_doing(desk, "aiming");
  // The cue starts out pointing at the nearest ball.
  pull_cue(desk, {1.74, 0.47}, {-1, -1}, 0.28);
  desk.screenshot("pool-drill");
  desk.release();
  desk.wait_for_stat(0, "shots", 1);
  wait_for_doing(desk, "aiming");
  CHECK(field_of(desk.client().latest("stats seat=0"), "score") == "1");
}

}  // namespace orbcade::testing
