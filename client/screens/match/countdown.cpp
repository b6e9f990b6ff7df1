#include "client/screens/match/countdown.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/parts.hpp"

namespace orbcade::client {
namespace {

// The server holds the clock for two seconds, which makes three beats.
constexpr double beat_seconds = 2.0 / 3;
constexpr float go_seconds = 0.3F;
constexpr float dial_radius = 84;

// The first half of the seats come in from the left, and the rest from the right.
void draw_rivals(gfx::Canvas& canvas, const Rect& band, const session::MatchSource& source,
                 float arrived) {
  const session::MatchInfo& info = source.info();
  const int seats = static_cast<int>(info.players.size());
  const int on_left = (seats + 1) / 2;
  for (int seat = 0; seat < seats; ++seat) {
    const float side = seat < on_left ? -1 : 1;
    const int rows = seat < on_left ? on_left : seats - on_left;
    const float height = band.h / static_cast<float>(rows);
    const float y =
        band.y + height * (static_cast<float>(seat < on_left ? seat : seat - on_left) + 0.5F);
    const Seat shown = info.seat_in_line(seat);
    const Colour colour = seat_colour(info, shown);
    const Vec2 middle{band.centre().x, y};
    const Vec2 reach{side * band.w / 2, 0};
    const Vec2 half{0, height / 2};
    const Colour lit = colour.faded(0.42F * arrived);
    canvas.quad({middle - half, middle + reach - half, middle + reach + half, middle + half},
                {lit, lit.faded(0), lit.faded(0), lit});
    const float radius = height * 0.36F;
    const Vec2 face = middle + Vec2{side * (dial_radius + 34 + radius + 260 * (1 - arrived)), 0};
    const auto fade = canvas.faded(arrived);
    draw_avatar(canvas, face, radius, info.players, shown);
    const std::string line = rows > 1 ? "" : rating_and_ping(source, shown);
    canvas.text(line, face + Vec2{side * (radius + 20), 28},
                {24, theme::text, Weight::bold, side < 0 ? Align::right : Align::left});
    canvas.text(shown_name(info.players, shown),
                face + Vec2{side * (radius + 20), line.empty() ? 0 : -12},
                {rows > 1 ? 26.0F : 36.0F, colour.lighter(0.4F), Weight::heavy,
                 side < 0 ? Align::right : Align::left, band.w / 2 - dial_radius - 2 * radius - 80,
                 1, true});
  }
}

}  // namespace

void Countdown::draw(Shell& shell, Rect window, const session::MatchSource& source,
                     double seconds_left) {
  const session::MatchInfo& info = source.info();
  ui::Ui& ui = shell.ui();
  const auto beats = static_cast<float>(seconds_left / beat_seconds);
  // A start that is only a moment away is not counted down to.
  const int count = count_ <= 0 && beats < 1 ? 0 : std::min(3, static_cast<int>(std::ceil(beats)));
  if (const int before = std::exchange(count_, count); before != count) {
    since_beat_ = count > 0 || before > 0 ? 0 : since_beat_;
    if (count > 0) {
      ui.audio().play(audio::cue::count, {.jitter = 0});
    } else {
      shell.log("match running");
    }
  }
  since_beat_ += ui.seconds();
  age_ += ui.seconds();
  if (count == 0 && since_beat_ > go_seconds) {
    return;
  }
  gfx::Canvas& canvas = shell.canvas();
  const bool calm = shell.preferences().reduced_motion;
  const gfx::Transform shrunk{std::clamp(window.w / 900, 0.45F, 1.0F), {}};
  const auto view = canvas.transformed(shrunk);
  window = shrunk.to_local(window);
  const Vec2 centre = window.at(0.5F, 0.5F);
  if (info.players.size() > 1 && count > 0) {
    // It is gone for the last half beat, so that the boards can be read.
    const auto leaving = canvas.faded(ease::between(beats, 0.5F, 0.9F));
    const Rect band = Rect::around(centre, {window.w + 4, 124});
    canvas.box(band, 0, theme::night.faded(0.97F));
    draw_rivals(canvas, band, source, calm ? 1 : ease::out(age_ / 0.35F));
    canvas.outline(band.inset(-4, 0), 0, 2, gfx::white.faded(0.25F));
    const Rect pill = Rect::around(centre + Vec2{0, dial_radius + 40}, {230, 46});
    canvas.box(pill, 23, info.rated ? theme::gold : theme::raised);
    canvas.text(info.rated ? tr("Rated match") : tr("Casual match"), pill.centre(),
                {24, info.rated ? theme::night : theme::text, Weight::heavy, Align::centre, 206});
  }
  const float going = count > 0 ? 0 : since_beat_ / go_seconds;
  const auto fade = canvas.faded(1 - ease::smooth(going));
  const float radius = dial_radius + 40 * ease::out(going);
  // Once play has begun only the ring is left, so that nothing is hidden.
  if (count > 0) {
    canvas.glow(centre, radius * 1.7F, ui.accent.faded(0.35F));
    canvas.circle(centre, radius, {theme::raised, theme::night});
  }
  canvas.arc(centre, radius, 8, -gfx::pi / 2, 2 * gfx::pi * (count > 0 ? ease::unit(beats / 3) : 1),
             ui.accent);
  // Each game says "go" in its own way.
  canvas.text(count > 0 ? std::to_string(count) : "", centre - Vec2{0, 3},
              {100, ui.accent.lighter(0.4F), Weight::heavy, Align::centre, 170,
               calm ? 1 : ease::out_back(since_beat_ / 0.25F), true});
}

}  // namespace orbcade::client
