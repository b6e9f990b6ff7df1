#include "client/platform/desktop/devices.hpp"

#include <utility>

namespace orbcade::client {
namespace {

using namespace std::chrono_literals;
using ui::Key;
using EventKind = ui::Event::Kind;
using Sf = sf::Keyboard;

constexpr float dead_zone = 0.2F;
// A direction is pressed beyond the first, and released within the second.
constexpr float press_lean = 0.55F;
constexpr float release_lean = 0.4F;

// clang-format off
constexpr auto single_keys = std::to_array<std::pair<Sf::Key, Key>>({
    {Sf::Left, Key::left}, {Sf::Right, Key::right}, {Sf::Up, Key::up}, {Sf::Down, Key::down},
    {Sf::Escape, Key::escape}, {Sf::Enter, Key::enter}, {Sf::Space, Key::space},
    {Sf::Tab, Key::tab}, {Sf::Backspace, Key::backspace}, {Sf::Delete, Key::del},
    {Sf::Insert, Key::insert}, {Sf::Home, Key::home}, {Sf::End, Key::end},
    {Sf::PageUp, Key::page_up}, {Sf::PageDown, Key::page_down},
    {Sf::LShift, Key::left_shift}, {Sf::RShift, Key::right_shift},
    {Sf::LControl, Key::left_control}, {Sf::RControl, Key::right_control},
    {Sf::LAlt, Key::left_alt}, {Sf::RAlt, Key::right_alt},
    {Sf::Comma, Key::comma}, {Sf::Period, Key::period}, {Sf::Slash, Key::slash},
    {Sf::Semicolon, Key::semicolon}, {Sf::Quote, Key::quote},
    {Sf::LBracket, Key::left_bracket}, {Sf::RBracket, Key::right_bracket},
    {Sf::Hyphen, Key::minus}, {Sf::Subtract, Key::minus}, {Sf::Equal, Key::equals},
    {Sf::Add, Key::equals}, {Sf::Backslash, Key::backslash}});
// clang-format on

// `first` plus `steps`, in a run of keys such as the letters.
Key key_after(Key first, int steps) {
  return static_cast<Key>(static_cast<int>(first) + steps);
}

Key key_of(Sf::Key code) {
  struct KeyRun {
    Sf::Key first;
    Sf::Key last;
    Key own;
  };
  for (const KeyRun run : {KeyRun{Sf::A, Sf::Num9, Key::a}, KeyRun{Sf::F1, Sf::F12, Key::f1},
                           KeyRun{Sf::Numpad0, Sf::Numpad9, Key::num0}}) {
    if (code >= run.first && code <= run.last) {
      return key_after(run.own, code - run.first);
    }
  }
  const auto* found = std::ranges::find(single_keys, code, &std::pair<Sf::Key, Key>::first);
  return found == single_keys.end() ? Key::none : found->second;
}

}  // namespace

Devices::Pad& Devices::pad(unsigned id) {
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

void Devices::read_key(const sf::Event& event, std::vector<ui::Event>& events) {
  const Key key = key_of(event.key.code);
  if (key == Key::none) {
    return;
  }
  const bool down = event.type == sf::Event::KeyPressed;
  events.push_back({.kind = down ? EventKind::key_down : EventKind::key_up,
                    .key = key,
                    .repeat = down && keys_down_[event.key.code],
                    .control = event.key.control || event.key.system,
                    .shift = event.key.shift});
  keys_down_[event.key.code] = down;
}

void Devices::read_button(unsigned id, unsigned button, bool down, std::vector<ui::Event>& events) {
  // An Xbox pad's order: A, B, X, Y, the shoulders, Select, Start.
  if (button < 8) {
    pad(id).buttons[button] = down;
    events.push_back({.kind = down ? EventKind::key_down : EventKind::key_up,
                      .key = key_after(Key::pad_a, static_cast<int>(button)),
                      .pad = pad(id).number});
  }
}

void Devices::read_axis(const sf::Event::JoystickMoveEvent& move, Instant now,
                        std::vector<ui::Event>& events) {
  const bool on_stick = move.axis == sf::Joystick::X || move.axis == sf::Joystick::Y;
  const bool on_hat = move.axis == sf::Joystick::PovX || move.axis == sf::Joystick::PovY;
  const float lean = move.position / 100;
  if ((!on_stick && !on_hat) || (!pads_.at(move.joystickId).seen && std::abs(lean) < dead_zone)) {
    return;
  }
  Pad& moved = pad(move.joystickId);
  gfx::Vec2& part = on_stick ? moved.stick : moved.hat;
  (move.axis == sf::Joystick::X || move.axis == sf::Joystick::PovX ? part.x : part.y) = lean;
  if (on_stick) {
    const float reach = length(moved.stick);
    const float live = std::clamp((reach - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    events.push_back({.kind = EventKind::stick,
                      .at = live > 0 ? moved.stick * (live / reach) : gfx::Vec2{},
                      .pad = moved.number});
  }
  const gfx::Vec2 both = moved.stick + moved.hat;
  const std::array leans{-both.x, both.x, -both.y, both.y};
  for (int way = 0; way < 4; ++way) {
    const bool down = leans[way] > (moved.directions[way] ? release_lean : press_lean);
    if (std::exchange(moved.directions[way], down) != down) {
      events.push_back({.kind = down ? EventKind::key_down : EventKind::key_up,
                        .key = key_after(Key::pad_left, way),
                        .pad = moved.number});
      moved.next_repeat = now + 380ms;
    }
  }
}

void Devices::unplug(unsigned id, Instant now, std::vector<ui::Event>& events) {
  if (!pads_.at(id).seen) {
    return;
  }
  for (const auto axis :
       {sf::Joystick::PovX, sf::Joystick::PovY, sf::Joystick::X, sf::Joystick::Y}) {
    read_axis({id, axis, 0}, now, events);
  }
  for (unsigned button = 0; button < pads_[id].buttons.size(); ++button) {
    if (pads_[id].buttons[button]) {
      read_button(id, button, false, events);
    }
  }
  pads_[id] = {};
}

void Devices::repeat(Instant now, std::vector<ui::Event>& events) {
  for (Pad& held : pads_) {
    const auto* way = std::ranges::find(held.directions, true);
    if (way != held.directions.end() && now >= held.next_repeat) {
      held.next_repeat = now + 90ms;
      events.push_back(
          {.kind = EventKind::key_down,
           .key = key_after(Key::pad_left, static_cast<int>(way - held.directions.begin())),
           .pad = held.number,
           .repeat = true});
    }
  }
}

void Devices::read(const sf::Event& event, Instant now, std::vector<ui::Event>& events) {
  switch (event.type) {
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
      read_key(event, events);
      break;
    case sf::Event::TextEntered:
      events.push_back({.kind = EventKind::text, .character = event.text.unicode});
      break;
    case sf::Event::MouseMoved:
      events.push_back({EventKind::pointer_move, {event.mouseMove.x, event.mouseMove.y}});
      break;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      if (event.mouseButton.button <= sf::Mouse::Middle) {
        events.push_back({event.type == sf::Event::MouseButtonPressed ? EventKind::pointer_down
                                                                      : EventKind::pointer_up,
                          {event.mouseButton.x, event.mouseButton.y},
                          static_cast<ui::Button>(event.mouseButton.button)});
      }
      break;
    case sf::Event::MouseWheelScrolled:
      if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) {
        events.push_back({.kind = EventKind::wheel,
                          .at = {event.mouseWheelScroll.x, event.mouseWheelScroll.y},
                          .wheel = event.mouseWheelScroll.delta});
      }
      break;
    case sf::Event::JoystickButtonPressed:
    case sf::Event::JoystickButtonReleased:
      read_button(event.joystickButton.joystickId, event.joystickButton.button,
                  event.type == sf::Event::JoystickButtonPressed, events);
      break;
    case sf::Event::JoystickMoved:
      read_axis(event.joystickMove, now, events);
      break;
    case sf::Event::JoystickDisconnected:
      unplug(event.joystickConnect.joystickId, now, events);
      break;
    case sf::Event::LostFocus:
      keys_down_.reset();
      events.push_back({.kind = EventKind::focus_lost});
      break;
    default:
      break;
  }
}

}  // namespace orbcade::client
