#include "common/games/blobs/game.hpp"

#include "common/games/blobs/bot/bot.hpp"
#include "common/games/blobs/rules/garbage.hpp"
#include "common/games/blobs/rules/match.hpp"
#include "common/games/blobs/rules/solo/arcade.hpp"
#include "common/games/blobs/rules/solo/exercises.hpp"
#include "common/games/blobs/sim.hpp"
#include "common/sim/rules.hpp"

namespace orbcade::blobs {
namespace {

constexpr std::array<std::string_view, 2> off_or_on{"Off", "On"};

constexpr SettingSpec colours_setting(int standard) {
  return {"colours", "Colours", 3, max_colours, standard};
}
constexpr SettingSpec ghosts_setting(int standard) {
  return {"ghosts", "Ghost blobs", 0, 1, standard, off_or_on};
}
constexpr SettingSpec bricks_setting(int standard) {
  return {"bricks", "Bricks", 0, 1, standard, off_or_on};
}

constexpr std::array versus_settings{
    SettingSpec{"rounds", "Rounds to win", 1, max_wins_needed, 2},
    colours_setting(4),
    SettingSpec{"margin", "Margin time (seconds)", 16, 256, 96},
    ghosts_setting(0),
    bricks_setting(0),
    SettingSpec{"handicap_0", "Handicap, player 1", 0, max_handicap, 0},
    SettingSpec{"handicap_1", "Handicap, player 2", 0, max_handicap, 0},
    SettingSpec{"handicap_2", "Handicap, player 3", 0, max_handicap, 0},
    SettingSpec{"handicap_3", "Handicap, player 4", 0, max_handicap, 0},
};
constexpr std::array arcade_settings{
    SettingSpec{"level", "Starting level", 1, 15, 1},
    colours_setting(3),
    ghosts_setting(1),
    bricks_setting(1),
};
constexpr std::array drill_settings{
    SettingSpec{"puzzle", "Puzzle (0 is the endless board)", 0, puzzle_count, 0},
    colours_setting(4),
};
constexpr std::array tutorial_settings{
    SettingSpec{"lesson", "First lesson", 1, basics.size(), 1},
};

constexpr std::array technique_settings{
    SettingSpec{"lesson", "First lesson", 1, technique.size(), 1},
};

constexpr std::array marathon_settings{
    SettingSpec{"level", "Starting level", 1, 15, 1},
    colours_setting(4),
    ghosts_setting(0),
    bricks_setting(0),
};

// A mode takes the first few of these.
constexpr std::array input_specs{
    InputSpec{kind::press, "press", {{"key", 0, static_cast<int>(Key::clockwise)}}},
    InputSpec{kind::release, "release", {{"key", 0, static_cast<int>(Key::down)}}},
    InputSpec{kind::handling,
              "handling",
              {{"repeat_delay", 1, max_repeat_delay}, {"repeat_interval", 1, max_repeat_interval}}},
    InputSpec{kind::restart, "restart"},
    InputSpec{kind::undo, "undo"},
};

constexpr Mode with_rules(Mode mode, std::uint8_t last_kind) {
  mode.inputs = std::span(input_specs).first(last_kind - kind::press + 1);
  mode.start = start_world<start>;
  mode.decode = decode_world<State>;
  mode.make_bot = make_bot;
  return mode;
}

constexpr std::array modes{
    with_rules({.name = "versus",
                .title = "Versus",
                .blurb = "Build chains and bury your opponents in garbage.",
                .min_seats = 2,
                .max_seats = max_seats,
                .settings = versus_settings},
               kind::handling),
    with_rules({.name = "teams",
                .title = "Teams",
                .blurb = "Two against two. A team is out when both are buried.",
                .min_seats = max_seats,
                .max_seats = max_seats,
                .settings = versus_settings,
                .since = 2,
                .teams = true},
               kind::handling),
    with_rules({.name = "arcade",
                .title = "Arcade",
                .blurb = "Three minutes of rising speed, ghosts, bricks and special combos.",
                .settings = arcade_settings},
               kind::handling),
    with_rules({.name = "marathon",
                .title = "Marathon",
                .blurb = "No clock: play on, ever faster, until you are buried.",
                .settings = marathon_settings,
                .since = 2},
               kind::handling),
    with_rules({.name = "drill",
                .title = "Drill",
                .blurb = "An endless board with undo, and twenty chain puzzles.",
                .settings = drill_settings},
               kind::undo),
    with_rules({.name = "tutorial",
                .title = "Tutorial",
                .blurb = "Ten short lessons, from your first move to your first counter.",
                .settings = tutorial_settings},
               kind::restart),
    with_rules({.name = "technique",
                .title = "Technique",
                .blurb = "Lessons in the GTR, tails, harassing and countering.",
                .settings = technique_settings,
                .since = 2},
               kind::restart),
};

constexpr Game description{.name = "blobs",
                           .title = "Falling Blobs",
                           .blurb = "Link four of a colour, and set off chains.",
                           .rules_version = 2,
                           .modes = modes,
                           .parse_question = parse_question};

}  // namespace

const Game& game() {
  return description;
}

}  // namespace orbcade::blobs
