#include "common/sim/input.hpp"

#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade {
namespace {

constexpr std::array common_input_specs{
    InputSpec{input_kind::resign, "resign"},
    InputSpec{input_kind::time_out, "time_out"},
    InputSpec{input_kind::drop, "drop"},
    InputSpec{input_kind::rejoin, "rejoin"},
    InputSpec{input_kind::halt,
              "halt",
              {{"reason", static_cast<int>(Reason::abandoned), static_cast<int>(Reason::error)}}},
    InputSpec{input_kind::delay, "delay", {{"length", 0, max_delay_ticks}}},
};

const InputSpec* find_input_if(std::span<const InputSpec> own, auto matches) {
  for (const std::span<const InputSpec> specs : {own, common_inputs()}) {
    for (const InputSpec& spec : specs) {
      if (matches(spec)) {
        return &spec;
      }
    }
  }
  return nullptr;
}

}  // namespace

std::span<const InputSpec> common_inputs() {
  return common_input_specs;
}

const InputSpec* find_input(std::span<const InputSpec> own, std::uint8_t kind) {
  return find_input_if(own, [kind](const InputSpec& spec) { return spec.kind == kind; });
}

const InputSpec* find_input(std::span<const InputSpec> own, std::string_view name) {
  return find_input_if(own, [name](const InputSpec& spec) { return spec.name == name; });
}

Refusal check_ranges(const InputSpec& spec, const Input& input) {
  for (std::size_t position = 0; position < input.values.size(); ++position) {
    const ValueSpec range = position < spec.values.size() ? spec.values[position] : ValueSpec{};
    if (input.values[position] < range.min || input.values[position] > range.max) {
      return "a value of the input is out of range";
    }
  }
  return std::nullopt;
}

}  // namespace orbcade
