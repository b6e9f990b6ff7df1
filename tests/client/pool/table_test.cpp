#include <set>

#include "client/games/pool/entry.hpp"
#include "client/games/pool/scene/guide.hpp"
#include "client/games/pool/scene/table_scene.hpp"
#include "common/games/pool/game.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::client::pool {
namespace {

using Doing = Striker::Doing;
using Kind = ui::Event::Kind;
using ui::Button;

// The screen with no window, on a match that the test runs. The first seat always breaks.
struct PoolHall final : session::MatchSource, audio::Audio {
  explicit PoolHall(const std::string& mode, FixedList<Seat, max_seats> here = {Seat{0}}) {
    match = {.setup = {.game = "pool", .mode = mode},
             .players = {{"", "Host"}, {"", "Guest"}},
             .local_seats = here};
    match.mode = &complete_setup(std::array{&rules::game()}, match.setup);
    world = match.mode->start(*match.mode, match.setup, dealer);
    state().turn = state().breaker = Seat{0};
    std::vector<Binding> keys;
    std::ranges::transform(entry().actions, std::back_inserter(keys), &ActionSpec::standard);
    mapper.emplace(keys, FixedList<Seat, max_seats>{here.front()});
    scene.emplace(match);
    widgets.navigation = false;
    frames(2);
  }

  rules::State& state() { return state_of<rules::State>(*world); }
  // Past the break, with the table open and only these balls to see, from the cue ball on.
  void lay_out(std::initializer_list<Place> places) {
    state().table = {};
    for (const Place place : places) {
      state().table.put(rules::count(state().table.balls), place);
    }
    state().breaking = false;
    state().hand = rules::Hand::none;
    ++state().decision;
    frames(1);
  }

  void frame(const std::vector<ui::Event>& events) {
    canvas.begin(design_size);
    widgets.begin(events, 1.0F / ticks_per_second);
    mapper->begin_frame();
    for (const ui::Event& event : events) {
      if (event.kind != Kind::pointer_down || !widgets.covers(event.at)) {
        mapper->read(event);
      }
    }
    const Stage stage{*this,       canvas,   widgets,           *this,
                      preferences, progress, {0, 0, 1280, 720}, widgets.seconds()};
    scene->control(stage, mapper->controls());
    world->step();
    world->deal(dealer);
    scene->draw(stage);
    widgets.end();
  }
  void frames(int count) {
    for (; count > 0; --count) {
      frame({});
    }
  }
  void point(Vec2 at) { frame({{Kind::pointer_move, pointer = at}}); }
  void down(Button button = Button::left) { frame({{Kind::pointer_down, pointer, button}}); }
  void up(Button button = Button::left) { frame({{Kind::pointer_up, pointer, button}}); }
  void hold(Vec2 at, int count = 0) {
    point(at);
    down();
    frames(count);
    up();
  }
  void press(std::string_view label) {
    const auto widget = std::ranges::find(widgets.placed(), label, &ui::Placed::label);
    REQUIRE(widget != widgets.placed().end());
    hold(widget->pixels.centre());
    frames(1);
  }
  void hold(ui::Key key, int count) {
    frame({{.kind = Kind::key_down, .key = key}});
    frames(count);
    frame({{.kind = Kind::key_up, .key = key}});
  }
  void let_balls_stop() {
    for (int waited = 0; scene->busy(); ++waited) {
      if (waited > 40 * ticks_per_second) {
        FAIL("the balls never stop");
      }
      frames(1);
    }
  }
  const Striker& striker() const { return scene->striker(); }

  const session::MatchInfo& info() const override { return match; }
  const World& predicted() const override { return *world; }
  const World& confirmed() const override { return *world; }
  int jumps() const override { return seeks; }
  float predicted_fraction() const override { return 0; }
  float confirmed_fraction() const override { return 0; }
  std::optional<Input> gesture(Seat /*seat*/) const override { return gestured; }
  Refusal send(Seat seat, const Input& input) override {
    if (!is_gesture(*match.mode, input)) {
      return world->apply(seat, input);
    }
    gestured = input;
    return std::nullopt;
  }
  void start(const audio::Effect& /*effect*/, const audio::Playing& /*playing*/) override {
    ++sounds;
  }

  session::MatchInfo match;
  Dealer dealer{expand_seed(3)};
  std::unique_ptr<World> world;
  std::optional<Input> gestured;
  int seeks = 0;
  int sounds = 0;
  gfx::Canvas canvas;
  ui::Ui widgets{canvas, *this};
  Preferences preferences;
  Progress progress;
  std::optional<ControlMapper> mapper;
  std::optional<TableScene> scene;
  Vec2 pointer;
};

}  // namespace

TEST_CASE("a click places the cue ball, the pointer aims, and letting go strikes in that frame") {
  PoolHall hall("casual");
  REQUIRE(hall.striker().doing() == Doing::placing);
  hall.hold(on_screen({1.5, 0.4}));
  CHECK(hall.state().table.at[0].x == Approx(rules::head_string));
  CHECK(hall.state().table.at[0].y == Approx(0.4).margin(0.001));
  hall.point(on_screen({0.935, 0.7}));
  CHECK(rules::stroke_in(*hall.gestured).aim == Approx(45'000).margin(50));
  hall.down();
  hall.frames(200);
  REQUIRE_FALSE(hall.state().played);
  const int sounds = hall.sounds;
  hall.up();
  CHECK(hall.state().played->stroke.speed == 8000);
  CHECK(hall.scene->show().balls()[0].centre != on_screen(hall.state().played->before.at[0]));
  CHECK(hall.sounds > sounds);
  CHECK(hall.canvas.draw_calls() <= 16);
}

TEST_CASE("a right click, Escape, a lost focus and a mere tap all strike nothing") {
  PoolHall hall("casual");
  hall.lay_out({{0.5, 0.5}, {1, 0.5}});
  hall.point(table_centre);
  hall.down();
  const int way = GENERATE(0, 1, 2, 3);
  hall.frames(way == 3 ? 0 : 30);
  REQUIRE(hall.striker().doing() == Doing::charging);
  if (way == 0) {
    hall.down(Button::right);
  } else if (way == 1) {
    CHECK(hall.scene->cancel());
  } else if (way == 2) {
    hall.frame({{Kind::focus_lost}});
  }
  hall.up();
  CHECK_FALSE(hall.state().played);
  CHECK(hall.striker().doing() == Doing::aiming);
}

TEST_CASE("the dials and the wheel set spin, elevation, fine aim and power") {
  PoolHall hall("casual");
  hall.lay_out({{0.5, 0.5}, {1, 0.5}});
  hall.hold(spin_area.at(0.5F, 0.98F));
  hall.hold(elevation_area.at(0.7F, 0.28F));
  hall.point(on_screen({1.5, 0.5}));
  hall.frame({{.kind = Kind::wheel, .at = hall.pointer, .wheel = 2}});
  hall.point(hall.pointer + Vec2{0, 3});
  hall.point(power_area.at(0.5F, 0.1F));
  hall.down();
  hall.point(power_area.centre());
  hall.up();
  REQUIRE(hall.state().played);
  const rules::Stroke& stroke = hall.state().played->stroke;
  CHECK(stroke.height == -500);
  CHECK(stroke.side == 0);
  CHECK(stroke.elevation == 450);
  CHECK(stroke.aim == 100);
  CHECK(stroke.speed == Approx(1000 * speed_at(0.5F)).margin(2));
}

TEST_CASE("the keys alone place, aim and strike") {
  PoolHall hall("casual");
  hall.hold(ui::Key::up, 30);
  hall.hold(ui::Key::space, 0);
  CHECK(hall.state().table.at[0].y > 0.7);
  const double aim = hall.striker().cue().aim;
  hall.hold(ui::Key::left, 0);
  CHECK(hall.striker().cue().aim == Approx(aim + 0.05));
  hall.hold(ui::Key::space, 60);
  CHECK(hall.state().phase == rules::Phase::rolling);
}

TEST_CASE("an obvious shot calls itself, and any other is asked for its call") {
  PoolHall hall("tournament");
  hall.lay_out({{1.27, 0.5}, {1.27, 0.9}, {2, 0.3}});
  hall.point(on_screen({1.27, 1.1}));
  CHECK(hall.striker().call() == rules::Call{1, 4});
  hall.hold(on_screen({0.3, 0.5}), 30);
  REQUIRE_FALSE(hall.state().played);
  CHECK(hall.striker().notice() == "call a ball and a pocket first, or call a safety");
  const bool safety = GENERATE(false, true);
  hall.press(safety ? "Safety" : "Call");
  if (!safety) {
    hall.hold(on_screen({2, 0.3}));
    hall.hold(on_screen(rules::pockets[2].hole));
  }
  hall.hold(on_screen({0.3, 0.5}), 30);
  REQUIRE(hall.state().played);
  CHECK(hall.state().played->stroke.call ==
        (safety ? rules::Call{.safety = true} : rules::Call{2, 2}));
}

TEST_CASE("two at one computer take turns, and the second picks what follows a weak break") {
  PoolHall hall("tournament", {Seat{0}, Seat{1}});
  hall.hold(on_screen(rules::head_spot));
  hall.hold(on_screen({0.1, 0.6}), 10);
  hall.let_balls_stop();
  REQUIRE(hall.striker().doing() == Doing::choosing);
  CHECK(turn_words(hall.state(), {"Host", "Guest"}) == "Guest chooses how play goes on.");
  hall.press("Re-rack and break");
  hall.hold(on_screen(rules::head_spot));
  hall.hold(on_screen(rules::foot_spot), 60);
  CHECK(hall.state().played->seat == Seat{1});
}

TEST_CASE("a stroke that is heard of late plays from its start, and catches up") {
  PoolHall hall("casual", {Seat{1}});
  std::unique_ptr<World> server = hall.world->clone();
  REQUIRE_FALSE(server->apply(Seat{0}, rules::stroke_input(rules::stroke_of({5, 0}))));
  for (int tick = 0; tick < 20; ++tick) {
    server->step();
    hall.frames(1);
  }
  hall.world = std::move(server);
  hall.frames(1);
  CHECK(hall.scene->show().time() == Approx(1.0 / 60));
  hall.frames(239);
  CHECK(hall.scene->show().time() == Approx(260.0 / 60).margin(0.02));
  CHECK(hall.sounds > 10);

  ++hall.seeks;
  hall.state().tick = hall.state().tick - 60;
  hall.frames(1);
  CHECK(hall.scene->show().time() == Approx(201.0 / 60));
}

TEST_CASE(
    "a rolling ball turns by the distance it covers, and the slow repeat ends as the shot did") {
  PoolHall hall("casual", {Seat{1}});
  hall.lay_out({{0.5, 0.5}});
  // A tip at two fifths of the radius sets the ball rolling at once.
  hall.world->apply(Seat{0}, rules::stroke_input(rules::stroke_of({0.1, 0, 0, 0.4})));
  hall.frames(1);
  const double distance = hall.state().table.at[0].x - 0.5;
  hall.let_balls_stop();
  const Orientation expected = as_racked(0).turned({0, distance / rules::ball_radius, 0});
  for (int showing = 0; showing < 2; ++showing) {
    const Orientation seen = hall.scene->show().balls()[0].orientation;
    CHECK(rules::length(seen.axis - expected.axis) < 0.001);
    hall.press("Watch that again");
    hall.frames(60);
    CHECK(hall.scene->show().time() == Approx(0.4).margin(0.02));
    hall.let_balls_stop();
  }
}

TEST_CASE("practice drags any ball, lifts it, undoes, and retries with the same cue") {
  PoolHall hall("practice");
  const auto drag = [&hall](Vec2 from, Vec2 to) {
    hall.point(from);
    hall.down(Button::right);
    hall.point(to);
    hall.up(Button::right);
    hall.frames(1);
  };
  drag(on_screen(hall.state().table.at[8]), on_screen({1, 1}));
  CHECK(rules::length(hall.state().table.at[8] - Place{1, 1}) < 0.001);
  drag(on_screen({1, 1}), spare_area.centre());
  CHECK_FALSE(rules::has(hall.state().table.balls, 8));
  drag(Page().spare_slot(8), on_screen({1.2, 1}));
  CHECK(hall.state().table.at[8].x == Approx(1.2).margin(0.001));
  hall.press("Undo");
  CHECK_FALSE(rules::has(hall.state().table.balls, 8));

  hall.hold(spin_area.at(0.5F, 0.2F));
  hall.hold(on_screen({1, 0.9}), 40);
  const rules::Played played = *hall.state().played;
  hall.press("Retry");
  CHECK(hall.state().table == played.before);
  CHECK(rules::stroke_of(hall.striker().cue()) == played.stroke);
  hall.press("Draw shot");
  CHECK(hall.state().drill == 6);
}

TEST_CASE("the guide reaches past the ball it hits, unless the room shortens or bans it") {
  const auto reach = [](rules::Guide guide) {
    rules::State state{.guide = guide};
    state.table.put(0, {0.5, 0.5});
    state.table.put(1, {1.5, 0.5});
    gfx::Canvas canvas;
    canvas.begin(design_size);
    draw_guide(canvas, state, {0.9, 0});
    float farthest = on_screen(Place{}).x;
    for (const gfx::Quad& quad : canvas.list().quads) {
      farthest = std::max(farthest, quad[1].position.x);
    }
    return on_table({farthest, 0}).x;
  };
  CHECK(reach(rules::Guide::full) == Approx(1.83).margin(0.02));
  CHECK(reach(rules::Guide::shortened) == Approx(0.9).margin(0.02));
  CHECK(reach(rules::Guide::none) == Approx(0).margin(0.001));
}

TEST_CASE("every verdict and every cause has words of its own, with the player's name") {
  rules::State state;
  state.phase = rules::Phase::aiming;
  std::set<std::string> said;
  const auto say = [&](rules::Verdict verdict, rules::Cause cause) {
    state.report = {Seat{1}, {}, verdict, cause};
    const std::string words = last_shot_words(state, {"Host", "Guest"});
    CHECK_THAT(words, ContainsSubstring("Guest"));
    CHECK(said.insert(words).second);
  };
  for (int verdict = 0; verdict <= static_cast<int>(rules::Verdict::win); ++verdict) {
    const bool foul = static_cast<rules::Verdict>(verdict) == rules::Verdict::foul;
    say(static_cast<rules::Verdict>(verdict), foul ? rules::Cause::no_hit : rules::Cause::none);
  }
  for (int cause = static_cast<int>(rules::Cause::wrong_ball_first);
       cause <= static_cast<int>(rules::Cause::out_of_time); ++cause) {
    const bool on_eight = static_cast<rules::Cause>(cause) == rules::Cause::wrong_pocket;
    say(on_eight ? rules::Verdict::foul_on_eight : rules::Verdict::foul,
        static_cast<rules::Cause>(cause));
  }
}

}  // namespace orbcade::client::pool
