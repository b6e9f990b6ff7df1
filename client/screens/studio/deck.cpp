#include "client/screens/studio/deck.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/portrait.hpp"

namespace orbcade::client::studio {
namespace {

using gfx::Icon;
using ui::Key;

constexpr int leap_ticks = 5 * ticks_per_second;
constexpr float snap_distance = 5;

// Maps ticks to places along the timeline.
struct Ruler {
  Rect track;
  Tick end{};

  float x_of(Tick tick) const {
    return track.x + track.w * static_cast<float>(number(tick)) /
                         static_cast<float>(std::max(1, number(end)));
  }
  Tick tick_at(float x) const {
    return Tick{static_cast<int>(std::lrint(gfx::ease::between(x, track.x, track.right()) *
                                            static_cast<float>(number(end))))};
  }
};

void draw_mark(gfx::Canvas& canvas, const Mark& mark, Vec2 at, float lane_height) {
  const Colour colour = gfx::theme::seats[index(mark.seat)];
  const float unit = std::min(lane_height / 2, 6.0F);
  const float weight = std::min(1.0F, 0.55F + static_cast<float>(mark.size) / 16);
  if (mark.kind == "foul") {
    canvas.capsule(at - Vec2{unit, unit} * 0.7F, at + Vec2{unit, unit} * 0.7F, 2,
                   gfx::theme::danger);
    canvas.capsule(at - Vec2{unit, -unit} * 0.7F, at + Vec2{unit, -unit} * 0.7F, 2,
                   gfx::theme::danger);
  } else if (mark.kind == "attack") {
    canvas.box(Rect::around(at, Vec2{unit, unit} * (1.6F * weight)), 1, colour.lighter(0.35F),
               gfx::pi / 4);
  } else if (mark.kind == "chain") {
    canvas.circle(at, unit * weight, colour);
  } else {
    canvas.box(Rect::around(at, {2.5F, unit * 1.7F}), 1, colour.faded(mark.size > 0 ? 1 : 0.65F));
  }
}

void draw_marks(gfx::Canvas& canvas, const Reel& reel, const Ruler& ruler) {
  const float lane_height = ruler.track.h / static_cast<float>(reel.seats());
  std::array<const TimedMark*, max_seats> last{};
  for (const TimedMark& timed : reel.marks()) {
    const float x = ruler.x_of(timed.tick);
    const TimedMark*& before = last[index(timed.mark.seat)];
    if (ends_round(timed.mark)) {
      canvas.box({x - 0.5F, ruler.track.y, 1, ruler.track.h}, 0, gfx::theme::muted);
    } else if (before == nullptr || before->mark.kind != timed.mark.kind ||
               x - ruler.x_of(before->tick) >= 2) {  // a long match has more marks than pixels
      const float lane = static_cast<float>(number(timed.mark.seat)) + 0.5F;
      draw_mark(canvas, timed.mark, {x, ruler.track.y + lane_height * lane}, lane_height);
      before = &timed;
    }
  }
}

std::string describe_mark(const Mark& mark, const std::vector<Player>& players) {
  if (mark.kind == "draw") {
    return fmt::format("{} {}: {}", tr("round"), mark.size, tr("draw"));
  }
  return fmt::format("{}: {} {}", shown_name(players[index(mark.seat)]), tr(mark.kind),
                     mark.size > 0 ? std::to_string(mark.size) : "");
}

void draw_flags(gfx::Canvas& canvas, const Flags& flags, const Ruler& ruler) {
  for (const auto& point : flags.points) {
    draw_icon(canvas, Icon::star, {ruler.x_of(point->played.from), ruler.track.y - 6}, 15,
              point->better ? gfx::theme::gold : gfx::theme::faint);
  }
  for (const Flaw& flaw : flags.flaws) {
    canvas.box({ruler.x_of(flaw.tick) - 1.5F, ruler.track.y - 4, 3, ruler.track.h + 8}, 1,
               gfx::theme::danger);
  }
}

const TimedMark* mark_near(const Reel& reel, const Ruler& ruler, Vec2 pointer) {
  const auto lane = static_cast<int>((pointer.y - ruler.track.y) / ruler.track.h *
                                     static_cast<float>(reel.seats()));
  const TimedMark* nearest = nullptr;
  float best = snap_distance;
  for (const TimedMark& timed : reel.marks()) {
    const float apart = std::abs(ruler.x_of(timed.tick) - pointer.x);
    if (apart < best && (number(timed.mark.seat) == lane || ends_round(timed.mark))) {
      best = apart;
      nearest = &timed;
    }
  }
  return nearest;
}

void draw_tooltip(gfx::Canvas& canvas, const std::string& words, float x, const Rect& track) {
  const gfx::TextStyle style{14, gfx::theme::text, Weight::bold, Align::centre};
  const float width = canvas.text_width(words, style) + 20;
  const Rect box{std::max(track.x, std::min(x - width / 2, track.right() - width)), track.y - 40,
                 width, 28};
  canvas.box(box, 8, gfx::theme::raised);
  canvas.text(words, box.centre(), style);
}

void loop_from_here(Projector& projector) {
  const Tick end = projector.reel()->end();
  const Tick to = projector.loop() ? projector.loop()->to : end;
  projector.set_loop(TickRange{projector.tick(), to > projector.tick() ? to : end});
}

void loop_to_here(Projector& projector) {
  const Tick from = projector.loop() ? projector.loop()->from : Tick{0};
  projector.set_loop(TickRange{from < projector.tick() ? from : Tick{0}, projector.tick()});
}

void toggle_loop(Projector& projector) {
  const TickRange around{projector.tick() - leap_ticks / 2, projector.tick() + leap_ticks / 2};
  projector.set_loop(projector.loop() ? std::nullopt : std::optional(around));
}

void obey_key(Projector& projector, const ui::Event& event) {
  const auto is = [&event](Key key, Key pad = Key::none) {
    return event.key != Key::none && (event.key == key || event.key == pad);
  };
  if (is(Key::left, Key::pad_left) || is(Key::right, Key::pad_right)) {
    projector.seek(projector.tick() + (is(Key::left, Key::pad_left) ? -leap_ticks : leap_ticks));
  } else if (is(Key::comma, Key::pad_x) || is(Key::period, Key::pad_y)) {
    projector.step(is(Key::comma, Key::pad_x) ? -1 : 1);
  } else if (is(Key::p, Key::pad_l) || is(Key::n, Key::pad_r)) {
    projector.skip(is(Key::p, Key::pad_l) ? -1 : 1);
  } else if (event.repeat) {
    return;
  } else if (is(Key::space, Key::pad_a)) {
    projector.play(!projector.playing());
  } else if (is(Key::down, Key::pad_down) || is(Key::up, Key::pad_up)) {
    projector.change_speed(is(Key::down, Key::pad_down) ? -1 : 1);
  } else if (is(Key::home) || is(Key::end)) {
    projector.seek(is(Key::home) ? Tick{0} : projector.reel()->end());
  } else if (is(Key::i)) {
    loop_from_here(projector);
  } else if (is(Key::o)) {
    loop_to_here(projector);
  } else if (is(Key::l)) {
    toggle_loop(projector);
  }
}

// A button whose face is a triangle that runs into a bar.
bool skip_button(ui::Ui& ui, std::string_view label, const Rect& area, float direction) {
  const bool pressed = ui.button(label, area);
  const Vec2 at = area.centre();
  const std::array corners{at + Vec2{-6 * direction, -6}, at + Vec2{4 * direction, 0},
                           at + Vec2{-6 * direction, 6}};
  ui.canvas().polygon(corners, gfx::theme::text);
  ui.canvas().box(Rect::around(at + Vec2{6 * direction, 0}, {2.5F, 14}), 1, gfx::theme::text);
  return pressed;
}

void transport(ui::Ui& ui, Projector& projector, Rect row) {
  const auto square = [&row](float gap = 6) { return row.cut_left(row.h, gap); };
  if (skip_button(ui, "##Previous event", square(), -1)) {
    projector.skip(-1);
  }
  if (ui.button("Step back", square(), {.icon = Icon::left})) {
    projector.step(-1);
  }
  if (ui.button(
          "Play or pause", row.cut_left(row.h * 1.4F, 6),
          {.look = ui::Look::primary, .icon = projector.playing() ? Icon::pause : Icon::play})) {
    projector.play(!projector.playing());
  }
  if (ui.button("Step forward", square(), {.icon = Icon::right})) {
    projector.step(1);
  }
  if (skip_button(ui, "##Next event", square(18), 1)) {
    projector.skip(1);
  }

  gfx::Canvas& canvas = ui.canvas();
  const Rect clock = row.cut_left(170);
  canvas.text(
      fmt::format("{} / {}", match_clock(projector.tick()), match_clock(projector.reel()->end())),
      clock.at(0, 0.28F), {.size = 18, .weight = Weight::bold, .tabular = true});
  canvas.text(tr("tick {}", number(projector.tick())), clock.at(0, 0.78F),
              {.size = 13, .colour = gfx::theme::muted, .tabular = true});

  if (ui.button("Faster", row.cut_right(row.h),
                {.icon = Icon::plus, .enabled = projector.speed() < speeds.back()})) {
    projector.change_speed(1);
  }
  canvas.text(fmt::format("{}×", projector.speed()), row.cut_right(64).centre(),
              {17, gfx::theme::text, Weight::bold, Align::centre});
  if (ui.button("Slower", row.cut_right(row.h, 18),
                {.icon = Icon::minus, .enabled = projector.speed() > speeds.front()})) {
    projector.change_speed(-1);
  }
  if (ui.button("To here", row.cut_right(92, 6), {.look = ui::Look::quiet})) {
    loop_to_here(projector);
  }
  if (ui.button("From here", row.cut_right(104, 6), {.look = ui::Look::quiet})) {
    loop_from_here(projector);
  }
  if (ui.button("Loop", row.cut_right(80), {.selected = projector.loop().has_value()})) {
    toggle_loop(projector);
  }
}

}  // namespace

void Deck::timeline(ui::Ui& ui, Projector& projector, const Flags& flags, const Rect& area) {
  gfx::Canvas& canvas = ui.canvas();
  const Reel& reel = *projector.reel();
  const Ruler ruler{area.inset(8, 3), reel.end()};
  const ui::Touch touch = ui.touch("Timeline", area);
  const TimedMark* near =
      touch.hovered && !touch.held ? mark_near(reel, ruler, ui.pointer()) : nullptr;
  const Tick pointed = ruler.tick_at(ui.pointer().x);
  if (touch.held && pointed != projector.tick()) {
    projector.seek(pointed);
  }
  scrubbing_ = touch.held;
  if (!ui.pointer_down(ui::Button::right)) {
    loop_anchor_.reset();
  } else if (loop_anchor_) {
    projector.set_loop(TickRange{*loop_anchor_, pointed});
  } else if (touch.hovered) {
    loop_anchor_ = pointed;
  }

  canvas.box(area, 8, gfx::theme::well);
  const float now = ruler.x_of(projector.tick());
  canvas.box({area.x, area.y, now - area.x, area.h}, 8, ui.accent.faded(0.1F));
  if (const std::optional<TickRange>& loop = projector.loop()) {
    const float from = ruler.x_of(loop->from);
    const Rect range{from, area.y, std::max(2.0F, ruler.x_of(loop->to) - from), area.h};
    canvas.box(range, 4, gfx::theme::gold.faded(0.14F));
    canvas.outline(range, 4, 1.5F, gfx::theme::gold);
  }
  draw_marks(canvas, reel, ruler);
  draw_flags(canvas, flags, ruler);
  canvas.box({now - 1, area.y - 4, 2, area.h + 8}, 1, gfx::theme::text);
  canvas.circle({now, area.bottom() + 2}, 5 + touch.warmth, gfx::theme::text);

  if (near != nullptr) {
    draw_tooltip(canvas,
                 fmt::format("{}  {}", match_clock(near->tick),
                             describe_mark(near->mark, projector.info().players)),
                 ui.pointer().x, ruler.track);
  } else if (touch.hovered) {
    draw_tooltip(canvas, match_clock(pointed), ui.pointer().x, ruler.track);
  }
}

void Deck::frame(ui::Ui& ui, Projector& projector, const Flags& flags, Rect area) {
  for (const ui::Event& event : ui.events()) {
    if (event.kind == ui::Event::Kind::key_down && !event.control && !ui.typing() &&
        !ui.navigation) {
      obey_key(projector, event);
    }
  }
  ui.panel(area);
  area = area.inset(14, 12);
  transport(ui, projector, area.cut_bottom(40, 12));
  timeline(ui, projector, flags, area);
}

}  // namespace orbcade::client::studio
