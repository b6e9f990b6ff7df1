// Level files: our .lvl text, as people really save it, and Frozen Bubble's.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/games/bubbles/rules/board.hpp"

namespace orbcade::bubbles {

inline constexpr int level_rows = 10;
inline constexpr int max_par = 999;
inline constexpr std::size_t max_name_letters = 40;
inline constexpr std::size_t max_levels_in_file = 1000;
inline constexpr std::size_t max_level_file_bytes = 1 << 20;

struct Level {
  std::string name;  // UTF-8; may be empty
  int par = 0;       // shots for three stars; 0 leaves it to par_of()
  Board board;

  bool operator==(const Level&) const = default;
};

struct Problem {
  enum class Severity : std::uint8_t { warning, error };

  Severity severity = Severity::error;
  int line = 1;    // from 1, as editors count
  int column = 1;  // in letters, from 1
  int level = 0;   // from 1; 0 for the file as a whole
  std::string message;

  // "FILE:LINE:COLUMN: error: MESSAGE"
  std::string describe(std::string_view file) const;
};

struct LevelFile {
  std::vector<Level> levels;      // those with an error, only as far as they could be read
  std::vector<int> faulty;        // the numbers of those, from 1
  std::vector<Problem> problems;  // up to the twentieth error

  // Null if every level is fit to play.
  const Problem* first_error() const;
  bool is_faulty(int number) const;
};

LevelFile read_levels(std::string_view bytes);
// The first level of a match's Setup::level. Throws BadInput.
Level read_level(std::string_view text);

std::string write_levels(std::span<const Level> levels);
std::string write_level(const Level& level);

// Some coloured bubble hangs from the ceiling.
bool is_playable(Board board);

// The level's own par, or else an estimate from the bubbles that are played.
int par_of(const Level& level);
// What the rules make of a Setup::level. Their estimate counts loose bubbles too, and cannot
// change.
int par_in_rules(const Level& level);
// For Setup::level: the text from which the rules get par_of().
std::string write_for_play(Level level);

}  // namespace orbcade::bubbles
