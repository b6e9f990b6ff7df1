#include "client/screens/match/rival_corner.hpp"

#include "client/session/live_match.hpp"

namespace orbcade::client {
namespace {

constexpr Seat rival_seat{1};
constexpr float move_seconds = 3;
constexpr float reaction_seconds = 2.8F;
// Between two lines, and between two of the same.
constexpr float least_silence_seconds = 15;
constexpr float least_repeat_seconds = 60;

}  // namespace

bool RivalCorner::has_moved_well(const World& world, Seat seat, float seconds) {
  Watched& watched = seats_.at(index(seat));
  const std::int64_t figure = figure_of(world, seat, journey_.figure);
  const std::int64_t rise = figure - watched.figure.value_or(figure);
  watched.figure = figure;
  watched.since_gain = rise > 0 ? 0 : watched.since_gain + seconds;
  watched.gain = watched.since_gain > move_seconds ? 0 : watched.gain + rise;
  return rise > 0 && watched.gain >= journey_.notable_gain;
}

void RivalCorner::react(Expression expression, std::string_view line) {
  expression_ = expression;
  since_reaction_ = 0;
  if (is_over_ ||
      speech_.age() > (line == last_line_ ? least_repeat_seconds : least_silence_seconds)) {
    speech_.say(rival_, last_line_ = line);
  }
}

void RivalCorner::follow(const session::LiveMatch& match, float seconds) {
  since_reaction_ += seconds;
  if (match.result()) {
    const bool lost = match.result()->outcome.is_won_by(Seat{0});
    if (!std::exchange(is_over_, true)) {
      lost ? react(Expression::sad, rival_.lines.on_losing)
           : react(Expression::glad, rival_.lines.on_winning);
    }
  } else if (has_moved_well(match.world_for(Seat{0}), Seat{0}, seconds)) {
    react(Expression::worried, rival_.lines.wince);
  } else if (has_moved_well(match.confirmed(), rival_seat, seconds)) {
    react(Expression::glad, rival_.lines.boast);
  } else if (since_reaction_ > reaction_seconds) {
    expression_ = Expression::calm;
  }
}

void RivalCorner::draw(Shell& shell, const Rect& window, const session::LiveMatch& match,
                       const std::optional<Rect>& strip) {
  ui::Ui& ui = shell.ui();
  gfx::Canvas& canvas = ui.canvas();
  follow(match, ui.seconds());
  speech_.advance(shell);

  // Elsewhere it takes the place that every scene leaves for the emotes' button.
  const bool large = journey_.margin > 0 && !ui.compact() && window.w > 1.75F * window.h;
  const float radius = large ? journey_.margin / 3 : 21;
  const Vec2 face = window.at(1, 0) + (large          ? Vec2{-journey_.margin / 2, 140}
                                       : ui.upright() ? Vec2{-78, 30}
                                       : ui.flat()    ? Vec2{-28, 80}
                                                      : Vec2{-31, 92});
  const float hop = expression_ == Expression::calm || shell.preferences().reduced_motion
                        ? 0
                        : ease::wobble(since_reaction_, 2);
  draw_face(canvas, face - Vec2{0, 0.16F * radius * hop}, radius, rival_.looks,
            {expression_, speech_.mouth_open()});

  if (speech_.age() >= reaction_seconds) {
    return;
  }
  ui.animate();
  const auto fade = canvas.faded(ease::unit((reaction_seconds - speech_.age()) * 4));
  const bool below = large && journey_.margin > 150;
  const float size = ui.compact() ? 13 : 15;
  const Vec2 extent = speech_.bubble_size(
      canvas, below ? journey_.margin - 8 : std::min(420.0F, window.w - 116), size);
  Rect bubble{window.right() - (ui.upright() ? 110.0F : 66.0F) - extent.x, 4, extent.x, extent.y};
  if (below) {
    bubble = {face.x - extent.x / 2, face.y + radius + 16, extent.x, extent.y};
  } else if (strip && !ui.compact()) {
    bubble = Rect::around(canvas.transform().to_local(*strip).centre(), extent);
  }
  speech_.draw(canvas, bubble, face, size);
}

}  // namespace orbcade::client
