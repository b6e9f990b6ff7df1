// The pool screen with no window, on a match that the test runs.
#pragma once

#include "client/games/pool/entry.hpp"
#include "client/games/pool/scene/table_scene.hpp"
#include "common/games/pool/game.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::client::pool {

using Doing = Striker::Doing;
using Kind = ui::Event::Kind;
using ui::Button;

// The first seat always breaks.
struct PoolHall : session::MatchSource, audio::Audio {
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
  void point(Vec2 to) { frame({{Kind::pointer_move, pointer = to}}); }
  void down(Button button = Button::left) { frame({{Kind::pointer_down, pointer, button}}); }
  void up(Button button = Button::left) { frame({{Kind::pointer_up, pointer, button}}); }
  void hold(Vec2 where, int count = 0) {
    point(where);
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
  void drag(Vec2 from, Vec2 to, Button button = Button::left) {
    point(from);
    down(button);
    point(to);
    up(button);
    frames(1);
  }
  // The point on the cue that is this many metres behind the cue ball.
  Vec2 on_cue(double metres) {
    return at(state().table.at[0] - rules::heading(striker().cue().aim) * metres);
  }
  void strike(double power) { drag(on_cue(0.2), on_cue(0.2 + longest_backswing * power)); }
  Vec2 at(Place place) const { return page().at(place); }
  const Page& page() const { return striker().page(); }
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

}  // namespace orbcade::client::pool
