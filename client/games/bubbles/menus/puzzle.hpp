// Playing alone: starting a level, recording its stars, and offering the next.
#pragma once

#include "client/games/shell.hpp"
#include "common/games/bubbles/levels/level.hpp"

namespace orbcade::client::bubbles {

inline constexpr std::string_view endless_table = "bubbles.endless";

// The key in Progress of the stars for the level that a puzzle setup names.
std::string stars_key(const Setup& setup);
// A player may be two uncleared levels ahead, so that no one level can block the way.
bool is_unlocked(const Progress& progress, int number);
// The most random levels of this seed that have been cleared.
int random_levels_cleared(const Progress& progress, int seed);
// "Level 7", translated.
std::string level_heading(const Setup& setup);

Setup numbered_level(Setup setup, int number);
Setup own_level(Setup setup, const orbcade::bubbles::Level& level);

// Plays one level of a file, and then offers those after it.
using LevelList = std::shared_ptr<const std::vector<orbcade::bubbles::Level>>;
void play_own_level(Shell& shell, const Setup& setup, const LevelList& levels,
                    std::size_t position);

SoloEnding end_solo(const World& world, const Setup& setup, Progress& progress);

}  // namespace orbcade::client::bubbles
