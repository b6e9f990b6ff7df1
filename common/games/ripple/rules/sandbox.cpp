#include "common/games/ripple/rules/sandbox.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/fields.hpp"

namespace orbcade::ripple {
namespace {

constexpr std::uint32_t scatter_purpose = 2;
// The spacing at which dots drift as fast as in the other modes.
constexpr int normal_spacing = 40'000;

// The side of the square that each dot has to itself.
int spacing(const Sliders& sliders) {
  const std::int64_t area_each = std::int64_t{field_width} * field_height / sliders.dots;
  return static_cast<int>(std::sqrt(static_cast<double>(area_each)));
}

constexpr bool on_slider(int value, const SettingSpec& slider) {
  return value >= slider.min && value <= slider.max;
}

}  // namespace

Sizes sizes(const Sliders& sliders) {
  const int circle = spacing(sliders) * sliders.size * 2 / 100;
  return {.dot = circle / 10, .circle = circle};
}

Travel pace(const Sliders& sliders) {
  const int at_normal_speed = std::min(spacing(sliders) * 2, normal_spacing) *
                              static_cast<int>(normal_pace) / normal_spacing;
  return static_cast<Travel>(at_normal_speed * sliders.speed / 100);
}

Travel travel(const Scatter& scatter, Tick now) {
  return scatter.head_start + static_cast<Travel>(now - scatter.began) * pace(scatter.sliders);
}

Sandbox start_sandbox(const Setup& setup) {
  setup.refuse_level();
  return {.scatter = {.sliders = {setup.setting(dots_slider.key), setup.setting(size_slider.key),
                                  setup.setting(speed_slider.key)}}};
}

Refusal apply(Sandbox& sandbox, Seat /*seat*/, const Input& input) {
  if (input.kind == finish_input) {
    sandbox.ends = sandbox.tick + 1;
    return std::nullopt;
  }
  if (input.kind == click_input) {
    if (sandbox.clicks.full()) {
      return "this field has had all its clicks; scatter new dots";
    }
    sandbox.clicks.push_back({{input.values[0], input.values[1]}, sandbox.tick});
    ++sandbox.ripples;
    return std::nullopt;
  }
  Scatter& scatter = sandbox.scatter;
  scatter.head_start = travel(scatter, sandbox.tick);
  scatter.began = sandbox.tick;
  sandbox.clicks.clear();
  if (input.kind == tune_input) {
    scatter.sliders = {input.values[0], input.values[1], input.values[2]};
  } else {
    scatter.seed = Random(scatter.seed).next();
  }
  return std::nullopt;
}

void step(Sandbox& sandbox) {
  ++sandbox.tick;
}

// With no opponent and no score there is nothing to keep secret: one draw seeds every field.
bool deal(Sandbox& sandbox, const Dealer& dealer) {
  if (sandbox.dealt) {
    return false;
  }
  sandbox.scatter.seed = dealer.stream(scatter_purpose, 0).next();
  sandbox.dealt = true;
  return true;
}

void retire(Sandbox& /*sandbox*/, Seat /*seat*/) {}

std::optional<Outcome> outcome(const Sandbox& sandbox) {
  return sandbox.tick >= sandbox.ends ? std::optional(Outcome{}) : std::nullopt;
}

Tick quiet_until(const Sandbox& sandbox) {
  return sandbox.ends;
}

std::uint64_t seat_hash(const Sandbox& sandbox, Seat /*seat*/) {
  return hash_of(sandbox.scatter, sandbox.clicks);
}

Stats stats(const Sandbox& sandbox, Seat /*seat*/) {
  return {{"score", 0}, {"ripples", sandbox.ripples}};
}

Marks marks(const Sandbox& sandbox) {
  if (!sandbox.clicks.empty() && sandbox.clicks.back().born + 1 == sandbox.tick) {
    return {Mark{Seat{0}, "shot"}};
  }
  return {};
}

std::optional<std::string_view> broken(const Sandbox& sandbox) {
  const Sliders& sliders = sandbox.scatter.sliders;
  if (!on_slider(sliders.dots, dots_slider) || !on_slider(sliders.size, size_slider) ||
      !on_slider(sliders.speed, speed_slider)) {
    return "a slider is out of range";
  }
  Tick latest = sandbox.scatter.began;
  if (!plausible(sandbox.tick) || !plausible(latest) || sandbox.ripples < 0 ||
      sandbox.ripples > 8 * max_match_ticks) {
    return "a time or a count is out of range";
  }
  for (const Click& click : sandbox.clicks) {
    if (!on_field(click.centre) || click.born < latest) {
      return "a click is off the field or out of order";
    }
    latest = click.born;
  }
  if (latest > sandbox.tick) {
    return "a click or the scatter lies in the future";
  }
  return std::nullopt;
}

}  // namespace orbcade::ripple
