// What the player does, in terms that do not depend on the window library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/engine/gfx/geometry.hpp"

namespace orbcade::ui {

// A keyboard key or a gamepad button. A key that writes a character is named for its place on a US
// keyboard. The left stick also presses pad_left to pad_down.
// clang-format off
enum class Key : std::uint8_t {
  none,
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  n0, n1, n2, n3, n4, n5, n6, n7, n8, n9,
  num0, num1, num2, num3, num4, num5, num6, num7, num8, num9,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  left, right, up, down, escape, enter, space, tab, backspace, del, insert, home, end,
  page_up, page_down, left_shift, right_shift, left_control, right_control, left_alt, right_alt,
  comma, period, slash, semicolon, quote, left_bracket, right_bracket, minus, equals, backslash,
  pad_left, pad_right, pad_up, pad_down, pad_a, pad_b, pad_x, pad_y, pad_l, pad_r,
  pad_select, pad_start, pad_l2, pad_r2, pad_l3, pad_r3,
};
// clang-format on

// `first` plus `steps`, in a run of keys such as the letters.
constexpr Key key_after(Key first, int steps) {
  return static_cast<Key>(static_cast<int>(first) + steps);
}

// A French keyboard writes these only with Shift, and still has them printed on the same keys.
constexpr bool is_digit(Key key) {
  return key >= Key::n0 && key <= Key::n9;
}

constexpr bool is_pad(Key key) {
  return key >= Key::pad_left;
}

// Whose names a pad has on its buttons. A Key is a button's place on an Xbox pad.
enum class PadMake : std::uint8_t { xbox, playstation, nintendo };

// As shown to the player.
std::string key_label(Key key, PadMake make);
// As written in the settings file: "Left Shift", "Pad A".
std::string key_name(Key key);
// Ignores case.
std::optional<Key> key_named(std::string_view name);
// The one that has this character on a US keyboard, or none.
Key key_writing(char32_t character);

enum class Button : std::uint8_t { left, right, middle };

struct Event {
  enum class Kind : std::uint8_t {
    pointer_move,
    pointer_down,
    pointer_up,
    wheel,
    key_down,
    key_up,
    text,
    stick,
    focus_lost,
  };

  Kind kind = Kind::pointer_move;
  gfx::Vec2 at;  // pixels for the pointer and the wheel; -1 to 1 for a stick
  Button button = Button::left;
  float wheel = 0;  // notches, positive away from the player
  Key key = Key::none;
  int pad = 0;          // which gamepad, counting the connected ones from 0
  bool repeat = false;  // a key_down made by holding the key
  bool control = false;
  bool shift = false;
  char32_t character = 0;  // the text, or what the layout prints on the key
  // 0 for the mouse. The first finger down is 1, and only that one works widgets.
  int finger = 0;
  PadMake make = PadMake::xbox;

  // For a shortcut, which goes by the letter on the key where that is a Latin one.
  Key shortcut() const;
};

struct Rumble {
  int pad = 0;
  float strength = 0;  // up to 1

  int milliseconds() const { return 60 + static_cast<int>(200 * strength); }
};

}  // namespace orbcade::ui
