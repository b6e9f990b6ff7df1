#include "client/games/progress.hpp"

#include <algorithm>

namespace orbcade::client {

std::int64_t Progress::value(std::string_view key) const {
  const auto found = values.find(key);
  return found == values.end() ? 0 : found->second;
}

bool Progress::raise(std::string_view key, std::int64_t higher) {
  if (higher <= value(key)) {
    return false;
  }
  set(key, higher);
  return true;
}

const Memento* Progress::memento(std::string_view key) const {
  const auto found = mementos.find(key);
  return found == mementos.end() ? nullptr : &found->second;
}

std::span<const HighScore> Progress::table(std::string_view name) const {
  const auto found = tables.find(name);
  return found == tables.end() ? std::span<const HighScore>{} : found->second;
}

std::int64_t Progress::best(std::string_view name) const {
  return table(name).empty() ? 0 : table(name).front().score;
}

std::optional<int> Progress::add_score(std::string_view name, HighScore score) {
  if (score.score <= 0) {
    return std::nullopt;
  }
  std::vector<HighScore>& rows = tables[std::string(name)];
  const auto place = std::ranges::count_if(
      rows, [&score](const HighScore& earlier) { return earlier.score >= score.score; });
  if (static_cast<std::size_t>(place) >= table_length) {
    return std::nullopt;
  }
  rows.insert(rows.begin() + place, std::move(score));
  rows.resize(std::min(rows.size(), table_length));
  return static_cast<int>(place);
}

}  // namespace orbcade::client
