// What a seat can do: a kind and a few integers. Each mode describes its kinds in a table, so that
// range checks, the wire and the replay tools need no code for any game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/core/fixed_list.hpp"
#include "common/core/seat.hpp"
#include "common/core/tick.hpp"

namespace orbcade {

inline constexpr std::size_t max_input_values = 8;

struct Input {
  std::uint8_t kind = 0;
  std::array<std::int32_t, max_input_values> values{};

  bool operator==(const Input&) const = default;
};

// Kinds that every game has. A player may send only `resign`; the server makes the others.
namespace input_kind {
inline constexpr std::uint8_t resign = 1;
inline constexpr std::uint8_t time_out = 2;  // the seat did not come back in time
inline constexpr std::uint8_t drop = 3;
inline constexpr std::uint8_t rejoin = 4;
inline constexpr std::uint8_t halt = 5;   // ends the match with no winner; values[0] is a Reason
inline constexpr std::uint8_t delay = 6;  // values[0] is the seat's new FittedDelay
inline constexpr std::uint8_t first_of_game = 16;
}  // namespace input_kind

struct TimedInput {
  Tick tick{};
  Seat seat{};
  Input input;

  bool operator==(const TimedInput&) const = default;
};

// The most that one seat may do on one tick.
using TickInputs = FixedList<Input, 8>;

// Why an input was not taken, in plain words for the player. The text is a literal.
using Refusal = std::optional<std::string_view>;

struct ValueSpec {
  std::string_view name;
  std::int32_t min = 0;
  std::int32_t max = 0;
};

struct InputSpec {
  std::uint8_t kind = 0;
  std::string_view name;
  FixedList<ValueSpec, max_input_values> values;
  // A gesture, such as aiming, is relayed to the other players but never reaches the rules.
  bool gesture = false;
};

std::span<const InputSpec> common_inputs();

// Looks among the common kinds, then the mode's own.
const InputSpec* find_input(std::span<const InputSpec> own, std::uint8_t kind);
const InputSpec* find_input(std::span<const InputSpec> own, std::string_view name);

// Refuses a value out of its range, and a value that the kind does not have.
Refusal check_ranges(const InputSpec& spec, const Input& input);

}  // namespace orbcade
