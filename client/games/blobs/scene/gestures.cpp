#include "client/games/blobs/scene/gestures.hpp"

namespace orbcade::client::blobs {
namespace {

// In the interface's units.
constexpr float column_stride = 28;
constexpr float drop_stride = 36;
constexpr float flick_seconds = 0.25F;

void tap(Controls& controls, Seat seat, Action action) {
  for (const bool down : {true, false}) {
    controls.actions.push_back({seat, static_cast<int>(action), down});
  }
}

}  // namespace

void Gestures::slide(Vec2 to, Seat seat, Controls& controls) {
  Finger& finger = *finger_;
  finger.strayed |= length(to - finger.anchor) > ui::tap_slack;
  const Vec2 moved = to - finger.anchor;
  if (moved.y > std::max(drop_stride, std::abs(moved.x))) {
    // Once only, or a pull that outlasts its pair would throw the next one down.
    wants_drop_ |= !std::exchange(finger.dropped, true);
    finger.anchor = to;
    return;
  }
  if (moved.y < -ui::tap_slack) {
    wants_drop_ = finger.dropped = false;
    finger.anchor.y = to.y;
  }
  for (int steps = 0; std::abs(to.x - finger.anchor.x) >= column_stride && steps < rules::columns;
       ++steps) {
    tap(controls, seat, moved.x < 0 ? Action::left : Action::right);
    finger.anchor = {finger.anchor.x + std::copysign(column_stride, moved.x), to.y};
    finger.seconds = 0;
    wants_drop_ = finger.dropped = false;
  }
}

void Gestures::read(const Stage& stage, Seat seat, const Rect& zone, Controls& controls) {
  using Kind = ui::Event::Kind;
  const rules::Board& board = Sight(stage.source, seat).board;
  // The board shown is a tick ahead, so letting go as soon as it locks would come before the lock.
  if (board.phase == rules::Phase::steering
          ? std::exchange(pieces_, board.record.pieces) != board.record.pieces
          : board.age > 1) {
    wants_drop_ = false;
  }
  if (finger_) {
    finger_->seconds += stage.seconds;
  }
  for (const ui::Event& event : controls.pointer_events) {
    const Vec2 at = event.at / stage.ui.unit();
    const Action turn = event.at.x < zone.centre().x ? Action::anticlockwise : Action::clockwise;
    const bool is_ours = finger_ && finger_->number == event.finger;
    if (event.kind == Kind::focus_lost) {
      finger_.reset();
      wants_drop_ = false;
    } else if (event.kind == Kind::pointer_down && event.finger != 0 && zone.contains(event.at)) {
      // While one thumb steers, the other turns at once.
      finger_ ? tap(controls, seat, turn) : void(finger_ = Finger{event.finger, at});
    } else if (is_ours && event.kind == Kind::pointer_move) {
      slide(at, seat, controls);
    } else if (is_ours && event.kind == Kind::pointer_up) {
      slide(at, seat, controls);
      if (!finger_->strayed) {
        tap(controls, seat, turn);
      }
      wants_drop_ &= finger_->seconds < flick_seconds;
      finger_.reset();
    }
  }
  constexpr int drop = static_cast<int>(Action::down);
  if (std::exchange(dropping_, wants_drop_) != wants_drop_) {
    controls.actions.push_back({seat, drop, dropping_});
  }
  controls.held_bits[index(seat)] |= dropping_ ? 1U << drop : 0;
}

}  // namespace orbcade::client::blobs
