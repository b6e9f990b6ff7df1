// What a game gives a player to come back for: rivals, achievements, records and things to unlock.
// Each game fills in these tables. Text is English.
#pragma once

#include <functional>
#include <span>

#include "client/engine/audio/sound.hpp"
#include "client/engine/effects/icons.hpp"
#include "client/games/career/face.hpp"
#include "client/games/progress.hpp"
#include "common/sim/bot.hpp"
#include "common/sim/game.hpp"
#include "common/sim/setup.hpp"
#include "common/sim/world.hpp"

namespace orbcade::client {

struct Rival {
  std::string_view name;
  Looks looks;
  int level = 1;
  BotStyle style = BotStyle::usual;
  std::string_view manner;  // of play, in a sentence
  struct {
    std::string_view greeting;
    std::string_view boast;  // after a good move of their own
    std::string_view wince;  // after one of the player's
    std::string_view on_winning;
    std::string_view on_losing;
  } lines;
  struct {
    audio::Wave wave = audio::Wave::triangle;
    float hz = 300;
    float syllables = 11;  // a second
  } voice;
};

// Rivals are met in order, and shared out evenly among the game's venues.
struct Journey {
  std::span<const Rival> rivals;
  Setup setup;
  // A move is worth a word when this figure of a seat's rises by so much within a few seconds.
  std::string_view figure;
  int notable_gain = 1;
  // The room that a wide window has beside the playfield, for a large portrait.
  float margin = 0;
};

// 0 for one that the mode does not have.
std::int64_t figure_of(const World& world, Seat seat, std::string_view name);

// How a match stands for the player.
struct Play {
  const World& world;
  Seat seat{};
  bool won = false;
  const Progress& progress;

  std::int64_t figure(std::string_view name) const { return figure_of(world, seat, name); }
};

// It is asked in each frame of a match, and at its end.
struct Achievement {
  std::string_view id;  // for the profile, with the game's name first
  std::string_view title;
  std::string_view hint;  // how to earn it
  gfx::Icon icon = gfx::Icon::star;
  bool (*is_met)(const Play& play) = nullptr;
};

// One of the rules' figures, as the best of any match or the sum of all.
struct Tally {
  enum class Kind : bool { record, total };

  Kind kind{};
  std::string_view id;
  std::string_view title;
  std::string_view figure;
  FixedList<std::string_view, 6> modes;  // those that count
};

struct Prize {
  std::string_view title;
  std::string_view achievement;  // that unlocks it, if any
  int rivals = 0;                // to beat first
};

// Something whose look the player chooses, such as the cloth. The first is theirs from the start.
struct Wardrobe {
  std::string key;  // with the game's name first
  std::string_view title;
  std::vector<Prize> prizes;
  // A picture of `tip_picture_size`, centred on the origin.
  std::function<void(gfx::Canvas&, int prize)> draw;
};

struct Career {
  Journey journey;
  std::span<const Achievement> achievements;
  std::span<const Tally> tallies;
  std::vector<Wardrobe> wardrobes;
};

int rivals_beaten(const Progress& progress, std::string_view game);
bool has_achieved(const Progress& progress, std::string_view id);
// A profile from before there were records has its high scores, which name no match.
Memento record_of(const Progress& progress, std::string_view game, const Tally& tally);
// The position of the prize that the player has chosen, of `count`.
int chosen_prize(const Progress& progress, std::string_view key, std::size_t count);

// The keys in Progress.
std::string journey_key(std::string_view game);
std::string achievement_key(std::string_view id);
std::string tally_key(const Tally& tally);
std::string choice_key(std::string_view wardrobe);
// `what` is "played", "won" or "seconds".
std::string statistic_key(std::string_view game, std::string_view what);

}  // namespace orbcade::client
