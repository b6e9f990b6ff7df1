// What a player's keys can do. The first five are in the order of the rules' own keys.
#pragma once

#include "client/games/controls.hpp"

namespace orbcade::client::blobs {

enum class Action : std::uint8_t { left, right, down, anticlockwise, clockwise, undo, restart };

inline constexpr auto actions = [] {
  using enum ui::Key;
  return std::array{
      ActionSpec{"left", "Move left", {{left, a}, {a, left}, pad_left}},
      ActionSpec{"right", "Move right", {{right, d}, {d, right}, pad_right}},
      ActionSpec{"down", "Drop faster", {{down, s}, {s, down}, pad_down}},
      ActionSpec{"turn_left", "Turn anticlockwise", {{z, q}, {q, right_shift}, pad_a}},
      ActionSpec{"turn_right", "Turn clockwise", {{x, up}, {w, up}, pad_b}},
      ActionSpec{"undo", "Undo (drill)", {{u, backspace}, {}, pad_l}},
      ActionSpec{"restart", "Start again (drill)", {{r}, {}, pad_r}},
  };
}();

}  // namespace orbcade::client::blobs
