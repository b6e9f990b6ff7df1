// Everything public that a match starts from. With the secret key and the inputs, it fixes the
// match.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "common/core/tick.hpp"

namespace orbcade {

// The longest that hides wholly in a blob chain's own time.
inline constexpr int default_delay_ticks = 46;
inline constexpr int version_1_delay_ticks = 45;
inline constexpr int min_delay_ticks = 30;
inline constexpr int max_delay_ticks = 60;
// How long an action on a shared field is held back: until its line is measured, and at most.
inline constexpr int usual_click_delay_ticks = 18;
inline constexpr int max_click_delay_ticks = 45;
inline constexpr int max_match_ticks = 3 * 60 * 60 * ticks_per_second;
inline constexpr std::size_t max_level_bytes = 4096;

// One choice that a mode offers. Menus are built from these.
struct SettingSpec {
  std::string_view key;
  std::string_view label;
  std::int32_t min = 0;
  std::int32_t max = 0;
  std::int32_t standard = 0;
  // Names for the values from min to max; empty where the value is just a number.
  std::span<const std::string_view> choices;
  int since = 1;  // the first version of the rules that has it
};

struct Setup {
  std::string game;
  std::string mode;       // empty: the game's first
  int rules_version = 0;  // 0: the newest
  int seats = 0;          // 0: the fewest that the mode takes
  std::map<std::string, std::int32_t, std::less<>> settings;
  // A level in the game's own text form, so that a replay needs no other file.
  std::string level;
  // How old an opponent's attack must be before it touches a board, and how far ahead of need the
  // dealer reveals its draws. The server may raise it in play: see FittedDelay.
  int delay = default_delay_ticks;
  // The match ends here with the reason `limit`.
  int max_ticks = max_match_ticks;

  // Throws std::out_of_range for a key that the mode does not have.
  std::int32_t setting(std::string_view key) const;

  // For a mode that has no levels. Throws BadInput, but version 1 of any rules let one pass.
  void refuse_level() const;

  bool operator==(const Setup&) const = default;
};

}  // namespace orbcade
