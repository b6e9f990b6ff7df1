#include "client/games/career/career.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace orbcade::client {

std::int64_t figure_of(const World& world, Seat seat, std::string_view name) {
  const Stats stats = world.stats(seat);
  const auto* found = std::find_if(stats.begin(), stats.end(),
                                   [name](const Stat& stat) { return stat.name == name; });
  return found != stats.end() ? found->value : 0;
}

int rivals_beaten(const Progress& progress, std::string_view game) {
  return static_cast<int>(std::clamp<std::int64_t>(progress.value(journey_key(game)), 0, 1000));
}

bool has_achieved(const Progress& progress, std::string_view id) {
  return progress.memento(achievement_key(id)) != nullptr;
}

Memento record_of(const Progress& progress, std::string_view game, const Tally& tally) {
  if (const Memento* record = progress.memento(tally_key(tally))) {
    return *record;
  }
  return {tally.figure == "score" ? progress.best(fmt::format("{}.{}", game, tally.modes.front()))
                                  : 0};
}

int chosen_prize(const Progress& progress, std::string_view key, std::size_t count) {
  const std::int64_t chosen = progress.value(choice_key(key));
  return chosen > 0 && chosen < static_cast<std::int64_t>(count) ? static_cast<int>(chosen) : 0;
}

std::string journey_key(std::string_view game) {
  return fmt::format("{}.journey", game);
}

std::string achievement_key(std::string_view id) {
  return fmt::format("{}.achieved", id);
}

std::string tally_key(const Tally& tally) {
  return fmt::format("{}.{}", tally.id, tally.kind == Tally::Kind::record ? "record" : "total");
}

std::string choice_key(std::string_view wardrobe) {
  return fmt::format("{}.chosen", wardrobe);
}

std::string statistic_key(std::string_view game, std::string_view what) {
  return fmt::format("{}.matches.{}", game, what);
}

}  // namespace orbcade::client
