// A recorded match: all that is needed to play it again, bit for bit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/bot.hpp"
#include "common/sim/game.hpp"

namespace orbcade {

inline constexpr std::uint32_t max_avatar = 1 << 20;

struct Player {
  std::string id;  // empty for a server's bot
  std::string name;
  std::optional<int> bot_level;
  BotStyle bot_style = BotStyle::usual;
  std::uint32_t avatar = 0;  // as v1::Player has it

  bool operator==(const Player&) const = default;
};

Player bot_player(int level);

struct Result {
  using Figures = std::vector<std::pair<std::string, std::int64_t>>;

  Tick ticks{};
  std::uint64_t hash = 0;
  Outcome outcome;
  std::vector<Figures> seats;  // "score" first

  bool operator==(const Result&) const = default;
};

// For a world whose match has ended.
Result result_of(const World& world);
Result result_of(const World& world, const Outcome& outcome);

namespace replay {

inline constexpr int ticks_between_hashes = 60;

struct Header {
  std::string match;
  Setup setup;
  MatchKey key{};
  std::vector<Player> players;
  std::int64_t started = 0;  // seconds since 1970
  std::string release;
  bool rated = false;
  bool listed = false;  // open to any spectator, and so shown in public lists
  std::string daily;    // the day of a daily challenge

  bool operator==(const Header&) const = default;
};

struct ChatLine {
  Tick tick{};
  std::string name;
  std::string text;

  bool operator==(const ChatLine&) const = default;
};

// What happened over some ticks: in a whole match, or in one block of its file.
struct Events {
  std::vector<TimedInput> inputs;
  // In a whole match, hashes[n] is of the state at tick 60 n, before that tick's inputs.
  std::vector<std::uint64_t> hashes;
  std::vector<ChatLine> chat;
  Tick end{};
  std::optional<Result> result;  // absent while a match runs, and in a file that was cut off

  bool operator==(const Events&) const = default;
};

struct Replay : Events {
  Header header;

  bool complete() const { return result.has_value(); }
  bool operator==(const Replay&) const = default;
};

// Notes the state that a world has just reached: call it at the start and after each tick.
void note_tick(const World& world, Events& events);

// The match up to `tick`, unfinished.
Replay cut_at(const Replay& whole, Tick tick);

}  // namespace replay
}  // namespace orbcade
