// How the Striker reads the pointer, keys and pad.
#include "client/games/pool/scene/striker.hpp"

#include "client/engine/effects/easing.hpp"

namespace orbcade::client::pool {
namespace {

constexpr float seconds_to_full_power = 1.9F;
constexpr double fine_share = 0.08;
constexpr double degrees_a_notch = 0.05;
constexpr double degrees_a_tap = 0.05;
constexpr double fastest_turn = 80;  // degrees a second, once a key has been held a while
constexpr float anchor_radius = 10;
constexpr float drag_distance = 6;
// A finger turns the cue as if it held it at least this far from the ball, so that none is too
// quick.
constexpr double least_lever = 0.7;

}  // namespace

std::optional<int> Striker::ball_at(Vec2 at) const {
  std::optional<int> found;
  float nearest = reach_;
  for (int ball = 0; ball < rules::ball_count; ++ball) {
    const bool spare = !rules::has(state_->table.balls, ball);
    const Vec2 centre =
        spare ? page_.to_table(page_.spare_slot(ball)) : on_screen(state_->table.at[ball]);
    if (gfx::length(at - centre) < nearest && (!spare || state_->style == rules::Style::practice)) {
      nearest = gfx::length(at - centre);
      found = ball;
    }
  }
  return found;
}

void Striker::point(Vec2 at, bool finely) {
  const Vec2 from = std::exchange(pointer_, at);
  if (doing_ == Doing::placing) {
    hold_at(on_table(at));
    return;
  }
  const Place ball = state_->table.at[rules::cue_ball];
  const Place way = on_table(at) - ball;
  if (doing_ != Doing::aiming || locked_ || !table_area.contains(at) ||
      rules::length(way) < rules::ball_radius) {
    return;
  }
  if (finely) {
    nudge(fine_share *
          std::remainder(rules::degrees_of(way) - rules::degrees_of(on_table(from) - ball), 360));
  } else if (!anchor_ || gfx::length(at - *anchor_) > anchor_radius) {
    anchor_.reset();
    cue_.aim = rules::degrees_of(way);
  }
}

void Striker::press(const Stage& stage, Vec2 at, ui::Button button) {
  const bool left = button == ui::Button::left;
  if (!left && cancel()) {
    return;
  }
  if (doing_ == Doing::placing && left) {
    put_down(stage);
  } else if (doing_ == Doing::calling_ball || doing_ == Doing::calling_pocket) {
    call_at(stage, at);
  } else if (doing_ == Doing::aiming || doing_ == Doing::arranging) {
    const std::optional<int> ball = ball_at(at);
    const bool any_ball = state_->style == rules::Style::practice &&
                          (arranging_ || !left || !table_area.contains(at));
    const bool in_hand =
        left && ball == rules::cue_ball && state_->hand != rules::Hand::none && state_->drill == 0;
    if (ball && (any_ball || in_hand)) {
      pick_up(*ball);
      grabbed_at_ = at;
    } else if (doing_ == Doing::aiming && !left) {
      locked_ = !locked_;
    } else if (doing_ == Doing::aiming && table_area.contains(at)) {
      begin_stroke(stage);
    }
  }
}

void Striker::let_go(const Stage& stage, Vec2 at, ui::Button button) {
  if (doing_ == Doing::charging && button == ui::Button::left) {
    release(stage);
  } else if (doing_ == Doing::placing && grabbed_at_) {
    // A drag ends here; after a mere click the ball stays in hand until the next.
    if (gfx::length(at - *std::exchange(grabbed_at_, std::nullopt)) > drag_distance) {
      put_down(stage);
    }
  }
}

void Striker::drag_finger(Vec2 at) {
  if (doing_ == Doing::placing) {
    hold_at(finger_->held_from + (on_table(at) - on_table(finger_->from)));
  } else if (doing_ == Doing::aiming) {
    const Place ball = state_->table.at[rules::cue_ball];
    const Place way = on_table(at) - ball;
    const double turned =
        std::remainder(rules::degrees_of(way) - rules::degrees_of(on_table(pointer_) - ball), 360);
    cue_.aim += turned * std::min(1.0, rules::length(way) / least_lever);
  }
}

void Striker::read_finger(const Stage& stage, ui::Event::Kind kind, Vec2 at) {
  using Kind = ui::Event::Kind;
  if (kind == Kind::pointer_down) {
    pointer_ = at;
    const std::optional<int> ball = ball_at(at);
    const bool any_ball =
        state_->style == rules::Style::practice && (arranging_ || !table_area.contains(at));
    const bool in_hand =
        ball == rules::cue_ball && state_->hand != rules::Hand::none && state_->drill == 0;
    if ((doing_ == Doing::aiming || doing_ == Doing::arranging) && ball && (any_ball || in_hand)) {
      pick_up(*ball);
    }
    finger_ = {at, held_place_};
  }
  if (!finger_) {
    return;
  }
  finger_->strayed |= gfx::length(at - finger_->from) * page_.table.scale > ui::tap_slack / 2;
  if (finger_->strayed) {
    drag_finger(at);
  }
  pointer_ = at;
  if (kind != Kind::pointer_up) {
    return;
  }
  const bool tapped = !finger_->strayed;
  finger_.reset();
  if (doing_ == Doing::placing) {
    put_down(stage);
  } else if (doing_ == Doing::calling_ball || doing_ == Doing::calling_pocket) {
    call_at(stage, at);
  } else if (doing_ == Doing::aiming && tapped && table_area.contains(at)) {
    const std::optional<int> ball = ball_at(at);
    if (ball != rules::cue_ball) {
      cue_.aim = rules::degrees_of((ball ? state_->table.at[*ball] : on_table(at)) -
                                   state_->table.at[rules::cue_ball]);
    }
  }
}

void Striker::act(const Stage& stage, Action action) {
  const bool practice = state_->style == rules::Style::practice;
  if (doing_ == Doing::choosing) {
    const auto offered = rules::options(*state_);
    const int step = (action == Action::right ? 1 : 0) - (action == Action::left ? 1 : 0);
    option_ = std::clamp(option_ + step, 0, static_cast<int>(offered.size()) - 1);
    if (action == Action::shoot) {
      send(stage, {rules::action::choose, {static_cast<int>(offered[option_])}});
    }
  } else if (action == Action::shoot && doing_ == Doing::placing) {
    put_down(stage);
  } else if (action == Action::shoot && doing_ == Doing::aiming) {
    begin_stroke(stage);
  } else if (action == Action::cancel) {
    cancel();
  } else if (action == Action::pick_up && doing_ == Doing::aiming &&
             state_->hand != rules::Hand::none) {
    pick_up(rules::cue_ball);
  } else if (action == Action::call && doing_ == Doing::aiming &&
             rules::situation_of(*state_).needs_call()) {
    cycle_call();
  } else if (action == Action::extend && doing_ != Doing::waiting &&
             state_->style == rules::Style::tournament) {
    send(stage, {rules::action::extend});
  } else if (action == Action::undo && practice) {
    send(stage, {rules::action::undo});
  } else if (action == Action::retry && practice) {
    retry(stage);
  }
}

// Held directions move the ball in hand, the tip, or the cue.
void Striker::steer(const Stage& stage, const Controls& controls) {
  const Seat seat = stage.source.info().local_seats.front();
  const auto axis = [&](Action less, Action more) {
    return (controls.held(seat, more) ? 1.0 : 0.0) - (controls.held(seat, less) ? 1.0 : 0.0);
  };
  const Place push{axis(Action::left, Action::right), axis(Action::down, Action::up)};
  const bool spinning = controls.held(seat, Action::spin);
  for (const ActionEvent& event : controls.actions) {
    const auto action = static_cast<Action>(event.action);
    if (event.down && at_the_cue() && !spinning &&
        (action == Action::left || action == Action::right)) {
      nudge(action == Action::left ? degrees_a_tap : -degrees_a_tap);
    }
  }
  if (push == Place{}) {
    steering_seconds_ = 0;
    return;
  }
  steering_seconds_ += stage.seconds;
  const double seconds = stage.seconds * (controls.held(seat, Action::fine) ? fine_share : 1);
  const double eagerness = gfx::ease::smooth(gfx::ease::between(steering_seconds_, 0.15F, 1.2F));
  if (doing_ == Doing::placing) {
    hold_at(held_place_ + push * (seconds * (0.15 + eagerness)));
  } else if (at_the_cue() && spinning) {
    set_tip(Place{cue_.side, cue_.height} + push * (seconds * 0.8));
  } else if (at_the_cue()) {
    nudge(-push.x * seconds * fastest_turn * eagerness);
    set_elevation(cue_.elevation + push.y * seconds * 45);
  }
}

void Striker::control(const Stage& stage, const Controls& controls) {
  using Kind = ui::Event::Kind;
  notice_seconds_ -= stage.seconds;
  if (doing_ == Doing::charging) {
    power_ = std::min(1.0F, power_ + stage.seconds / seconds_to_full_power);
  }
  // Losing the focus lets go of every key, and that must not strike.
  if (std::ranges::count(controls.pointer_events, Kind::focus_lost, &ui::Event::kind) > 0) {
    cancel();
    finger_.reset();
  }
  const bool finely = controls.held(stage.source.info().local_seats.front(), Action::fine);
  for (const ui::Event& event : controls.pointer_events) {
    const Vec2 at = page_.to_table(page_.view.to_local(event.at));
    reach_ = event.finger != 0 ? ui::fingertip / 2 / page_.table.scale : ball_size + 4;
    if (event.finger != 0) {
      if (event.finger == 1) {
        read_finger(stage, event.kind, at);
      }
      continue;
    }
    if (event.kind == Kind::pointer_move || (event.kind == Kind::pointer_down && at != pointer_)) {
      point(at, finely);
    }
    if (event.kind == Kind::pointer_down) {
      press(stage, at, event.button);
    } else if (event.kind == Kind::pointer_up) {
      let_go(stage, at, event.button);
    } else if (event.kind == Kind::wheel && at_the_cue()) {
      nudge(event.wheel * degrees_a_notch);
    }
  }
  for (const ActionEvent& event : controls.actions) {
    if (event.down) {
      act(stage, static_cast<Action>(event.action));
    } else if (static_cast<Action>(event.action) == Action::shoot && doing_ == Doing::charging) {
      release(stage);
    }
  }
  steer(stage, controls);

  // Gestures let the others watch; none is owed an answer.
  if (doing_ == Doing::placing) {
    stage.source.send(state_->turn, rules::place_input(held_, held_place_, rules::action::hold));
  } else if (at_the_cue()) {
    rules::Cue held = cue_;
    held.speed = drawing_back() ? speed_at(power_) : 0;
    stage.source.send(state_->turn,
                      rules::stroke_input(rules::stroke_of(held, call()), rules::action::aim));
  }
}

}  // namespace orbcade::client::pool
