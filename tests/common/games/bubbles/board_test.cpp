#include <cmath>
#include <nlohmann/json.hpp>

#include "common/core/error.hpp"
#include "common/games/bubbles/rules/chance.hpp"
#include "tests/common/games/bubbles/scenes.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::bubbles {
namespace {

Board ragged_board(Random& random) {
  const bool wide = random.below(2) == 0;
  Board board{.columns = wide ? wide_columns : narrow_columns,
              .depth = wide ? wide_depth : narrow_depth,
              .lowered = random.below(4),
              .shifted = random.below(2) == 0};
  const int percent = random.between(30, 90);
  board.each_cell(random.between(1, board.depth - board.lowered), [&](Cell cell) {
    if (random.below(100) < percent) {
      board.set(cell, static_cast<Bubble>(random.between(1, 3)));
    }
  });
  board.take(board.loose());
  return board;
}

// The plain way: creep along in floating point, turning at the walls.
double creep_to_first_touch(const Board& board, int angle) {
  constexpr double stride = 8;
  const CellSet filled = board.filled();
  const double radians = angle * std::acos(-1.0) / 1800;
  const double span = (board.columns - 1) * diameter;
  double x = launcher_of(board).x;
  double y = launcher_of(board).y;
  double right = std::sin(radians) * stride;
  for (double length = 0;; length += stride) {
    const int near_row = static_cast<int>(y / row_pitch) - board.lowered;
    if (y <= board.lowered * row_pitch) {
      return length;
    }
    for (const int row : {near_row, near_row + 1}) {
      for (const int offset : {-1, 0, 1}) {
        const Cell cell{row, static_cast<int>(x / diameter) + offset};
        if (board.contains(cell) && filled.has(cell) &&
            std::hypot(centre_of(board, cell).x - x, centre_of(board, cell).y - y) <
                touching_distance) {
          return length;
        }
      }
    }
    x += right;
    y -= std::cos(radians) * stride;
    if (x < 0 || x > span) {
      x = x < 0 ? -x : 2 * span - x;
      right = -right;
    }
  }
}

CellSet search_from(const Board& board, Cell start, const CellSet& within) {
  CellSet reached;
  std::vector<Cell> open{start};
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (within.has(cell) && !reached.has(cell)) {
      reached.add(cell);
      for (const Cell next : board.neighbours(cell)) {
        open.push_back(next);
      }
    }
  }
  return reached;
}

// The answer, or else the complaint.
std::string ask_sim(const std::string& line) try {
  const auto question = game().parse_question(nlohmann::ordered_json::parse(line));
  question->compute();
  question->compute();
  nlohmann::ordered_json answer;
  question->answer(answer);
  return answer.dump();
} catch (const BadInput& error) {
  return error.what();
}

Rows after_attaching(const Rows& rows, Cell cell, Bubble bubble) {
  Board board = board_of(rows);
  attach(board, cell, bubble);
  return board.text_rows();
}

}  // namespace

TEST_CASE("neighbours are the cells one diameter away, and floods follow them") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Board board = ragged_board(random);
    const Cell cell{random.below(6), random.below(narrow_columns - 1)};
    CellSet alone;
    alone.add(cell);
    CellSet close;
    board.each_cell(max_rows, [&](Cell other) {
      const double distance = std::hypot(centre_of(board, other).x - centre_of(board, cell).x,
                                         centre_of(board, other).y - centre_of(board, cell).y);
      if (std::abs(distance - diameter) < 2) {
        close.add(other);
      }
    });
    REQUIRE(board.around(alone) == close);
    REQUIRE(std::ssize(board.neighbours(cell)) == close.size());
    const CellSet same = board.holding(board.at(cell));
    REQUIRE(board.flood(alone, same) == search_from(board, cell, same));
  }
}

TEST_CASE("at every angle a shot lands in a free cell that hangs from something") {
  Random random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const Board board = ragged_board(random);
    const CellSet supported = board.around(board.filled());
    for (int angle = -max_angle; angle <= max_angle; ++angle) {
      const Cell cell = trace(board, angle).cell;
      if (!board.contains(cell) || board.at(cell) != Bubble::none ||
          (cell.row > 0 && !supported.has(cell))) {
        FAIL("board " << trial << ", angle " << angle);
      }
    }
  }
}

TEST_CASE("a shot never tunnels: it stops where a creeping one does, next to its cell") {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    const Board board = ragged_board(random);
    const int angle = random.between(-max_angle, max_angle);
    const Landing landing = trace(board, angle);
    INFO("trial " << trial << ", angle " << angle);
    REQUIRE(std::abs(landing.length - creep_to_first_touch(board, angle)) < 24);
    const Point stop = point_on_path(board, angle, landing.length);
    const Point cell = centre_of(board, landing.cell);
    REQUIRE(std::hypot(stop.x - cell.x, stop.y - cell.y) < 0.59 * diameter);
  }
}

TEST_CASE("a shot banks off the walls, and both sides behave alike") {
  const Board empty;
  CHECK(trace(empty, 450).bounces == 2);
  CHECK(trace(empty, 450).cell == Cell{0, 1});  // 3.5 + 11.4 cells, folded between 0 and 7
  CHECK(trace(empty, -450).cell == Cell{0, 6});
  CHECK(trace(empty, 100).bounces == 0);
}

TEST_CASE("three of a colour pop, two do not, and what hung from them falls") {
  CHECK(after_attaching({"6"}, {0, 1}, Bubble::red) == Rows{"66000000"});
  CHECK(after_attaching({"66000003", "2", "04"}, {0, 2}, Bubble::red) == Rows{"00000003"});
  CHECK(after_attaching({"66623"}, {1, 4}, Bubble::blue) == Rows{"66623000", "0000200"});
}

TEST_CASE("special bubbles") {
  SECTION("a bomb clears its ring, and sets off the bombs in it") {
    CHECK(after_attaching({"12345678", "0BB1234"}, {2, 1}, Bubble::red) ==
          Rows{"10005678", "0000234"});
    CHECK(after_attaching({"12345678"}, {1, 2}, Bubble::bomb) == Rows{"12005678"});
  }
  SECTION("a pop beside a bomb sets it off") {
    CHECK(after_attaching({"66B12"}, {1, 0}, Bubble::red) == Rows{"00002000"});
  }
  SECTION("a rainbow matches any colour, on the board or shot") {
    CHECK(after_attaching({"6R2"}, {1, 0}, Bubble::red) == Rows{"00200000"});
    CHECK(after_attaching({"6622003"}, {1, 1}, Bubble::rainbow) == Rows{"00000030"});
    CHECK(after_attaching({"62"}, {1, 0}, Bubble::rainbow) == Rows{"62000000", "R000000"});
  }
  SECTION("a stone neither matches nor breaks, but falls") {
    CHECK(after_attaching({"SS1"}, {1, 0}, Bubble::rainbow) == Rows{"SS100000", "R000000"});
    CHECK(after_attaching({"S21"}, {1, 0}, Bubble::bomb) == Rows{"S0100000"});
    CHECK(after_attaching({"66000001", "S"}, {0, 2}, Bubble::red) == Rows{"00000001"});
  }
}

TEST_CASE("bigger sets score more a bubble, and dropped bubbles more again") {
  const auto score = [](const std::string& popped, const std::string& dropped) {
    return Removal{board_of({popped}), board_of({dropped})}.score();
  };
  CHECK(score("666", "") == 30);
  CHECK(score("6666", "") == 60);
  CHECK(score("666666", "") == 150);
  CHECK(score("666", "123") == 210);
}

TEST_CASE("seats that share a colour get it from the same draw") {
  Colours fewer = palette(6);
  fewer.erase(0);
  std::array<int, colour_count + 1> counts{};
  for (std::uint32_t draw = 0; draw < 6000; ++draw) {
    const Bubble colour = colour_for(draw, palette(6));
    ++counts[static_cast<int>(colour)];
    if ((colour_for(draw, fewer) == colour) == (colour == Bubble::red)) {
      FAIL("draw " << draw);
    }
  }
  for (const Bubble colour : palette(6)) {
    CHECK(std::abs(counts[static_cast<int>(colour)] - 1000) < 100);
  }
}

TEST_CASE("sim answers the contract's question, and names what is wrong with a bad one") {
  CHECK(ask_sim(R"({"board":["66000000","2000000"],"place":{"row":0,"column":2,"colour":6}})") ==
        R"({"popped":3,"dropped":1,"after":[]})");
  CHECK(ask_sim(R"({"board":["S1200000"],"place":{"row":1,"column":0,"colour":"B"}})") ==
        R"({"popped":2,"dropped":0,"after":["S0200000"]})");
  const auto [line, complaint] = GENERATE(table<std::string, std::string>({
      {R"([])", "board is missing"},
      {R"({"board":[]})", "place is missing"},
      {R"({"board":["66"],"place":{}})", "board row 0 must be text with 8 cells"},
      {R"({"board":["6600x000"],"place":{}})", "board row 0, column 4"},
      {R"({"board":[],"place":{"row":1,"column":7,"colour":1}})", "place.column"},
      {R"({"board":[],"place":{"row":1e30,"column":0,"colour":1}})", "place.row"},
      {R"({"board":[],"place":{"row":0,"column":0,"colour":9}})", "place.colour"},
      {R"({"board":[],"place":{"row":2,"column":0,"colour":1}})", "touches neither"},
      {R"({"board":["10000000"],"place":{"row":0,"column":0,"colour":1}})", "is taken"},
  }));
  CHECK(ask_sim(line).find(complaint) != std::string::npos);
}

}  // namespace orbcade::bubbles
