// Aiming and striking, by mouse, finger, key and stick.
#include "tests/client/pool/hall.hpp"

namespace orbcade::client::pool {
namespace {

struct StraightShot : PoolHall {
  StraightShot() : PoolHall("casual") { lay_out({{1.2, 0.5}, {2, 0.5}}); }

  void finger(Kind kind, Vec2 where) { frame({{.kind = kind, .at = where, .finger = 1}}); }
  void lean(float down) { frame({{.kind = Kind::stick, .at = {0, down}}}); }
  void key(Kind kind, ui::Key which) { frame({{.kind = kind, .key = which}}); }
};

}  // namespace

TEST_CASE("a click places the cue ball, a click aims, and letting go strikes in that frame") {
  PoolHall hall("casual");
  REQUIRE(hall.striker().doing() == Doing::placing);
  hall.hold(hall.at({1.5, 0.4}));
  CHECK(hall.state().table.at[0].x == Approx(rules::nine_foot.head_string()));
  CHECK(hall.state().table.at[0].y == Approx(0.4).margin(0.001));
  hall.hold(hall.at({0.935, 0.7}));
  CHECK(rules::stroke_in(*hall.gestured).aim == Approx(45'000).margin(50));
  hall.point(hall.on_cue(0.1));
  hall.down();
  hall.point(hall.on_cue(0.6));
  REQUIRE_FALSE(hall.state().played);
  const int sounds = hall.sounds;
  hall.up();
  CHECK(hall.state().played->stroke.speed == 8000);
  CHECK(hall.scene->show().balls()[0].centre != on_screen(hall.state().played->before.at[0]));
  CHECK(hall.sounds > sounds);
  CHECK(hall.canvas.draw_calls() <= 16);
}

TEST_CASE_METHOD(StraightShot, "distance is power and home cancels, by mouse, finger and stick") {
  const int device = GENERATE(0, 1, 2);
  const bool pushed_home = GENERATE(false, true);
  const Vec2 grip = on_cue(0.2);
  const Vec2 back = on_cue(0.2 + longest_backswing / 2) + Vec2{0, 25};
  if (device == 0) {
    point(grip);
    down();
    point(back);
    point(pushed_home ? grip : back);
    up();
  } else if (device == 1) {
    finger(Kind::pointer_down, grip);
    finger(Kind::pointer_move, back);
    finger(Kind::pointer_up, pushed_home ? grip : back);
  } else {
    key(Kind::key_down, ui::Key::pad_a);
    lean(0.5F);
    frames(100);
    lean(pushed_home ? 0 : 0.5F);
    key(Kind::key_up, ui::Key::pad_a);
  }
  REQUIRE(state().played.has_value() != pushed_home);
  if (!pushed_home) {
    CHECK(state().played->stroke.speed == Approx(1000 * speed_at(0.5F)).margin(3));
    CHECK(state().played->stroke.aim == 0);
  }
}

TEST_CASE_METHOD(StraightShot, "no single click or tap of a key strikes, however long, wherever") {
  Random random(1);
  for (int click = 0; click < 300; ++click) {
    hold(Vec2{random.unit() * 1280, random.unit() * 676}, click % 50 == 0 ? 40 : 0);
  }
  hold(page().power.at(0.5F, 0.9F), 40);
  hold(on_cue(0.3), 40);
  hold(ui::Key::space, 8);
  CHECK_FALSE(state().played);
}

TEST_CASE_METHOD(StraightShot, "a right click, Escape and a lost focus each cancel a stroke") {
  point(on_cue(0.2));
  down();
  point(on_cue(0.4));
  REQUIRE(striker().doing() == Doing::pulling);
  const int way = GENERATE(0, 1, 2);
  if (way == 0) {
    down(Button::right);
  } else if (way == 1) {
    CHECK(scene->cancel());
  } else {
    frame({{Kind::focus_lost}});
  }
  point(on_cue(0.5));
  up();
  CHECK_FALSE(state().played);
  CHECK(striker().doing() == Doing::aiming);
}

TEST_CASE_METHOD(StraightShot, "the aim stays while the pointer crosses the table to the dials") {
  frame({{.kind = Kind::wheel, .at = pointer, .wheel = 2}});
  point(at({1.6, 1}));
  point(at({2.4, 1.2}));
  hold(page().spin.at(0.5F, 0.98F));
  hold(page().elevation.at(0.7F, 0.28F));
  point(at({1, 0.2}));
  const float scale = page().power.h - 18;
  drag(page().power.at(0.5F, 0) + Vec2{0, 9}, page().power.at(0.5F, 0) + Vec2{0, 9 + scale / 2});
  REQUIRE(state().played);
  const rules::Stroke& stroke = state().played->stroke;
  CHECK((stroke.height == -500 && stroke.side == 0 && stroke.elevation == 450));
  CHECK(stroke.aim == 100);
  CHECK(stroke.speed == Approx(1000 * speed_at(0.5F)).margin(2));
}

TEST_CASE_METHOD(StraightShot, "from behind, a drag sideways aims and a drag down strikes") {
  press("View from behind");
  REQUIRE(striker().looks_from_behind());
  const Vec2 middle = page().room.centre();
  drag(middle, middle + Vec2{page().room.w / 10, 0});
  CHECK(striker().cue().aim == Approx(-3).margin(0.01));
  drag(middle, middle + Vec2{5, 100});
  CHECK(state().played.value().stroke.aim == 357'000);
  CHECK_FALSE(striker().looks_from_behind());
}

}  // namespace orbcade::client::pool
