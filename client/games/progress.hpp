// What the profile remembers of play: numbers such as stars, high-score tables, and moments.
// Keys and table names start with the game's: "bubbles.stars.12", "blobs.arcade".
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace orbcade::client {

struct HighScore {
  std::string name;
  std::int64_t score = 0;
  std::string day;
  std::string match;

  bool operator==(const HighScore&) const = default;
};

// A moment of a match, whose replay shows it: a record, an achievement, or where it was left off.
struct Memento {
  std::int64_t value = 0;
  std::string match;
  int tick = 0;
  std::int64_t when = 0;  // in seconds since 1970

  bool operator==(const Memento&) const = default;
};

// The profile saves it whenever it has changed.
struct Progress {
  static constexpr std::size_t table_length = 10;

  std::map<std::string, std::int64_t, std::less<>> values;
  std::map<std::string, std::vector<HighScore>, std::less<>> tables;
  std::map<std::string, Memento, std::less<>> mementos;

  // 0 if it was never set.
  std::int64_t value(std::string_view key) const;
  void set(std::string_view key, std::int64_t value) { values[std::string(key)] = value; }
  // Keeps the greater; true if that is the new one.
  bool raise(std::string_view key, std::int64_t value);

  // Null if there is none.
  const Memento* memento(std::string_view key) const;

  // Best first.
  std::span<const HighScore> table(std::string_view name) const;
  std::int64_t best(std::string_view name) const;
  // The place that it took, from 0.
  std::optional<int> add_score(std::string_view name, HighScore score);

  bool operator==(const Progress&) const = default;
};

}  // namespace orbcade::client
