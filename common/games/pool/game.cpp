#include "common/games/pool/game.hpp"

#include "common/games/pool/bot/bot.hpp"
#include "common/games/pool/question.hpp"
#include "common/games/pool/rules/drills.hpp"
#include "common/games/pool/rules/state.hpp"
#include "common/sim/rules.hpp"

namespace orbcade::pool {
namespace {

constexpr std::array<std::string_view, clock_seconds.size()> clock_names{"20 s", "30 s", "45 s",
                                                                         "60 s", "2 min"};
constexpr std::array<std::string_view, 3> guide_names{"Full", "Short", "None"};

constexpr std::array<std::string_view, beds.size()> table_names{"7 feet", "8 feet", "9 feet"};
constexpr SettingSpec table_setting{"table",     "Table", fewest_feet, most_feet, most_feet,
                                    table_names, 2};

constexpr std::array<SettingSpec, 4> match_settings(int racks) {
  return {{{"racks", "Racks to win", 1, max_race, racks},
           {"clock", "Shot clock", 0, clock_names.size() - 1, 2, clock_names},
           {"guide", "Aim guide", 0, guide_names.size() - 1, 0, guide_names},
           table_setting}};
}

constexpr std::array casual_settings = match_settings(1);
constexpr std::array tournament_settings = match_settings(3);

std::span<const SettingSpec> practice_settings() {
  static const auto drill_names = [] {
    std::array<std::string_view, drill_count + 1> names{"Free table"};
    for (int drill = 1; drill <= drill_count; ++drill) {
      names[drill] = drill_numbered(drill).title;
    }
    return names;
  }();
  static const std::array settings{SettingSpec{"drill", "Drill", 0, drill_count, 0, drill_names},
                                   table_setting};
  return settings;
}

Mode describe_mode(Style style, std::string_view title, std::string_view blurb,
                   std::span<const SettingSpec> settings) {
  const int seats = is_solo(style) ? 1 : 2;
  return {.name = name(style),
          .title = title,
          .blurb = blurb,
          .min_seats = seats,
          .max_seats = seats,
          .pacing = Pacing::turns,
          .settings = settings,
          .inputs = inputs_of(style),
          .since = style == Style::nine_ball || style == Style::clearance ? 2 : 1,
          .rated_apart = style == Style::nine_ball,
          .start = start_world<start>,
          .decode = decode_world<State>,
          .make_bot = make_bot};
}

Mode describe_doubles() {
  Mode mode =
      describe_mode(Style::casual, "Doubles",
                    "8-ball for two against two. Partners take every other shot.", casual_settings);
  mode.name = "doubles";
  mode.min_seats = mode.max_seats = max_seats;
  mode.since = 2;
  mode.teams = true;
  return mode;
}

std::unique_ptr<SimQuestion> parse_shot(const nlohmann::ordered_json& line) {
  return std::make_unique<ShotQuestion>(line);
}

}  // namespace

const Game& game() {
  static const std::array modes{
      describe_mode(Style::casual, "8-Ball", "No called shots, and ball in hand after a foul.",
                    casual_settings),
      describe_mode(Style::tournament, "Tournament", "8-ball by the WPA's rules: call your shots.",
                    tournament_settings),
      describe_mode(Style::nine_ball, "9-Ball", "Hit the lowest ball first. The 9 wins the rack.",
                    tournament_settings),
      describe_doubles(),
      describe_mode(Style::clearance, "Clearance", "Pot all fifteen in four minutes.",
                    {&table_setting, 1}),
      describe_mode(Style::practice, "Practice", "A free table with undo, and twelve drills.",
                    practice_settings())};
  static const Game description{.name = "pool",
                                .title = "Pool",
                                .blurb = "8-ball and 9-ball. Real spin, real table.",
                                .rules_version = newest_rules,
                                .modes = modes,
                                .parse_question = parse_shot};
  return description;
}

}  // namespace orbcade::pool
