// What the profile remembers of play: numbers such as stars, and high-score tables.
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

  bool operator==(const HighScore&) const = default;
};

// The profile saves it whenever it has changed.
struct Progress {
  static constexpr std::size_t table_length = 10;

  std::map<std::string, std::int64_t, std::less<>> values;
  std::map<std::string, std::vector<HighScore>, std::less<>> tables;

  // 0 if it was never set.
  std::int64_t value(std::string_view key) const;
  void set(std::string_view key, std::int64_t value) { values[std::string(key)] = value; }
  // Keeps the greater; true if that is the new one.
  bool raise(std::string_view key, std::int64_t value);

  // Best first.
  std::span<const HighScore> table(std::string_view name) const;
  std::int64_t best(std::string_view name) const;
  // The place that it took, from 0.
  std::optional<int> add_score(std::string_view name, HighScore score);

  bool operator==(const Progress&) const = default;
};

}  // namespace orbcade::client
