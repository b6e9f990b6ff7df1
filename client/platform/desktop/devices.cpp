#include "client/platform/desktop/devices.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace orbcade::client {
namespace {

using ui::Key;
using EventKind = ui::Event::Kind;
using Sf = sf::Keyboard;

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

void Devices::read(const sf::Event& event, std::vector<ui::Event>& events) {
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
    case sf::Event::LostFocus:
      keys_down_.reset();
      events.push_back({.kind = EventKind::focus_lost});
      break;
    default:
      break;
  }
}

}  // namespace orbcade::client
