#include "client/platform/desktop/window/sfml.hpp"

#include <fmt/core.h>

#include <SFML/Window.hpp>
#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "client/platform/desktop/system.hpp"

namespace orbcade::client::sfml {
namespace {

using ui::Key;
using Input = ui::Event::Kind;
using Sf = sf::Keyboard::Key;

// clang-format off
constexpr auto single_keys = std::to_array<std::pair<Sf, Key>>({
    {Sf::Left, Key::left}, {Sf::Right, Key::right}, {Sf::Up, Key::up}, {Sf::Down, Key::down},
    {Sf::Escape, Key::escape}, {Sf::Enter, Key::enter}, {Sf::Space, Key::space},
    {Sf::Tab, Key::tab}, {Sf::Backspace, Key::backspace}, {Sf::Delete, Key::del},
    {Sf::Insert, Key::insert}, {Sf::Home, Key::home}, {Sf::End, Key::end},
    {Sf::PageUp, Key::page_up}, {Sf::PageDown, Key::page_down},
    {Sf::LShift, Key::left_shift}, {Sf::RShift, Key::right_shift},
    {Sf::LControl, Key::left_control}, {Sf::RControl, Key::right_control},
    {Sf::LAlt, Key::left_alt}, {Sf::RAlt, Key::right_alt},
    {Sf::Subtract, Key::minus}, {Sf::Add, Key::equals}});
// clang-format on

Key key_of(Sf code) {
  for (const auto& [first, last, own] :
       {std::tuple{Sf::F1, Sf::F12, Key::f1}, std::tuple{Sf::Numpad0, Sf::Numpad9, Key::num0}}) {
    if (code >= first && code <= last) {
      return key_after(own, static_cast<int>(code) - static_cast<int>(first));
    }
  }
  const auto* found = std::ranges::find(single_keys, code, &std::pair<Sf, Key>::first);
  return found == single_keys.end() ? Key::none : found->second;
}

Event key_event(Input kind, const auto& key) {
  return {Event::Kind::input,
          {.kind = kind,
           .key = key_of(key.code),
           .control = key.control || key.system,
           .shift = key.shift}};
}

Event text_event(char32_t character) {
  return {Event::Kind::input, {.kind = Input::text, .character = character}};
}

Event pointer_event(Input kind, const auto& at, sf::Mouse::Button button = {}) {
  return {button <= sf::Mouse::Button::Middle ? Event::Kind::input : Event::Kind::other,
          {kind, {at.x, at.y}, static_cast<ui::Button>(button)}};
}

Event wheel_event(const auto& at, const auto& scroll) {
  const bool is_vertical = static_cast<int>(scroll.wheel) == 0;
  return {is_vertical ? Event::Kind::input : Event::Kind::other,
          {.kind = Input::wheel, .at = {at.x, at.y}, .wheel = scroll.delta}};
}

sf::ContextSettings wanted_context() {
  sf::ContextSettings settings;
  settings.majorVersion = settings.minorVersion = 3;
  settings.attributeFlags = sf::ContextSettings::Core;
  return settings;
}

// SFML settles for an older one without failing.
void start_drawing(const sf::ContextSettings& given) {
  if (std::pair(given.majorVersion, given.minorVersion) < std::pair(3U, 3U)) {
    throw std::runtime_error(
        fmt::format("Orbcade needs OpenGL 3.3, and the graphics driver has {}.{}. Update it; or "
                    "with Mesa, LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics card.",
                    given.majorVersion, given.minorVersion));
  }
  os::load_opengl();
}

#if SFML_VERSION_MAJOR >= 3

constexpr auto framed = sf::State::Windowed;
constexpr auto fullscreen = sf::State::Fullscreen;

sf::VideoMode mode_of(WindowSize size) {
  return sf::VideoMode({size.width, size.height});
}

WindowSize size_of(const sf::VideoMode& mode) {
  return {mode.size.x, mode.size.y};
}

sf::Context new_context() {
  return {wanted_context(), {1, 1}};
}

auto handle_of(const sf::Window& window) {
  return window.getNativeHandle();
}

void set_icon_of(sf::Window& window, unsigned side, const std::uint8_t* pixels) {
  window.setIcon({side, side}, pixels);
}

std::optional<Event> poll(sf::Window& window) {
  using E = sf::Event;
  struct Reader {
    Event operator()(const E::Closed&) const { return {Event::Kind::closed}; }
    Event operator()(const E::Resized&) const { return {Event::Kind::resized}; }
    Event operator()(const E::FocusGained&) const { return {Event::Kind::focus_gained}; }
    Event operator()(const E::FocusLost&) const { return {Event::Kind::focus_lost}; }
    Event operator()(const E::KeyPressed& e) const { return key_event(Input::key_down, e); }
    Event operator()(const E::KeyReleased& e) const { return key_event(Input::key_up, e); }
    Event operator()(const E::TextEntered& e) const { return text_event(e.unicode); }
    Event operator()(const E::MouseMoved& e) const {
      return pointer_event(Input::pointer_move, e.position);
    }
    Event operator()(const E::MouseButtonPressed& e) const {
      return pointer_event(Input::pointer_down, e.position, e.button);
    }
    Event operator()(const E::MouseButtonReleased& e) const {
      return pointer_event(Input::pointer_up, e.position, e.button);
    }
    Event operator()(const E::MouseWheelScrolled& e) const { return wheel_event(e.position, e); }
  };
  const std::optional<E> event = window.pollEvent();
  return event ? std::optional(event->visit([](const auto& e) {
    if constexpr (requires { Reader{}(e); }) {
      return Reader{}(e);
    } else {
      return Event{};
    }
  }))
               : std::nullopt;
}

#else

constexpr auto framed = sf::Style::Default;
constexpr auto fullscreen = sf::Style::Fullscreen;

sf::VideoMode mode_of(WindowSize size) {
  return {size.width, size.height};
}

WindowSize size_of(const sf::VideoMode& mode) {
  return {mode.width, mode.height};
}

sf::Context new_context() {
  return {wanted_context(), 1, 1};
}

auto handle_of(const sf::Window& window) {
  return window.getSystemHandle();
}

void set_icon_of(sf::Window& window, unsigned side, const std::uint8_t* pixels) {
  window.setIcon(side, side, pixels);
}

std::optional<Event> poll(sf::Window& window) {
  using E = sf::Event;
  E e{};
  if (!window.pollEvent(e)) {
    return std::nullopt;
  }
  // clang-format off
  switch (e.type) {
    case E::Closed: return Event{Event::Kind::closed};
    case E::Resized: return Event{Event::Kind::resized};
    case E::GainedFocus: return Event{Event::Kind::focus_gained};
    case E::LostFocus: return Event{Event::Kind::focus_lost};
    case E::KeyPressed: return key_event(Input::key_down, e.key);
    case E::KeyReleased: return key_event(Input::key_up, e.key);
    case E::TextEntered: return text_event(e.text.unicode);
    case E::MouseMoved: return pointer_event(Input::pointer_move, e.mouseMove);
    case E::MouseButtonPressed: return pointer_event(Input::pointer_down, e.mouseButton, e.mouseButton.button);
    case E::MouseButtonReleased: return pointer_event(Input::pointer_up, e.mouseButton, e.mouseButton.button);
    case E::MouseWheelScrolled: return wheel_event(e.mouseWheelScroll, e.mouseWheelScroll);
    default: return Event{};
  }
  // clang-format on
}

#endif

}  // namespace

struct Window::Parts {
  sf::Window window;
};

Window::Window(std::optional<WindowSize> size) : parts_(std::make_unique<Parts>()) {
  if (size) {
    parts_->window.create(mode_of(*size), "Orbcade", framed, wanted_context());
  } else {
    parts_->window.create(sf::VideoMode::getDesktopMode(), "Orbcade", fullscreen, wanted_context());
  }
  start_drawing(parts_->window.getSettings());
}

Window::~Window() = default;

std::uintptr_t Window::handle() const {
  return std::bit_cast<std::uintptr_t>(handle_of(parts_->window));
}

WindowSize Window::size() const {
  return {parts_->window.getSize().x, parts_->window.getSize().y};
}

void Window::move_to(int x, int y) {
  parts_->window.setPosition({x, y});
}

void Window::set_icon(unsigned side, std::span<const std::uint8_t> pixels) {
  set_icon_of(parts_->window, side, pixels.data());
}

void Window::set_vsync(bool on) {
  parts_->window.setVerticalSyncEnabled(on);
}

std::optional<Event> Window::next_event() {
  return poll(parts_->window);
}

void Window::activate() {
  std::ignore = parts_->window.setActive();
}

void Window::show_frame() {
  parts_->window.display();
}

struct HiddenContext::Parts {
  sf::Context context = new_context();
};

HiddenContext::HiddenContext() : parts_(std::make_unique<Parts>()) {
  start_drawing(parts_->context.getSettings());
}

HiddenContext::~HiddenContext() = default;

void HiddenContext::activate() {
  std::ignore = parts_->context.setActive(true);
}

WindowSize desktop_size() {
  return size_of(sf::VideoMode::getDesktopMode());
}

std::string read_clipboard() {
  const auto bytes = sf::Clipboard::getString().toUtf8();
  return {bytes.begin(), bytes.end()};
}

void write_clipboard(std::string_view text) {
  sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

}  // namespace orbcade::client::sfml
