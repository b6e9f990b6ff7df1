// Turns one player's keys, pad or mouse into aim, fire and swap inputs.
#pragma once

#include "client/games/bubbles/art/art.hpp"
#include "client/games/scene.hpp"

namespace orbcade::client::bubbles {

enum class Action : std::uint8_t { left, right, fire, swap };

// In the order of Action.
std::span<const ActionSpec> action_specs();

class Aiming {
 public:
  // `launcher` is in pixels, and is given only for the seat that has the mouse.
  void control(const Stage& stage, const Controls& controls, Seat seat,
               std::optional<Vec2> launcher);
  // Nothing until the player has had a chance to aim.
  std::optional<int> angle() const { return sent_angle_; }

 private:
  void read_keys(const Stage& stage, const Controls& controls, Seat seat);
  void read_pointer(const Stage& stage, const Controls& controls, Seat seat,
                    std::optional<Vec2> launcher);
  void turn_to(float angle);
  void pull_trigger();

  float angle_ = 0;
  std::optional<int> sent_angle_;
  // Equal to the source's if the player has aimed since play began or was resumed.
  std::optional<int> jumps_when_aimed_;
  float seconds_turning_ = 0;
  bool button_down_ = false;
  // A shot released a little before the launcher is ready waits for it.
  int trigger_angle_ = 0;
  float trigger_seconds_ = 0;
};

}  // namespace orbcade::client::bubbles
