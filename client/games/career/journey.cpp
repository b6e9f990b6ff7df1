#include "client/games/career/journey.hpp"

#include <fmt/format.h>

#include "client/engine/gfx/theme.hpp"

namespace orbcade::client {
namespace {

std::string scene_key(const GameEntry& entry) {
  return fmt::format("{}.scene", entry.game);
}

int rivals_before(const GameEntry& entry, std::size_t venue) {
  return static_cast<int>(venue * entry.career.journey.rivals.size() / entry.venues.size());
}

// The first prize is a change of scene with each match.
Wardrobe scenes_of(const GameEntry& entry) {
  Wardrobe scenes{scene_key(entry), "Scene", {{"Any scene"}}};
  for (std::size_t venue = 0; venue < entry.venues.size(); ++venue) {
    scenes.prizes.push_back({entry.venues[venue].title, {}, rivals_before(entry, venue)});
  }
  scenes.draw = [&entry](gfx::Canvas& canvas, int prize) {
    const gfx::Rect area = gfx::Rect::around({}, tip_picture_size);
    draw_venue(canvas, entry.venues[std::max(0, prize - 1)], area);
    if (prize == 0) {
      draw_icon(canvas, gfx::Icon::question, {}, 64, gfx::theme::text);
    }
  };
  return scenes;
}

}  // namespace

Player player_of(const Rival& rival) {
  return {"", std::string(rival.name), rival.level, rival.style, rival.looks.avatar()};
}

const Rival* rival_among(const GameEntry& entry, std::span<const Player> players) {
  for (const Rival& rival : entry.career.journey.rivals) {
    if (!players.empty() && players.back().bot_level && players.back().name == rival.name) {
      return &rival;
    }
  }
  return nullptr;
}

int step_of(const GameEntry& entry, const Rival& rival) {
  return static_cast<int>(&rival - entry.career.journey.rivals.data());
}

const Venue& home_of(const GameEntry& entry, const Rival& rival) {
  return entry
      .venues[step_of(entry, rival) * entry.venues.size() / entry.career.journey.rivals.size()];
}

MatchRequest match_against(const GameEntry& entry, const Rival& rival) {
  return {.setup = entry.career.journey.setup, .bot_levels = {rival.level}, .rival = &rival};
}

std::vector<Wardrobe> wardrobes_of(const GameEntry& entry) {
  std::vector<Wardrobe> all = entry.career.wardrobes;
  all.push_back(scenes_of(entry));
  return all;
}

bool is_unlocked(const Progress& progress, const GameEntry& entry, const Prize& prize) {
  return rivals_beaten(progress, entry.game) >= prize.rivals &&
         (prize.achievement.empty() || has_achieved(progress, prize.achievement));
}

const Venue& venue_to_play_in(const GameEntry& entry, const session::MatchInfo& match,
                              const Progress& progress) {
  if (const Rival* rival = rival_among(entry, match.players)) {
    return home_of(entry, *rival);
  }
  if (const int chosen = chosen_prize(progress, scene_key(entry), entry.venues.size() + 1)) {
    return entry.venues[chosen - 1];
  }
  std::size_t open = 1;
  while (open < entry.venues.size() &&
         rivals_beaten(progress, entry.game) >= rivals_before(entry, open)) {
    ++open;
  }
  return entry.venues[hash_of(match.id) % open];
}

void draw_venue(gfx::Canvas& canvas, const Venue& venue, const gfx::Rect& area) {
  constexpr double a_good_moment = 30;
  const auto clip = canvas.clipped(area);
  draw_backdrop(canvas, area, venue.mood, a_good_moment);
}

}  // namespace orbcade::client
