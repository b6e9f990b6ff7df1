// The rules of `sandbox`. Its state is only a recipe: a seed, the sliders and the clicks. The dots
// follow from that (see swarm.hpp), so no snapshot or replay ever carries one.
#pragma once

#include <optional>
#include <string>

#include "common/core/dealer.hpp"
#include "common/games/ripple/rules/dots.hpp"
#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::ripple {

inline constexpr std::uint8_t tune_input = click_input + 2;
inline constexpr std::uint8_t scatter_input = click_input + 3;
inline constexpr std::uint8_t finish_input = click_input + 4;

inline constexpr int max_sandbox_clicks = 32;

inline constexpr SettingSpec dots_slider{"dots", "Dots", 100, 200'000, 20'000};
inline constexpr SettingSpec size_slider{"size", "Size (%)", 25, 300, 100};
inline constexpr SettingSpec speed_slider{"speed", "Speed (%)", 0, 500, 100};

struct Sliders {
  int dots = dots_slider.standard;
  int size = size_slider.standard;
  int speed = speed_slider.standard;

  void fields(auto& visit) const {
    visit("dots", dots);
    visit("size", size);
    visit("speed", speed);
  }
  bool operator==(const Sliders&) const = default;
};

// Everything that fixes where each dot drifts.
struct Scatter {
  std::uint64_t seed = 0;
  Sliders sliders;
  Tick began{};
  Travel head_start = 0;  // so that moving a slider makes no dot jump

  void fields(auto& visit) const {
    visit("seed", seed);
    visit("sliders", sliders);
    visit("began", began);
    visit("head_start", head_start);
  }
  bool operator==(const Scatter&) const = default;
};

using SandboxClicks = FixedList<Click, max_sandbox_clicks>;

struct Sandbox {
  Tick tick{};
  bool dealt = false;
  Scatter scatter;
  SandboxClicks clicks;  // since the scatter began, oldest first
  int ripples = 0;       // clicks in all
  Tick ends = never;

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("dealt", dealt);
    visit("scatter", scatter);
    visit("clicks", clicks);
    visit("ripples", ripples);
    visit("ends", ends);
  }
};

// Sizes and speed follow the spacing of the dots, so that a setting plays alike at any count.
Sizes sizes(const Sliders& sliders);
Travel pace(const Sliders& sliders);
Travel travel(const Scatter& scatter, Tick now);

constexpr Input tune_to(const Sliders& sliders) {
  return {tune_input, {sliders.dots, sliders.size, sliders.speed}};
}

Sandbox start_sandbox(const Setup& setup);

Refusal apply(Sandbox& sandbox, Seat seat, const Input& input);
void step(Sandbox& sandbox);
bool deal(Sandbox& sandbox, const Dealer& dealer);
void retire(Sandbox& sandbox, Seat seat);
std::optional<Outcome> outcome(const Sandbox& sandbox);
Tick quiet_until(const Sandbox& sandbox);
std::uint64_t seat_hash(const Sandbox& sandbox, Seat seat);
Stats stats(const Sandbox& sandbox, Seat seat);
Marks marks(const Sandbox& sandbox);
std::optional<std::string_view> broken(const Sandbox& sandbox);
void encode(const Sandbox& sandbox, std::string& view);
void decode(std::string_view view, Sandbox& sandbox);

}  // namespace orbcade::ripple
