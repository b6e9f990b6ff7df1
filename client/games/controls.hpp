// Keys and gamepads turned into a game's own actions, for each player at this computer.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "client/engine/ui/event.hpp"
#include "common/core/fixed_list.hpp"
#include "common/core/seat.hpp"

namespace orbcade::client {

struct Binding {
  std::array<ui::Key, 2> alone{};   // either key, for one player
  std::array<ui::Key, 2> shared{};  // the left player's key and the right player's, for two
  ui::Key pad = ui::Key::none;

  bool operator==(const Binding&) const = default;
};

// A game lists its actions in a table, and knows them by their positions in it. Escape and the
// function keys belong to the shell, as do Pad Start and Pad Select until the player moves them.
struct ActionSpec {
  std::string_view id;  // in the settings file
  std::string_view label;
  Binding standard;
};

struct ActionEvent {
  Seat seat{};
  int action = 0;
  bool down = false;
};

// Every press is followed by a release, even when the window loses focus or a menu opens.
// Under Pacing::turns every key and pad acts for the first local seat: play whose turn it is.
struct Controls {
  // Since the last frame, in order. A held key does not repeat.
  std::vector<ActionEvent> actions;
  // Moves, presses, releases and the wheel, in pixels, less the presses that land on a widget.
  // A focus_lost among them means that a drag must be cancelled.
  std::vector<ui::Event> pointer_events;
  gfx::Vec2 pointer;
  // Each seat's left stick, from -1 to 1, with the dead zone taken out.
  std::array<gfx::Vec2, max_seats> sticks{};
  std::array<std::uint32_t, max_seats> held_bits{};

  bool held(Seat seat, auto action) const {
    return (held_bits[index(seat)] >> static_cast<int>(action) & 1) != 0;
  }
};

class ControlMapper {
 public:
  // `bindings` has one for each action; `seats` has one for each player with keys of their own.
  ControlMapper(std::vector<Binding> bindings, const FixedList<Seat, max_seats>& seats)
      : bindings_(std::move(bindings)), seats_(seats) {}

  // Forgets the last frame's events.
  void begin_frame();
  void read(const ui::Event& event);
  void release_all();
  // Where the pointer is before it has moved.
  void place_pointer(gfx::Vec2 at) { controls_.pointer = at; }
  const Controls& controls() const { return controls_; }
  // The one that the seat was last played with, unless that was the keyboard.
  std::optional<int> pad_of(Seat seat) const { return pads_.at(index(seat)); }

 private:
  struct Press {
    ui::Key key;
    int pad;
    Seat seat;
    int action;
  };

  Seat seat_of_pad(int pad) const;
  void press(const ui::Event& event);
  void release(std::size_t position);

  std::vector<Binding> bindings_;
  FixedList<Seat, max_seats> seats_;
  std::vector<Press> presses_;
  Controls controls_;
  std::array<std::optional<int>, max_seats> pads_;
};

}  // namespace orbcade::client
