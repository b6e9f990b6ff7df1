#include "client/games/blobs/scene/scene.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/blobs/scene/actions.hpp"
#include "client/games/blobs/scene/board_view.hpp"
#include "client/games/blobs/scene/panels.hpp"
#include "client/games/blobs/scene/tray.hpp"
#include "client/games/blobs/scene/trim.hpp"
#include "common/games/blobs/rules/match.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr Vec2 design_size{1280, 720};

// Where a seat's board stands in the design space.
struct Place {
  Seat seat{};
  gfx::Transform transform;
  bool side_on_left = false;

  float pan() const { return transform.to_outer(well_area.centre()).x / design_size.x - 0.5F; }
};

// The seats of this computer come first.
std::vector<Place> lay_out(const session::MatchInfo& info) {
  const int seats = info.setup.seats;
  std::vector<Place> places;
  places.reserve(seats);
  for (int seat = 0; seat < seats; ++seat) {
    places.push_back({seat_at(seat)});
  }
  std::ranges::stable_partition(places, [&](const Place& p) { return info.is_local(p.seat); });
  if (seats == 1) {
    places[0].transform = {1, {476, 84}};
  } else if (seats == 2) {
    places[0].transform = {1, {186, 84}};
    places[1].transform = {1, {806, 84}};
    places[1].side_on_left = true;
  } else {
    const float pitch = (design_size.x - 24) / static_cast<float>(seats);
    const float scale = seats == 3 ? 0.875F : 0.75F;
    const float width = (well_area.w + side_gap + side_width) * scale;
    for (int position = 0; position < seats; ++position) {
      const float middle = 16 + pitch * (static_cast<float>(position) + 0.5F);
      places[position].transform = {scale, {middle - width / 2, 392 - well_area.h * scale / 2}};
    }
  }
  return places;
}

void draw_comet(gfx::Canvas& canvas, Vec2 from, Vec2 to, float share, int amount, Colour colour) {
  const Vec2 bend{(from.x + to.x) / 2, std::min(from.y, to.y) - 90};
  const float size = 8 + 2.2F * std::log2(static_cast<float>(amount));
  constexpr int tail_dots = 22;
  for (int dot = tail_dots - 1; dot >= 0; --dot) {
    const float along = gfx::ease::smooth(share - static_cast<float>(dot) * 0.008F);
    const Vec2 at = mix(mix(from, bend, along), mix(bend, to, along), along);
    const float strength = 1 - static_cast<float>(dot) / tail_dots;
    canvas.glow(at, size * (0.6F + 1.8F * strength), colour.faded(0.4F * strength));
    if (dot == 0) {
      canvas.circle(at, size * 0.65F, colour.lighter(0.85F));
    }
  }
}

class MatchScene final : public Scene {
 public:
  explicit MatchScene(const session::MatchInfo& info) : places_(lay_out(info)) {}

  void control(const Stage& stage, const Controls& controls) override {
    for (const ActionEvent& event : controls.actions) {
      if (const std::optional<Input> input = input_for(event)) {
        // Only with a key, since a player who is away must send nothing.
        send_handling(stage, event.seat);
        stage.source.send(event.seat, *input);
      }
    }
    for (const Seat seat : stage.source.info().local_seats) {
      release_stuck_keys(stage, controls, seat);
    }
    if (const std::optional<Input> input = std::exchange(button_, std::nullopt)) {
      stage.source.send(Seat{}, *input);
    }
  }

  void draw(const Stage& stage) override {
    if (std::exchange(jumps_, stage.source.jumps()) != stage.source.jumps()) {
      views_ = {};
    }
    if (stage.showing == Showing::card) {
      draw_card(stage);
      return;
    }
    // A narrow window gives up the empty margins beside two boards before it shrinks them.
    const float margin = places_.size() == 2 ? 120 : 0;
    gfx::Transform view = gfx::Transform::fit(design_size - Vec2{2 * margin, 0}, stage.area);
    view.offset.x -= margin * view.scale;
    const auto scope = stage.canvas.transformed(view);
    const Sight first(stage.source, places_.front().seat);
    danger_ = first.danger();
    if (const std::optional<Input> pressed = draw_panels(stage, first)) {
      button_ = pressed;
    }
    for (const Place& place : places_) {
      const Sight sight(stage.source, place.seat);
      const auto on_board = stage.canvas.transformed(place.transform);
      if (places_.size() == 2) {
        draw_mascot(stage, sight, place.side_on_left);
      }
      draw_plate(stage, sight);
      views_[index(place.seat)].draw(stage, sight, place.pan());
      draw_banners(stage, sight);
    }
    for (const Place& place : places_) {
      draw_attacks(stage, place);
    }
    for (const Place& place : places_) {
      const auto on_board = stage.canvas.transformed(place.transform);
      draw_side(stage, Sight(stage.source, place.seat), place.side_on_left);
      views_[index(place.seat)].draw_effects(stage.canvas);
    }
  }

  float danger() const override { return danger_; }

 private:
  static std::optional<Input> input_for(const ActionEvent& event) {
    const auto action = static_cast<Action>(event.action);
    const auto key = static_cast<rules::Key>(event.action);
    if (!event.down) {
      return action <= Action::down ? std::optional(rules::releasing(key)) : std::nullopt;
    }
    if (action <= Action::clockwise) {
      return rules::pressing(key);
    }
    return Input{action == Action::undo ? rules::kind::undo : rules::kind::restart};
  }

  static void send_handling(const Stage& stage, Seat seat) {
    const int delay = std::clamp(stage.preferences.repeat_delay_ticks, 1, rules::max_repeat_delay);
    const int interval =
        std::clamp(stage.preferences.repeat_interval_ticks, 1, rules::max_repeat_interval);
    const rules::Controls& now = Sight(stage.source, seat).board.controls;
    if (now.repeat_delay != delay || now.repeat_interval != interval) {
      stage.source.send(seat, {rules::kind::handling, {delay, interval}});
    }
  }

  // A release can be refused during a pause or a reconnection, and a replay taken over may have
  // stopped with a key down.
  static void release_stuck_keys(const Stage& stage, const Controls& controls, Seat seat) {
    for (const rules::Key key : {rules::Key::left, rules::Key::right, rules::Key::down}) {
      if (Sight(stage.source, seat).board.controls.holds(key) && !controls.held(seat, key)) {
        stage.source.send(seat, rules::releasing(key));
      }
    }
  }

  void draw_card(const Stage& stage) {
    // As wide as the card, which cuts off the top of the well if it must.
    const Rect frame = well_area.inset(-10);
    const float scale = std::min(stage.area.w / frame.w, stage.area.h / (frame.h * 0.66F));
    const auto scope =
        stage.canvas.transformed({scale, stage.area.at(0.5F, 1) - frame.at(0.5F, 1) * scale});
    views_[0].draw(stage, Sight(stage.source, Seat{}), 0);
    views_[0].draw_effects(stage.canvas);
  }

  // An attack leaves by its sender's clock and arrives by its receiver's, which may be ahead.
  void draw_attacks(const Stage& stage, const Place& sender) const {
    const Sight from(stage.source, sender.seat);
    for (const Place& receiver : places_) {
      const Sight to(stage.source, receiver.seat);
      if (receiver.seat == sender.seat || to.board.out_at != never ||
          from.state.stage != rules::Stage::playing) {
        continue;
      }
      const float flight = static_cast<float>(from.state.options.delay) - (to.now() - from.now());
      for (const rules::Attack& attack : from.board.garbage.flying) {
        const float share = (from.now() - static_cast<float>(number(attack.sent))) /
                            std::clamp(flight, 1.0F, static_cast<float>(from.state.options.delay));
        if (attack.amount > 0 && share < 1) {
          draw_comet(stage.canvas, sender.transform.to_outer(well_area.at(0.5F, 0.6F)),
                     receiver.transform.to_outer(tray_area.centre()), share, attack.amount,
                     gfx::theme::seats[index(sender.seat)]);
        }
      }
    }
  }

  std::vector<Place> places_;
  std::array<BoardView, max_seats> views_;
  std::optional<Input> button_;  // pressed while drawing, and sent with the next frame's keys
  int jumps_ = 0;
  float danger_ = 0;
};

}  // namespace

std::unique_ptr<Scene> make_scene(const session::MatchInfo& info) {
  return std::make_unique<MatchScene>(info);
}

}  // namespace orbcade::client::blobs
