#include "client/engine/ui/gamepads.hpp"

#include <algorithm>
#include <utility>

namespace orbcade::ui {
namespace {

using namespace std::chrono_literals;

constexpr float dead_zone = 0.2F;
// A direction is pressed beyond the first, and released within the second.
constexpr float press_lean = 0.55F;
constexpr float release_lean = 0.4F;

}  // namespace

Gamepads::Pad& Gamepads::pad(unsigned id) {
  Pad& wanted = pads_.at(id);
  // Pads are numbered as they are first used, so that an idle device does not take a player.
  const auto taken = [&wanted](const Pad& other) {
    return other.seen && other.number == wanted.number;
  };
  while (!wanted.seen && std::ranges::any_of(pads_, taken)) {
    ++wanted.number;
  }
  wanted.seen = true;
  return wanted;
}

std::optional<unsigned> Gamepads::id_of(int number) const {
  const auto* found = std::ranges::find_if(
      pads_, [number](const Pad& one) { return one.seen && one.number == number; });
  return found == pads_.end() ? std::nullopt : std::optional<unsigned>(found - pads_.begin());
}

void Gamepads::plug(unsigned id, unsigned vendor) {
  constexpr unsigned sony = 0x054c;
  constexpr unsigned nintendo = 0x057e;
  pads_.at(id).make = vendor == sony       ? PadMake::playstation
                      : vendor == nintendo ? PadMake::nintendo
                                           : PadMake::xbox;
}

void Gamepads::read_button(unsigned id, unsigned button, bool down, std::vector<Event>& events) {
  if (button < button_count && pads_.at(id).buttons[button] != down) {
    pad(id).buttons[button] = down;
    events.push_back({.kind = down ? Event::Kind::key_down : Event::Kind::key_up,
                      .key = key_after(Key::pad_a, static_cast<int>(button)),
                      .pad = pad(id).number,
                      .make = pad(id).make});
  }
}

void Gamepads::read_axis(unsigned id, Axis axis, float lean, Instant now,
                         std::vector<Event>& events) {
  const bool on_stick = axis == Axis::stick_x || axis == Axis::stick_y;
  const bool is_at_rest = std::abs(lean) < dead_zone;
  auto rested = pads_.at(id).rested[static_cast<std::size_t>(axis)];
  rested = rested || is_at_rest;
  if (!rested || (!pads_[id].seen && is_at_rest)) {
    return;
  }
  Pad& moved = pad(id);
  gfx::Vec2& part = on_stick ? moved.stick : moved.hat;
  (axis == Axis::stick_x || axis == Axis::cross_x ? part.x : part.y) = lean;
  if (on_stick) {
    const float reach = length(moved.stick);
    const float live = std::clamp((reach - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    events.push_back({.kind = Event::Kind::stick,
                      .at = live > 0 ? moved.stick * (live / reach) : gfx::Vec2{},
                      .pad = moved.number});
  }
  const gfx::Vec2 both = moved.stick + moved.hat;
  const std::array leans{-both.x, both.x, -both.y, both.y};
  for (int way = 0; way < 4; ++way) {
    const bool down = leans[way] > (moved.directions[way] ? release_lean : press_lean);
    if (std::exchange(moved.directions[way], down) != down) {
      events.push_back({.kind = down ? Event::Kind::key_down : Event::Kind::key_up,
                        .key = key_after(Key::pad_left, way),
                        .pad = moved.number,
                        .make = moved.make});
      moved.next_repeat = now + 380ms;
    }
  }
}

void Gamepads::unplug(unsigned id, Instant now, std::vector<Event>& events) {
  for (const auto axis : {Axis::cross_x, Axis::cross_y, Axis::stick_x, Axis::stick_y}) {
    read_axis(id, axis, 0, now, events);
  }
  for (unsigned button = 0; button < pads_[id].buttons.size(); ++button) {
    read_button(id, button, false, events);
  }
  pads_[id] = {};
}

void Gamepads::repeat(Instant now, std::vector<Event>& events) {
  for (Pad& held : pads_) {
    const auto way = std::ranges::find(held.directions, true);
    if (way != held.directions.end() && now >= held.next_repeat) {
      held.next_repeat = now + 90ms;
      events.push_back(
          {.kind = Event::Kind::key_down,
           .key = key_after(Key::pad_left, static_cast<int>(way - held.directions.begin())),
           .pad = held.number,
           .repeat = true,
           .make = held.make});
    }
  }
}

}  // namespace orbcade::ui
