#include "common/games/ripple/game.hpp"

#include "common/games/ripple/bot/bot.hpp"
#include "common/games/ripple/rules/rules.hpp"
#include "common/games/ripple/rules/sandbox.hpp"
#include "common/sim/rules.hpp"

namespace orbcade::ripple {
namespace {

constexpr ValueSpec range_of(const SettingSpec& slider) {
  return {slider.key, slider.min, slider.max};
}

constexpr InputSpec click_spec{
    click_input, "click", {{"x", 0, field_width - 1}, {"y", 0, field_height - 1}}};

constexpr std::array versus_inputs{click_spec};
constexpr std::array level_inputs{click_spec, InputSpec{continue_input, "continue"}};
constexpr std::array sandbox_inputs{
    click_spec,
    InputSpec{
        tune_input, "tune", {range_of(dots_slider), range_of(size_slider), range_of(speed_slider)}},
    InputSpec{scatter_input, "scatter"},
    InputSpec{finish_input, "finish"},
};

constexpr std::array versus_settings{SettingSpec{"rounds", "Rounds", 1, max_rounds, 5},
                                     SettingSpec{"dots", "Dots", 20, max_dots, 50}};
constexpr std::array level_settings{SettingSpec{"level", "First level", 1, level_count, 1}};
constexpr std::array sandbox_settings{dots_slider, size_slider, speed_slider};

constexpr std::array modes{
    Mode{.name = "versus",
         .title = "Versus",
         .blurb = "One field, one click each a round. Most dots wins.",
         .min_seats = 2,
         .max_seats = max_seats,
         .pacing = Pacing::field,
         .settings = versus_settings,
         .inputs = versus_inputs,
         .start = start_world<start_versus>,
         .decode = decode_world<State>,
         .make_bot = make_bot},
    Mode{.name = "levels",
         .title = "Levels",
         .blurb = "Twelve fields, from 1 of 5 dots to 55 of 60.",
         .settings = level_settings,
         .inputs = level_inputs,
         .start = start_world<start_levels>,
         .decode = decode_world<State>,
         .make_bot = make_bot},
    Mode{.name = "sandbox",
         .title = "Sandbox",
         .blurb = "Up to 200,000 dots, and nothing to lose.",
         .settings = sandbox_settings,
         .inputs = sandbox_inputs,
         .start = start_world<start_sandbox>,
         .decode = decode_world<Sandbox>,
         .make_bot = make_sandbox_bot},
};

constexpr Game description{.name = "ripple",
                           .title = "Ripple",
                           .blurb = "One click. One chain reaction.",
                           .rules_version = 2,
                           .modes = modes};

}  // namespace

const Game& game() {
  return description;
}

}  // namespace orbcade::ripple
