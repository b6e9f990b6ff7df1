#include "common/sim/game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/error.hpp"

namespace orbcade {
namespace {

[[noreturn]] void refuse_unknown(std::string_view what, std::string_view wanted, const auto& known,
                                 auto name_of) {
  std::string names;
  for (const auto& item : known) {
    names += names.empty() ? "" : ", ";
    names += name_of(item);
  }
  throw BadInput(fmt::format("unknown {} \"{:.40}\" (there is: {})", what, wanted,
                             names.empty() ? "none" : names));
}

void require_between(std::string_view what, int value, int low, int high) {
  if (value < low || value > high) {
    throw BadInput(low == high
                       ? fmt::format("{} must be {}, not {}", what, low, value)
                       : fmt::format("{} must be from {} to {}, not {}", what, low, high, value));
  }
}

void complete_settings(const Mode& mode, Setup& setup) {
  for (const auto& setting : setup.settings) {
    const auto has_key = [&setting](const SettingSpec& spec) { return spec.key == setting.first; };
    if (std::none_of(mode.settings.begin(), mode.settings.end(), has_key)) {
      refuse_unknown("setting", setting.first, mode.settings,
                     [](const SettingSpec& spec) { return spec.key; });
    }
  }
  for (const SettingSpec& spec : mode.settings) {
    if (spec.since > setup.rules_version) {
      if (setup.settings.contains(spec.key)) {
        throw BadInput(fmt::format("the setting {} needs rules version {}", spec.key, spec.since));
      }
      continue;
    }
    const int value = setup.settings.emplace(spec.key, spec.standard).first->second;
    require_between(fmt::format("the setting {}", spec.key), value, spec.min, spec.max);
  }
}

}  // namespace

const Game& find_game(Catalogue games, std::string_view name) {
  for (const Game* game : games) {
    if (game->name == name) {
      return *game;
    }
  }
  refuse_unknown("game", name, games, [](const Game* game) { return game->name; });
}

const Mode& find_mode(const Game& game, std::string_view name) {
  for (const Mode& mode : game.modes) {
    if (mode.name == name || name.empty()) {
      return mode;
    }
  }
  refuse_unknown(fmt::format("{} mode", game.name), name, game.modes,
                 [](const Mode& mode) { return mode.name; });
}

const Mode& complete_setup(Catalogue games, Setup& setup) {
  const Game& game = find_game(games, setup.game);
  // Checked before the mode: newer rules may come with a mode that we do not know.
  if (setup.rules_version > game.rules_version) {
    throw BadInput(fmt::format("{} rules version {} is from a newer release; this one has {}",
                               game.name, setup.rules_version, game.rules_version));
  }
  const Mode& mode = find_mode(game, setup.mode);
  setup.mode = mode.name;
  if (setup.rules_version == 0) {
    setup.rules_version = game.rules_version;
  }
  if (setup.seats == 0) {
    setup.seats = mode.min_seats;
  }
  require_between("the rules version", setup.rules_version, mode.since, game.rules_version);
  require_between(fmt::format("the number of seats in {} {}", game.name, mode.name), setup.seats,
                  mode.min_seats, mode.max_seats);
  require_between("the delay in ticks", setup.delay, min_delay_ticks, max_delay_ticks);
  require_between("the limit on ticks", setup.max_ticks, 1, max_match_ticks);
  if (setup.level.size() > max_level_bytes) {
    throw BadInput(fmt::format("the level is {} bytes long; the limit is {}", setup.level.size(),
                               max_level_bytes));
  }
  complete_settings(mode, setup);
  return mode;
}

std::vector<Ladder> ladders(Catalogue games) {
  std::vector<Ladder> all;
  for (const Game* game : games) {
    all.push_back({std::string(game->name), game->title, game});
    for (const Mode& mode : game->modes) {
      if (mode.rated_apart) {
        all.push_back({ladder_name(games, game->name, mode.name), mode.title, game});
      }
    }
  }
  return all;
}

Ladder find_ladder(Catalogue games, std::string_view name) {
  const std::vector<Ladder> all = ladders(games);
  for (const Ladder& ladder : all) {
    if (ladder.name == name) {
      return ladder;
    }
  }
  refuse_unknown("game", name, all, [](const Ladder& ladder) { return ladder.name; });
}

std::string ladder_name(Catalogue games, std::string_view game, std::string_view mode) {
  const Mode& found = find_mode(find_game(games, game), mode);
  return found.rated_apart ? fmt::format("{}:{}", game, found.name) : std::string(game);
}

bool is_gesture(const Mode& mode, const Input& input) {
  const InputSpec* spec = find_input(mode.inputs, input.kind);
  return spec != nullptr && spec->gesture;
}

}  // namespace orbcade
