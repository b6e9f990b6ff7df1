// What the player can set.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/documents/known_servers.hpp"
#include "client/engine/i18n/words.hpp"
#include "client/games/controls.hpp"
#include "client/games/preferences.hpp"

namespace orbcade::client {

struct Limits {
  int low;
  int high;
};

inline constexpr Limits volume_limits{0, 100};
inline constexpr Limits scale_limits{80, 120};
inline constexpr Limits frame_cap_limits{30, 360};
inline constexpr Limits repeat_delay_limits{2, 30};
inline constexpr Limits repeat_interval_limits{1, 10};

// Each game's table ends with these, so that no button of a pad is fixed in a match.
inline constexpr ActionSpec menu_action{"menu", "Menu", {.pad = ui::Key::pad_start}};
inline constexpr ActionSpec browse_action{
    "browse", "Reach the buttons", {.pad = ui::Key::pad_select}};
std::vector<ActionSpec> with_shell_actions(std::span<const ActionSpec> actions);

struct Settings {
  std::string name;
  ui::Language language = ui::Language::english;
  int avatar = 0;  // as Player has it
  int effects_volume = 85;
  int music_volume = 65;
  bool fullscreen = false;
  bool vsync = true;
  int frame_cap = 240;
  // Draws at the cap even when nothing moves, for recording and for displays that flicker.
  bool constant_frame_rate = false;
  bool overlay = false;
  int interface_scale = 100;  // per cent
  bool rumble = true;
  Preferences play;
  // Only those that the player has changed, by "GAME.ACTION".
  std::map<std::string, Binding> keys;

  std::vector<Binding> bindings(std::string_view game, std::span<const ActionSpec> actions) const;
  Binding binding(std::string_view game, const ActionSpec& action) const;
  // `slot` is 0 or 1 for Binding::alone, 2 or 3 for Binding::shared, and 4 for the pad. An action
  // that had the key gets this slot's old one, and the menu always keeps some button.
  void rebind(std::string_view game, std::span<const ActionSpec> actions, std::size_t action,
              int slot, ui::Key key);
  void reset_keys(std::string_view game);

  bool operator==(const Settings&) const = default;
};

inline constexpr int binding_slots = 5;
ui::Key& slot_of(Binding& binding, int slot);

}  // namespace orbcade::client
