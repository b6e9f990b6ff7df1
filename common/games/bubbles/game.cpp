#include "common/games/bubbles/game.hpp"

#include "common/games/bubbles/bot/bot.hpp"
#include "common/games/bubbles/codec/codec.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/games/bubbles/rules/match.hpp"
#include "common/games/bubbles/sim.hpp"
#include "common/sim/rules.hpp"

namespace orbcade::bubbles {
namespace {

constexpr std::array<std::string_view, 2> off_or_on{"Off", "On"};
constexpr std::array<std::string_view, 2> ceiling_paces{"Every 8 seconds", "Every 8 shots"};

constexpr std::array<std::string_view, 3> guides{"Full length", "Short", "Off"};

constexpr std::array versus_settings{
    SettingSpec{"rounds", "Rounds to win", 1, 5, 2},
    SettingSpec{"colours", "Colours", 3, colour_count, 6},
    SettingSpec{"specials", "Special bubbles", 0, 1, 0, off_or_on},
    SettingSpec{"shot_seconds", "Seconds a shot", 3, 15, 7},
    SettingSpec{"ceiling_shots", "Shots per descent", 6, 20, 12},
    SettingSpec{"chain_reactions", "Chain reactions", 0, 1, 0, off_or_on, 2},
    SettingSpec{"guide", "Aiming guide", 0, 2, 0, guides, 2},
};
constexpr std::array endless_settings{
    SettingSpec{"specials", "Special bubbles", 0, 1, 1, off_or_on},
};
constexpr std::array puzzle_settings{
    SettingSpec{"level", "Level", 1, max_level_number, 1},
    SettingSpec{"relaxed", "The ceiling drops", 0, 1, 0, ceiling_paces},
    SettingSpec{"seed", "Seed of the random levels", 0, max_level_seed, 1},
};

constexpr std::array launcher_inputs{
    InputSpec{kind::fire, "fire", {{"angle", -max_angle, max_angle}}},
    InputSpec{kind::swap, "swap"},
    InputSpec{kind::aim, "aim", {{"angle", -max_angle, max_angle}}, true},
};

constexpr Mode with_rules(Mode mode) {
  mode.pacing = Pacing::boards;
  mode.inputs = launcher_inputs;
  mode.start = start_world<start>;
  mode.decode = decode_world<State>;
  mode.make_bot = make_bot;
  return mode;
}

constexpr std::array bubble_modes{
    with_rules({.name = "versus",
                .title = "Versus",
                .blurb = "Cut bubbles loose and they rise on your rivals' boards.",
                .min_seats = 2,
                .max_seats = max_seats,
                .settings = versus_settings}),
    with_rules({.name = "teams",
                .title = "Teams",
                .blurb = "Two against two. One clear board wins the round for both.",
                .min_seats = max_seats,
                .max_seats = max_seats,
                .settings = versus_settings,
                .since = 2,
                .teams = true}),
    with_rules({.name = "endless",
                .title = "Endless",
                .blurb = "A wide board, and the rows keep coming.",
                .settings = endless_settings}),
    with_rules({.name = "puzzle",
                .title = "Puzzle",
                .blurb = "A hundred boards to clear before the ceiling comes down.",
                .settings = puzzle_settings}),
};

constexpr Game bubble_shooter{.name = "bubbles",
                              .title = "Bubbles",
                              .blurb = "Aim, bank off the walls, and pop three of a colour.",
                              .rules_version = 2,
                              .modes = bubble_modes,
                              .parse_question = parse_question};

}  // namespace

const Game& game() {
  return bubble_shooter;
}

}  // namespace orbcade::bubbles
