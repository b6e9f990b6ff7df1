#include "client/screens/studio/playback_controls.hpp"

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

void draw_marks(gfx::Canvas& canvas, const ReplayIndex& replay_index, const Ruler& ruler) {
  const float lane_height = ruler.track.h / static_cast<float>(replay_index.seats());
  std::array<const TimedMark*, max_seats> last{};
  for (const TimedMark& timed : replay_index.marks()) {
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
  return fmt::format("{}: {} {}", shown_name(players, mark.seat), tr(mark.kind),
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

const TimedMark* mark_near(const ReplayIndex& replay_index, const Ruler& ruler, Vec2 pointer) {
  const auto lane = static_cast<int>((pointer.y - ruler.track.y) / ruler.track.h *
                                     static_cast<float>(replay_index.seats()));
  const TimedMark* nearest = nullptr;
  float best = snap_distance;
  for (const TimedMark& timed : replay_index.marks()) {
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

void loop_from_here(ReplayPlayer& replay_player) {
  const Tick end = replay_player.replay_index()->end();
  const Tick to = replay_player.loop() ? replay_player.loop()->to : end;
  replay_player.set_loop(TickRange{replay_player.tick(), to > replay_player.tick() ? to : end});
}

void loop_to_here(ReplayPlayer& replay_player) {
  const Tick from = replay_player.loop() ? replay_player.loop()->from : Tick{0};
  replay_player.set_loop(
      TickRange{from < replay_player.tick() ? from : Tick{0}, replay_player.tick()});
}

void toggle_loop(ReplayPlayer& replay_player) {
  const TickRange around{replay_player.tick() - leap_ticks / 2,
                         replay_player.tick() + leap_ticks / 2};
  replay_player.set_loop(replay_player.loop() ? std::nullopt : std::optional(around));
}

void obey_key(ReplayPlayer& replay_player, const ui::Event& event) {
  const auto is = [&event](Key key, Key pad = Key::none) {
    return event.key != Key::none && (event.shortcut() == key || event.key == pad);
  };
  if (is(Key::left, Key::pad_left) || is(Key::right, Key::pad_right)) {
    replay_player.seek(replay_player.tick() +
                       (is(Key::left, Key::pad_left) ? -leap_ticks : leap_ticks));
  } else if (is(Key::comma, Key::pad_x) || is(Key::period, Key::pad_y)) {
    replay_player.step(is(Key::comma, Key::pad_x) ? -1 : 1);
  } else if (is(Key::p, Key::pad_l) || is(Key::n, Key::pad_r)) {
    replay_player.skip(is(Key::p, Key::pad_l) ? -1 : 1);
  } else if (event.repeat) {
    return;
  } else if (is(Key::space, Key::pad_a)) {
    replay_player.play(!replay_player.playing());
  } else if (is(Key::down, Key::pad_down) || is(Key::up, Key::pad_up)) {
    replay_player.change_speed(is(Key::down, Key::pad_down) ? -1 : 1);
  } else if (is(Key::home) || is(Key::end)) {
    replay_player.seek(is(Key::home) ? Tick{0} : replay_player.replay_index()->end());
  } else if (is(Key::i)) {
    loop_from_here(replay_player);
  } else if (is(Key::o)) {
    loop_to_here(replay_player);
  } else if (is(Key::l)) {
    toggle_loop(replay_player);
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

// Takes its room off the left.
void transport(ui::Ui& ui, ReplayPlayer& replay_player, Rect& row) {
  const auto square = [&row](float gap = 6) { return row.cut_left(row.h, gap); };
  if (skip_button(ui, "##Previous event", square(), -1)) {
    replay_player.skip(-1);
  }
  if (ui.button("Step back", square(), {.icon = Icon::left})) {
    replay_player.step(-1);
  }
  if (ui.button("Play or pause", row.cut_left(row.h * 1.4F, 6),
                {.look = ui::Look::primary,
                 .icon = replay_player.playing() ? Icon::pause : Icon::play})) {
    replay_player.play(!replay_player.playing());
  }
  if (ui.button("Step forward", square(), {.icon = Icon::right})) {
    replay_player.step(1);
  }
  if (skip_button(ui, "##Next event", square(ui.compact() ? 10 : 18), 1)) {
    replay_player.skip(1);
  }
}

void clock_and_speed(ui::Ui& ui, ReplayPlayer& replay_player, Rect row) {
  gfx::Canvas& canvas = ui.canvas();
  const Rect clock = row.cut_left(ui.compact() ? 104 : 170);
  canvas.text(fmt::format("{} / {}", match_clock(replay_player.tick()),
                          match_clock(replay_player.replay_index()->end())),
              clock.at(0, 0.28F),
              {.size = 18, .weight = Weight::bold, .max_width = clock.w, .tabular = true});
  canvas.text(tr("tick {}", number(replay_player.tick())), clock.at(0, 0.78F),
              {.size = 13, .colour = gfx::theme::muted, .tabular = true});

  if (ui.button("Faster", row.cut_right(row.h),
                {.icon = Icon::plus, .enabled = replay_player.speed() < speeds.back()})) {
    replay_player.change_speed(1);
  }
  canvas.text(fmt::format("{}×", replay_player.speed()),
              row.cut_right(ui.compact() ? 48 : 64).centre(),
              {17, gfx::theme::text, Weight::bold, Align::centre});
  if (ui.button("Slower", row.cut_right(row.h, ui.compact() ? 6 : 18),
                {.icon = Icon::minus, .enabled = replay_player.speed() > speeds.front()})) {
    replay_player.change_speed(-1);
  }
  const bool roomy = row.w > 270;
  if (roomy && ui.button("To here", row.cut_right(92, 6), {.look = ui::Look::quiet})) {
    loop_to_here(replay_player);
  }
  if (roomy && ui.button("From here", row.cut_right(104, 6), {.look = ui::Look::quiet})) {
    loop_from_here(replay_player);
  }
  if (ui.button("Loop", row.cut_right(std::min(row.w, 80.0F)),
                {.selected = replay_player.loop().has_value()})) {
    toggle_loop(replay_player);
  }
}

}  // namespace

void PlaybackControls::timeline(ui::Ui& ui, ReplayPlayer& replay_player, const Flags& flags,
                                const Rect& area) {
  gfx::Canvas& canvas = ui.canvas();
  const ReplayIndex& replay_index = *replay_player.replay_index();
  const Ruler ruler{area.inset(8, 3), replay_index.end()};
  const ui::Touch touch = ui.touch("Timeline", area);
  const TimedMark* near =
      touch.hovered && !touch.held ? mark_near(replay_index, ruler, ui.pointer()) : nullptr;
  const Tick pointed = ruler.tick_at(ui.pointer().x);
  if (touch.held && pointed != replay_player.tick()) {
    replay_player.seek(pointed);
  }
  scrubbing_ = touch.held;
  if (!ui.pointer_down(ui::Button::right)) {
    loop_anchor_.reset();
  } else if (loop_anchor_) {
    replay_player.set_loop(TickRange{*loop_anchor_, pointed});
  } else if (touch.hovered) {
    loop_anchor_ = pointed;
  }

  canvas.box(area, 8, gfx::theme::well);
  const float now = ruler.x_of(replay_player.tick());
  canvas.box({area.x, area.y, now - area.x, area.h}, 8, ui.accent.faded(0.1F));
  if (const std::optional<TickRange>& loop = replay_player.loop()) {
    const float from = ruler.x_of(loop->from);
    const Rect range{from, area.y, std::max(2.0F, ruler.x_of(loop->to) - from), area.h};
    canvas.box(range, 4, gfx::theme::gold.faded(0.14F));
    canvas.outline(range, 4, 1.5F, gfx::theme::gold);
  }
  draw_marks(canvas, replay_index, ruler);
  draw_flags(canvas, flags, ruler);
  canvas.box({now - 1, area.y - 4, 2, area.h + 8}, 1, gfx::theme::text);
  canvas.circle({now, area.bottom() + 2}, 5 + touch.warmth, gfx::theme::text);

  if (near != nullptr) {
    draw_tooltip(canvas,
                 fmt::format("{}  {}", match_clock(near->tick),
                             describe_mark(near->mark, replay_player.info().players)),
                 ui.pointer().x, ruler.track);
  } else if (touch.hovered) {
    draw_tooltip(canvas, match_clock(pointed), ui.pointer().x, ruler.track);
  }
}

void PlaybackControls::frame(ui::Ui& ui, ReplayPlayer& replay_player, const Flags& flags,
                             Rect area) {
  for (const ui::Event& event : ui.events()) {
    if (event.kind == ui::Event::Kind::key_down && !event.control && !ui.typing() &&
        !ui.navigation) {
      obey_key(replay_player, event);
    }
  }
  ui.panel(area);
  area = ui.compact() ? area.inset(10) : area.inset(14, 12);
  Rect row = area.cut_bottom(ui.target(40), ui.upright() ? 6 : ui.flat() ? 8 : 12);
  Rect own_row = ui.upright() ? area.cut_bottom(row.h, 8).inset((area.w - 262) / 2, 0) : Rect{};
  transport(ui, replay_player, ui.upright() ? own_row : row);
  if (row.w > 300) {
    clock_and_speed(ui, replay_player, row);
  }
  timeline(ui, replay_player, flags, area);
}

}  // namespace orbcade::client::studio
