// Level files: our .lvl text, as people really save it, and Frozen Bubble's.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/games/bubbles/board.hpp"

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
  std::vector<Level> levels;  // with any error, only as far as they could be read
  std::vector<Problem> problems;

  // Null if the levels are fit to play.
  const Problem* first_error() const;
};

LevelFile read_levels(std::string_view bytes);
// The first level of a match's Setup::level. Throws BadInput.
Level read_level(std::string_view text);

std::string write_levels(std::span<const Level> levels);
std::string write_level(const Level& level);

// Some coloured bubble hangs from the ceiling.
bool is_playable(Board board);

// The level's own par, or else an estimate from its bubbles.
int par_of(const Level& level);

}  // namespace orbcade::bubbles
