#include "client/games/pool/scene/dials.hpp"

namespace orbcade::client::pool {
namespace {

namespace theme = gfx::theme;

constexpr double fine_degrees_a_unit = 0.01;

void caption(gfx::Canvas& canvas, std::string_view words, const Rect& dial) {
  canvas.text(words, dial.at(0.5F, 0) - Vec2{0, 16},
              {13, theme::muted, gfx::Weight::bold, gfx::Align::centre, 104});
}

ui::Touch touch_of(const Stage& stage, bool live, std::string_view label, const Rect& area) {
  return live ? stage.ui.touch(label, area) : ui::Touch{};
}

gfx::Colour heat(float power) {
  return power < 0.5F ? gfx::mix(theme::good, theme::gold, power * 2)
                      : gfx::mix(theme::gold, theme::danger, power * 2 - 1);
}

// Hovering previews a power; dragging and letting go strikes with it.
void power_dial(const Stage& stage, Striker& striker, float power) {
  gfx::Canvas& canvas = stage.canvas;
  const Rect scale = power_area.inset(7, 9);
  const ui::Touch touch = touch_of(stage, striker.at_the_cue(), "Power", power_area.inset(-12));
  const float pointed = (stage.ui.pointer().y - scale.y) / scale.h;
  if (touch.held && stage.ui.pointer_down() && !stage.ui.pointer_down(ui::Button::right)) {
    const auto presses =
        std::ranges::count(stage.ui.events(), ui::Event::Kind::pointer_down, &ui::Event::kind);
    if (presses > 0 || striker.drawing_back()) {
      striker.pull(pointed);
    }
  } else if (striker.doing() == Striker::Doing::pulling) {
    striker.release(stage);
  } else if (touch.hovered) {
    striker.preview(pointed);
  }

  caption(canvas, ui::tr("Power"), power_area);
  canvas.box(power_area, 14, theme::well);
  canvas.outline(power_area, 14, 1.5F, gfx::mix(theme::edge, theme::accent, touch.warmth));
  constexpr int bars = 28;
  for (int bar = 0; bar < bars; ++bar) {
    const float share = static_cast<float>(bar) / bars;
    const float lit = std::clamp((power - share) * bars, 0.0F, 1.0F);
    const Vec2 size{scale.w * (0.55F + 0.45F * share), scale.h / bars - 3.5F};
    canvas.box(Rect::around(scale.at(0.5F, share + 0.5F / bars), size), 3,
               heat(share).faded(0.2F + 0.8F * lit));
  }
  if (power > 0) {
    canvas.glow(scale.at(0.5F, power), 38, heat(power).faded(0.4F));
  }
  if (striker.at_the_cue() || power > 0) {
    const float marked = power > 0 ? power : striker.previewed_power();
    canvas.capsule(scale.at(0, marked) - Vec2{9, 0}, scale.at(1, marked) + Vec2{9, 0}, 3,
                   theme::text);
    canvas.text(
        fmt::format("{:.0f}%", marked * 100), power_area.at(0.5F, 1) + Vec2{0, 18},
        {.size = 15, .weight = gfx::Weight::bold, .align = gfx::Align::centre, .tabular = true});
  }
}

// The whole face of the ball stands for the part of it that the tip can grip.
void spin_dial(const Stage& stage, Striker& striker, const rules::Cue& cue) {
  gfx::Canvas& canvas = stage.canvas;
  constexpr Vec2 centre = spin_area.centre();
  constexpr float radius = spin_area.w / 2;
  constexpr double reach = (radius - 10) / rules::max_tip_offset;
  const ui::Touch touch = touch_of(stage, striker.at_the_cue(), "Spin", spin_area);
  if (touch.held) {
    const Vec2 offset = stage.ui.pointer() - centre;
    // Close to an axis counts as on it, so that pure follow or draw is easy to pick.
    const auto snapped = [](float part) { return std::abs(part) < 3 ? 0 : part / reach; };
    striker.set_tip({snapped(offset.x), snapped(-offset.y)});
  }
  caption(canvas, ui::tr("Spin"), spin_area);
  canvas.ring(centre, radius + 4, 2, theme::accent.faded(touch.warmth));
  canvas.circle(centre, radius, {gfx::rgb(0xe9e6df), gfx::rgb(0x9fa3b4)});
  canvas.shadow(spin_area.inset(12).moved({-3, -5}), radius, 20, gfx::white.faded(0.8F));
  const gfx::Colour line = theme::night.faded(0.16F);
  canvas.capsule(centre - Vec2{radius - 5, 0}, centre + Vec2{radius - 5, 0}, 1, line);
  canvas.capsule(centre - Vec2{0, radius - 5}, centre + Vec2{0, radius - 5}, 1, line);
  canvas.ring(centre, radius / 2, 1, line);
  canvas.circle(centre + Vec2{cue.side * reach, -cue.height * reach}, 7.5F,
                {theme::danger, theme::red.darker(0.2F)});
}

void elevation_dial(const Stage& stage, Striker& striker, const rules::Cue& cue) {
  gfx::Canvas& canvas = stage.canvas;
  constexpr Vec2 ball = elevation_area.at(0.2F, 0.78F);
  const ui::Touch touch = touch_of(stage, striker.at_the_cue(), "Elevation", elevation_area);
  if (touch.held) {
    const Vec2 offset = stage.ui.pointer() - ball;
    striker.set_elevation(std::round(rules::degrees_of({offset.x, -offset.y})));
  }
  caption(canvas, ui::tr("Cue {:.0f}°", cue.elevation), elevation_area);
  canvas.box(elevation_area, 14, theme::well);
  canvas.outline(elevation_area, 14, 1.5F, gfx::mix(theme::edge, theme::accent, touch.warmth));
  constexpr auto radians = [](double degrees) {
    return static_cast<float>(degrees) * -gfx::pi / 180;
  };
  canvas.arc(ball, 52, 2, 0, radians(rules::max_elevation), theme::raised);
  canvas.arc(ball, 52, 2, 0, radians(cue.elevation), theme::accent);
  canvas.capsule(ball + Vec2{-8, 9}, ball + Vec2{58, 9}, 2, gfx::rgb(0x17917c));
  canvas.circle(ball, 8, {gfx::white, theme::muted});
  const Vec2 along = gfx::heading(radians(cue.elevation));
  canvas.capsule(ball + along * 12, ball + along * 57, 4,
                 {gfx::rgb(0xf3d9a8), gfx::rgb(0xb9783c), true});
}

// A thumbwheel: its ridges follow the aim.
void fine_aim_dial(const Stage& stage, Striker& striker, const rules::Cue& cue) {
  gfx::Canvas& canvas = stage.canvas;
  const ui::Touch touch =
      touch_of(stage, striker.at_the_cue(), "Fine aim", fine_aim_area.inset(-8));
  striker.turn_wheel(touch.held ? std::optional(-stage.ui.pointer().y * fine_degrees_a_unit)
                                : std::nullopt);
  caption(canvas, ui::tr("Fine aim"), fine_aim_area);
  canvas.box(fine_aim_area, 12, theme::well);
  canvas.outline(fine_aim_area, 12, 1.5F, gfx::mix(theme::edge, theme::accent, touch.warmth));
  constexpr int ridges = 16;
  const double turned = -cue.aim / fine_degrees_a_unit / 12;
  for (int ridge = 0; ridge < ridges; ++ridge) {
    const auto angle = static_cast<float>((ridge + turned - std::floor(turned)) / ridges) * gfx::pi;
    const Vec2 middle =
        fine_aim_area.centre() - Vec2{0, std::cos(angle) * (fine_aim_area.h / 2 - 7)};
    canvas.capsule(middle - Vec2{10, 0}, middle + Vec2{10, 0}, 2,
                   theme::muted.faded(std::sin(angle) * 0.8F));
  }
}

}  // namespace

void draw_dials(const Stage& stage, Striker& striker, const rules::Cue& cue, float power) {
  const auto fade = stage.canvas.faded(striker.at_the_cue() ? 1 : 0.6F);
  power_dial(stage, striker, power);
  spin_dial(stage, striker, cue);
  elevation_dial(stage, striker, cue);
  fine_aim_dial(stage, striker, cue);
}

}  // namespace orbcade::client::pool
