#include "client/games/controls.hpp"

namespace orbcade::client {

void ControlMapper::begin_frame() {
  controls_.actions.clear();
  controls_.pointer_events.clear();
}

Seat ControlMapper::seat_of_pad(int pad) const {
  // The first pad goes to the last player, so that one pad and the keyboard make two players.
  return seats_[seats_.size() - 1 - static_cast<std::size_t>(pad) % seats_.size()];
}

void ControlMapper::press(const ui::Event& event) {
  for (int action = 0; action < std::ssize(bindings_); ++action) {
    const Binding& binding = bindings_[action];
    const auto& keys = seats_.size() == 1 ? binding.alone : binding.shared;
    if (event.key != binding.pad && event.key != keys[0] && event.key != keys[1]) {
      continue;
    }
    const Seat seat = is_pad(event.key)      ? seat_of_pad(event.pad)
                      : event.key == keys[0] ? seats_[0]
                                             : seats_[std::min<std::size_t>(1, seats_.size() - 1)];
    pads_[index(seat)] = is_pad(event.key) ? std::optional(event.pad) : std::nullopt;
    if (!controls_.held(seat, action)) {
      controls_.held_bits[index(seat)] |= 1U << action;
      controls_.actions.push_back({seat, action, true});
    }
    presses_.push_back({event.key, event.pad, seat, action});
  }
}

void ControlMapper::release(std::size_t position) {
  const Press gone = presses_[position];
  presses_.erase(presses_.begin() + static_cast<std::ptrdiff_t>(position));
  if (std::ranges::none_of(presses_, [&gone](const Press& other) {
        return other.seat == gone.seat && other.action == gone.action;
      })) {
    controls_.held_bits[index(gone.seat)] &= ~(1U << gone.action);
    controls_.actions.push_back({gone.seat, gone.action, false});
  }
}

void ControlMapper::release_all() {
  while (!presses_.empty()) {
    release(0);
  }
  controls_.sticks = {};
  controls_.pointer_events.push_back(
      {.kind = ui::Event::Kind::focus_lost, .at = controls_.pointer});
}

void ControlMapper::read(const ui::Event& event) {
  using Kind = ui::Event::Kind;
  if (seats_.empty()) {
    return;
  }
  switch (event.kind) {
    case Kind::key_down:
    case Kind::key_up:
      if (event.repeat || event.key == ui::Key::none) {
        break;
      }
      for (std::size_t position = presses_.size(); position-- > 0;) {
        if (presses_[position].key == event.key && presses_[position].pad == event.pad) {
          release(position);
        }
      }
      if (event.kind == Kind::key_down) {
        press(event);
      }
      break;
    case Kind::stick:
      controls_.sticks[index(seat_of_pad(event.pad))] = event.at;
      break;
    case Kind::focus_lost:
      release_all();
      break;
    case Kind::text:
      break;
    default:
      controls_.pointer = event.at;
      controls_.pointer_events.push_back(event);
  }
}

}  // namespace orbcade::client
