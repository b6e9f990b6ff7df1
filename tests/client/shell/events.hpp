// Short ways to write input events.
#pragma once

#include <vector>

#include "client/engine/ui/event.hpp"

namespace orbcade::testing {

using ui::Key;
using Events = std::vector<ui::Event>;

inline Events tap(Key key, bool control = false, bool shift = false) {
  return {{.kind = ui::Event::Kind::key_down, .key = key, .control = control, .shift = shift},
          {.kind = ui::Event::Kind::key_up, .key = key}};
}

inline Events click_on(gfx::Vec2 at) {
  return {{ui::Event::Kind::pointer_down, at}, {ui::Event::Kind::pointer_up, at}};
}

// A finger that comes down, moves in one step, and lifts.
inline Events swipe(gfx::Vec2 from, gfx::Vec2 to) {
  return {{.kind = ui::Event::Kind::pointer_down, .at = from, .finger = 1},
          {.kind = ui::Event::Kind::pointer_move, .at = to, .finger = 1},
          {.kind = ui::Event::Kind::pointer_up, .at = to, .finger = 1}};
}

inline Events typed(std::u32string_view text) {
  Events events;
  for (const char32_t character : text) {
    events.push_back({.kind = ui::Event::Kind::text, .character = character});
  }
  return events;
}

inline Events operator+(Events first, const Events& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace orbcade::testing
