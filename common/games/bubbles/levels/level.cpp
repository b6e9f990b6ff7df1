#include "common/games/bubbles/levels/level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/core/error.hpp"
#include "common/games/bubbles/levels/level_syntax.hpp"
#include "common/games/bubbles/levels/plain_text.hpp"

namespace orbcade::bubbles {
namespace {

constexpr int level_format_version = 1;
constexpr int max_errors = 20;
constexpr int first_special_code = 20;

int code_of(Bubble bubble) {
  const int value = static_cast<int>(bubble);
  return bubble < Bubble::bomb ? value
                               : first_special_code + value - static_cast<int>(Bubble::bomb);
}

std::optional<Bubble> bubble_from_code(std::u32string_view text) {
  const std::optional<int> code = text.empty() ? 0 : whole_number(text);
  for (int value = 0; value <= static_cast<int>(Bubble::stone); ++value) {
    if (code == code_of(static_cast<Bubble>(value))) {
      return static_cast<Bubble>(value);
    }
  }
  return std::nullopt;
}

std::optional<Bubble> bubble_from_frozen(std::u32string_view text) {
  if (text == U"-") {
    return Bubble::none;
  }
  if (text.size() == 1 && text[0] >= '0' && text[0] <= '7') {
    return static_cast<Bubble>(text[0] - '0' + 1);
  }
  return std::nullopt;
}

// Frozen Bubble's files have no headers, and a dash for an empty cell. Without a dash, only ten
// whole rows of single digits tell one from a .lvl file that lacks its header.
bool looks_frozen(const std::vector<std::u32string>& lines) {
  int rows = 0;
  int plain_rows = 0;
  for (const std::u32string& line : lines) {
    const std::vector<Word> words = split_words(without_comment(line));
    const auto is_cell = [](const Word& word) { return bubble_from_frozen(word.text).has_value(); };
    const auto is_dash = [](const Word& word) { return word.text == U"-"; };
    rows += words.empty() ? 0 : 1;
    if (words.size() >= narrow_columns - 1 && std::all_of(words.begin(), words.end(), is_cell)) {
      if (std::any_of(words.begin(), words.end(), is_dash)) {
        return true;
      }
      plain_rows += line.find_first_of(U",;") == std::u32string::npos ? 1 : 0;
    }
  }
  return rows > 0 && rows == plain_rows && rows % level_rows == 0;
}

// The N of `format = N`. Other words after "format" may be a title.
std::optional<int> format_named(const std::optional<Property>& property) {
  return property && property->key == U"format" ? whole_number(property->value.text) : std::nullopt;
}

class LevelReader {
 public:
  LevelFile read(const std::vector<std::u32string>& lines) {
    if (!check_format(lines)) {
      return file_;
    }
    const bool has_headers = std::any_of(lines.begin(), lines.end(), [](const auto& line) {
      return after_header(without_comment(line)).has_value();
    });
    frozen_ = !has_headers && looks_frozen(lines);
    if (!has_headers && !frozen_) {
      complain({1, 1}, "no level here: each level starts with a line that says [Level]");
      return file_;
    }
    for (const std::u32string& line : lines) {
      ++line_;
      if (frozen_) {
        read_frozen_line(without_comment(line));
      } else {
        read_line(without_comment(line));
      }
      if (full_) {
        return file_;
      }
    }
    close_level();
    return file_;
  }

 private:
  struct Place {
    int line = 0;
    int column = 0;
  };

  void complain(Place place, std::string message,
                Problem::Severity severity = Problem::Severity::error) {
    const auto level = static_cast<int>(file_.levels.size());
    if (errors_ < max_errors) {
      file_.problems.push_back({severity, place.line, place.column, level, std::move(message)});
    }
    if (severity == Problem::Severity::error) {
      ++errors_;
      if (!std::exchange(faulty_, true) && level > 0 && !full_) {
        file_.faulty.push_back(level);
      }
    }
  }

  // Nothing else in a newer file can be judged.
  bool check_format(const std::vector<std::u32string>& lines) {
    for (int line = 0; line < std::ssize(lines); ++line) {
      const int format = format_named(split_property(without_comment(lines[line]))).value_or(1);
      if (format > level_format_version) {
        complain(
            {line + 1, 1},
            fmt::format(
                "the file is from a newer release: its format is {}, and this one reads up to {}",
                format, level_format_version));
        return false;
      }
    }
    return true;
  }

  void open_level() {
    close_level();
    if (file_.levels.size() == max_levels_in_file) {
      full_ = true;
      complain({line_, 1}, fmt::format("a file holds at most {} levels", max_levels_in_file));
      return;
    }
    file_.levels.emplace_back();
    header_line_ = line_;
    rows_ = 0;
    open_ = true;
    faulty_ = false;
  }

  void close_level() {
    if (!std::exchange(open_, false) || faulty_) {
      return;
    }
    const Board& board = file_.levels.back().board;
    const std::size_t level = file_.levels.size();
    if (board.colours().empty()) {
      complain({header_line_, 1},
               fmt::format("level {} is empty: it needs at least one coloured bubble", level));
      return;
    }
    std::vector<Cell> loose;
    board.loose().each([&loose](Cell cell) { loose.push_back(cell); });
    if (!loose.empty()) {
      complain(places_[loose[0].row][loose[0].column],
               fmt::format("level {} has {} from nothing, and will be left out in play", level,
                           loose.size() == 1 ? "a bubble that hangs"
                                             : fmt::format("{} bubbles that hang", loose.size())),
               Problem::Severity::warning);
    }
  }

  void read_line(std::u32string_view line) {
    if (const std::optional<std::size_t> rest = after_header(line)) {
      open_level();
      if (const std::vector<Word> words = split_words(line.substr(*rest)); !words.empty()) {
        read_header_tail(line.substr(*rest), words, static_cast<int>(*rest));
      }
    } else if (!open_) {
      if (is_whole_row(split_words(line))) {
        complain({line_, 1}, "this row comes before the first [Level] line");
      }
    } else if (const std::optional<Property> property = split_property(line)) {
      read_property(*property);
    } else if (const std::vector<Word> words = split_words(line); !words.empty()) {
      read_row(words);
    }
  }

  void read_header_tail(std::u32string_view tail, const std::vector<Word>& words, int offset) {
    if (is_whole_row(words)) {
      complain({line_, offset + words[0].column}, "the first row goes on the line after [Level]");
    } else {
      file_.levels.back().name = level_name(tail);
    }
  }

  // The cut can leave a space or a comma at the end, which the next reading would drop.
  static std::string level_name(std::u32string_view text) {
    return to_utf8(trimmed(trimmed(text).substr(0, max_name_letters)));
  }

  static bool is_whole_row(const std::vector<Word>& words) {
    return words.size() >= narrow_columns - 1 &&
           std::all_of(words.begin(), words.end(),
                       [](const Word& word) { return bubble_from_code(word.text).has_value(); });
  }

  void read_frozen_line(std::u32string_view line) {
    const std::vector<Word> words = split_words(line);
    if (words.empty()) {
      close_level();
      return;
    }
    if (!open_) {
      open_level();
    }
    if (open_) {
      read_row(words);
    }
  }

  void read_property(const Property& property) {
    Level& level = file_.levels.back();
    if (property.key == U"name") {
      level.name = level_name(property.value.text);
    } else if (property.key == U"par") {
      level.par = whole_number(property.value.text).value_or(0);
      if (level.par < 1 || level.par > max_par) {
        complain({line_, property.value.column},
                 fmt::format("par is a number of shots from 1 to {}", max_par));
      }
    } else if (!format_named(property)) {
      complain({line_, 1},
               fmt::format("\"{}\" is ignored: a level has only a name and a par",
                           to_utf8(property.key.substr(0, max_name_letters))),
               Problem::Severity::warning);
    }
  }

  void read_row(const std::vector<Word>& words) {
    const int row = rows_++;
    if (row >= level_rows) {
      if (row == level_rows) {
        complain({line_, words[0].column},
                 fmt::format("a level has at most {} rows; is a {} line missing?", level_rows,
                             frozen_ ? "blank" : "[Level]"));
      }
      return;
    }
    Board& board = file_.levels.back().board;
    for (Cell cell{row, 0}; board.contains(cell) && cell.column < std::ssize(words);
         ++cell.column) {
      const Word& word = words[cell.column];
      const std::optional<Bubble> bubble =
          frozen_ ? bubble_from_frozen(word.text) : bubble_from_code(word.text);
      if (!bubble) {
        complain(
            {line_, word.column},
            fmt::format(
                "unknown code \"{}\"; the codes are {}", to_utf8(word.text.substr(0, 16)),
                frozen_ ? "0 to 7 and -" : "00 to 08, 20 (bomb), 21 (rainbow) and 22 (stone)"));
        return;
      }
      board.set(cell, *bubble);
      places_[row][cell.column] = {line_, word.column};
    }
    if (words.size() > narrow_columns) {
      complain({line_, words[narrow_columns].column},
               fmt::format("this row is too long: it has {} codes, and holds {}", words.size(),
                           board.width(row)));
    }
  }

  LevelFile file_;
  bool frozen_ = false;
  int line_ = 0;
  int errors_ = 0;
  bool full_ = false;
  // Of the level being read.
  bool open_ = false;
  bool faulty_ = false;
  int header_line_ = 0;
  int rows_ = 0;
  std::array<std::array<Place, narrow_columns>, level_rows> places_{};
};

}  // namespace

std::string Problem::describe(std::string_view file) const {
  return fmt::format("{}:{}:{}: {}: {}", file, line, column,
                     severity == Severity::error ? "error" : "warning", message);
}

const Problem* LevelFile::first_error() const {
  const auto found = std::find_if(problems.begin(), problems.end(), [](const Problem& problem) {
    return problem.severity == Problem::Severity::error;
  });
  return found == problems.end() ? nullptr : &*found;
}

bool LevelFile::is_faulty(int number) const {
  return std::ranges::binary_search(faulty, number);
}

LevelFile read_levels(std::string_view bytes) {
  if (bytes.size() > max_level_file_bytes) {
    return {.problems = {{.message = fmt::format("a level file holds at most {} bytes",
                                                 max_level_file_bytes)}}};
  }
  try {
    return LevelReader().read(decode_lines(bytes));
  } catch (const BadInput& fault) {
    return {.problems = {{.message = fault.what()}}};
  }
}

Level read_level(std::string_view text) {
  const LevelFile file = read_levels(text);
  if (const Problem* error = file.first_error()) {
    throw BadInput(error->describe("the level"));
  }
  return file.levels.front();
}

std::string write_level(const Level& level) {
  std::string text = "[Level]\n";
  if (!level.name.empty()) {
    text += fmt::format("name = \"{}\"\n", level.name);
  }
  if (level.par > 0) {
    text += fmt::format("par = {}\n", level.par);
  }
  level.board.each_cell(level.board.height(), [&](Cell cell) {
    text += fmt::format("{}{:02}{}", cell.column == 0 && level.board.is_short(cell.row) ? "  " : "",
                        code_of(level.board.at(cell)),
                        cell.column + 1 == level.board.width(cell.row) ? '\n' : ',');
  });
  return text;
}

std::string write_levels(std::span<const Level> levels) {
  std::string text;
  for (const Level& level : levels) {
    text += text.empty() ? "" : "\n";
    text += write_level(level);
  }
  return text;
}

bool is_playable(Board board) {
  board.take(board.loose());
  return !board.colours().empty();
}

int par_of(const Level& level) {
  Level played = level;
  played.board.take(played.board.loose());
  return par_in_rules(played);
}

std::string write_for_play(Level level) {
  if (const int par = par_of(level); par != par_in_rules(level)) {
    level.par = par;
  }
  return write_level(level);
}

int par_in_rules(const Level& level) {
  if (level.par > 0) {
    return level.par;
  }
  const Board& board = level.board;
  int clumps = 0;
  for (const Bubble colour : board.colours()) {
    for (CellSet left = board.holding(colour); !left.empty(); ++clumps) {
      CellSet seed;
      left.each([&seed](Cell cell) { seed.empty() ? seed.add(cell) : void(); });
      left = left - board.flood(seed, left);
    }
  }
  return clumps + static_cast<int>(board.colours().size());
}

}  // namespace orbcade::bubbles
