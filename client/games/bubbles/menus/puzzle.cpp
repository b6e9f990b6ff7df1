#include "client/games/bubbles/menus/puzzle.hpp"

#include "client/games/bubbles/art/art.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/games/bubbles/rules/match.hpp"

namespace orbcade::client::bubbles {
namespace {

constexpr int levels_open_ahead = 3;
constexpr std::string_view furthest_key = "bubbles.furthest";

int shipped_count() {
  return static_cast<int>(rules::shipped_levels().size());
}

// From 1 for a random level, and else 0 or less.
int random_number(const Setup& setup) {
  return setup.setting("level") -
         (setup.rules_version == 1 ? rules::version_1_levels : shipped_count());
}

std::string random_key(int seed) {
  return fmt::format("bubbles.random.{}", seed);
}

void record_clearing(const Setup& setup, int stars, Progress& progress) {
  progress.raise(stars_key(setup), stars);
  if (!setup.level.empty()) {
    return;
  }
  if (random_number(setup) <= 0) {
    progress.raise(furthest_key, setup.setting("level"));
  } else {
    progress.raise(random_key(setup.setting("seed")), random_number(setup));
  }
}

}  // namespace

std::string stars_key(const Setup& setup) {
  if (!setup.level.empty()) {
    return fmt::format("bubbles.stars.own.{:016x}", hash_of(rules::read_level(setup.level).board));
  }
  // The profile numbers the random levels as version 1 of the rules does.
  return random_number(setup) <= 0
             ? fmt::format("bubbles.stars.{}", setup.setting("level"))
             : fmt::format("bubbles.stars.{}.{}", rules::version_1_levels + random_number(setup),
                           setup.setting("seed"));
}

bool is_unlocked(const Progress& progress, int number) {
  return number <= progress.value(furthest_key) + levels_open_ahead;
}

int random_levels_cleared(const Progress& progress, int seed) {
  return static_cast<int>(std::clamp<std::int64_t>(progress.value(random_key(seed)), 0,
                                                   rules::max_level_number - shipped_count()));
}

std::string level_heading(const Setup& setup) {
  return setup.level.empty() ? ui::tr("Level {}", setup.setting("level"))
                             : std::string(ui::tr("Custom level"));
}

Setup numbered_level(Setup setup, int number) {
  setup.level.clear();
  setup.settings["level"] = number;
  return setup;
}

Setup own_level(Setup setup, const rules::Level& level) {
  setup.game = "bubbles";
  setup.mode = name(rules::Variant::puzzle);
  setup.level = write_for_play(level);
  return setup;
}

void play_own_level(Shell& shell, const Setup& setup, const LevelList& levels,
                    std::size_t position) {
  MatchRequest request{.setup = own_level(setup, levels->at(position))};
  request.end_solo = [levels, position](const World& world, const Setup& played,
                                        Progress& progress) {
    SoloEnding ending = end_solo(world, played, progress);
    std::size_t next = position + 1;
    while (next < levels->size() && !rules::is_playable((*levels)[next].board)) {
      ++next;
    }
    if (ending.stars && next < levels->size()) {
      ending.next_label = "Next level";
      ending.next = [=](Shell& later) { play_own_level(later, played, levels, next); };
    }
    return ending;
  };
  shell.play(std::move(request));
}

SoloEnding end_solo(const World& world, const Setup& setup, Progress& progress) {
  const auto& state = state_of<rules::State>(world);
  const rules::Player& player = state.players.front();
  if (state.terms.variant == rules::Variant::endless) {
    return {.detail = ui::tr("Rows survived: {}", player.rows_added),
            .score_table = std::string(endless_table)};
  }
  const int stars = rules::stars(state);
  if (stars == 0) {
    return {.detail = ui::tr("Bubbles left: {}", player.board.filled().size())};
  }
  record_clearing(setup, stars, progress);
  SoloEnding ending{.detail = ui::tr("Shots: {} (par {})", player.tally.shots, state.terms.par),
                    .stars = stars};
  const int number = setup.setting("level");
  if (setup.level.empty() && number < rules::max_level_number) {
    const bool last = number == shipped_count();
    ending.headline = last ? ui::tr("The last level is cleared!") : "";
    ending.next_label = last ? "On to random levels" : "Next level";
    ending.next = [setup, number](Shell& shell) {
      shell.play({.setup = numbered_level(setup, number + 1)});
    };
  }
  return ending;
}

}  // namespace orbcade::client::bubbles
