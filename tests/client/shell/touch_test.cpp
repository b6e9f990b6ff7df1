// Playing by finger, on an upright phone.
#include "client/connections/connections.hpp"
#include "common/games/blobs/rules/state.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/games/pool/rules/state.hpp"
#include "common/games/ripple/rules/sandbox.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

struct ByFinger : Headless {
  explicit ByFinger(client::Launch launch = {.name = "Tester"}) : Headless(std::move(launch)) {
    size = {390, 844};
    app->set_display({.coarse = true});
  }

  void play(const std::string& game, const std::string& mode) {
    app->navigator().go(client::route::OfflineMatch{{{game, mode}}, false});
    run_until([&] { return match() && match()->predicted().tick() > Tick{200}; });
  }

  void slide(gfx::Vec2 from, gfx::Vec2 to, int frames_after = 6) {
    for (const ui::Event& event : swipe(from, to)) {
      frame({event});
    }
    for (int count = 0; count < frames_after; ++count) {
      frame();
    }
  }

  std::shared_ptr<session::LiveMatch> match() { return app->connections().offline_match(); }

  template <class State>
  const State& state() {
    return state_of<State>(match()->predicted());
  }
};

TEST_CASE_METHOD(ByFinger,
                 "a pair slides a column at a time, turns at a tap, and drops at a flick") {
  play("blobs", "drill");
  const auto board = [this] { return state<blobs::State>().boards[0]; };
  const int column = board().piece.column;
  slide({100, 700}, {160, 705});
  CHECK(board().piece.column == column + 2);
  const auto facing = board().piece.facing;
  slide({300, 700}, {302, 701});
  CHECK(board().piece.facing != facing);
  slide({100, 700}, {100, 700});
  CHECK(board().piece.facing == facing);
  slide({200, 600}, {205, 680}, 90);
  CHECK(board().field.height(column + 2) == 2);
  CHECK(board().record.pieces == 1);
  CHECK_FALSE(board().controls.holds(blobs::Key::down));
}

TEST_CASE_METHOD(ByFinger, "bubbles fire as the finger lifts, unless it has gone back down") {
  play("bubbles", "endless");
  const auto player = [this] { return state<bubbles::State>().players[0]; };
  slide({300, 400}, {195, 830});
  slide({195, 830}, {195, 830});
  CHECK(player().tally.shots == 0);
  slide({195, 830}, {135, 830}, 120);
  CHECK(player().tally.shots == 1);
  CHECK(player().shot.angle < -100);
  slide({195, 400}, {330, 400});
  CHECK(player().shot.angle > 100);
}

TEST_CASE_METHOD(ByFinger, "a ripple starts above a finger that has moved") {
  play("ripple", "sandbox");
  slide({200, 500}, {200, 500});
  slide({100, 500}, {200, 500});
  const auto clicks = state<ripple::Sandbox>().clicks;
  REQUIRE(clicks.size() == 2);
  // The pond stands upright, so its x runs down the screen.
  CHECK(clicks[1].centre.y == clicks[0].centre.y);
  CHECK(clicks[1].centre.x < clicks[0].centre.x);
}

TEST_CASE_METHOD(ByFinger, "only a pull on the power bar strikes, and it breaks up the screen") {
  play("pool", "practice");
  const auto shots = [this] { return state<pool::State>().players[0].shots; };
  slide({40, 300}, {40, 340});
  const gfx::Vec2 bar = widget("Power")->pixels.centre();
  slide(bar, bar);
  CHECK(shots() == 0);
  slide({169, 180}, {169, 180});
  slide(bar, bar + gfx::Vec2{0, 120});
  REQUIRE(shots() == 1);
  CHECK(std::remainder(pool::cue_of(state<pool::State>().played->stroke).aim, 360) ==
        Approx(0).margin(3));
}

TEST_CASE_METHOD(ByFinger, "a list follows the finger, and the control under it is left alone") {
  size = {844, 390};
  click("Settings");
  click("Player");
  run_until([&] { return widget("Language") != nullptr && !app->wants_frame(now); });
  const gfx::Vec2 before = widget("Language")->pixels.at(0.9F, 0.5F);
  slide(before, before - gfx::Vec2{0, 40}, 60);
  CHECK(widget("Language")->pixels.centre().y < before.y - 35);
  CHECK(app->settings().language == ui::Language::english);
}

TEST_CASE("a moment of a replay opens in practice, where it is saved and sent as a link") {
  ByFinger first;
  std::string link;
  first.app->ui().clipboard.write = [&link](std::string_view text) { link = text; };
  first.app->open(data_file("golden/pool-casual-v1.orbreplay"));
  first.run_until([&] { return first.widget("Practise") != nullptr; });
  first.frame(tap(Key::end));
  for (const std::string_view label :
       {"Practise", "Got it", "More", "Positions", "Save", "Copy link"}) {
    first.click(label);
    first.slide({}, {}, 30);
  }
  const pool::Table table = first.state<pool::State>().table;
  CHECK((pool::count(table.balls) < 16 && table.version == pool::newest_rules));
  CHECK(first.widget("Open##position 0") != nullptr);

  ByFinger other({.position = protocol::position_in("Try this (" + link + ")!")});
  other.click("Got it");
  other.run_until([&] { return other.match() != nullptr; });
  CHECK(other.state<pool::State>().table == table);

  for (const std::string_view label : {"Rack for 9-ball", "More", "Positions"}) {
    first.click(label);
    first.slide({}, {}, 240);
  }
  REQUIRE(pool::count(first.state<pool::State>().table.balls) == 10);
  const std::string before = first.match()->info().id;
  first.click("Open##position 0");
  first.run_until([&] { return first.match() && first.match()->info().id != before; });
  CHECK(first.state<pool::State>().table == table);
}

TEST_CASE("a game that starts again goes on with its offline match, paused") {
  ByFinger first({.name = "Tester", .resume = true});
  first.play("bubbles", "endless");
  first.slide({195, 400}, {330, 400}, 180);
  const ScratchFolder stored;
  std::filesystem::copy(first.folder.path(), stored.path(),
                        std::filesystem::copy_options::recursive);
  ByFinger second({.profile = stored.path(), .name = "Tester", .resume = true});
  second.run_until([&] { return second.widget("Resume") != nullptr; });
  CHECK(second.state<bubbles::State>().players[0].tally.shots == 1);
}

}  // namespace
}  // namespace orbcade::testing
