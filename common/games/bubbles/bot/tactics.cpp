#include "common/games/bubbles/bot/tactics.hpp"

#include <algorithm>

namespace orbcade::bubbles {
namespace {

// A board's cost, in rough hundredths of the shots that it will take to clear.
constexpr int cost_of_bubble = 22;
constexpr int cost_of_single = 45;  // a bubble with no neighbour of its colour
constexpr int cost_of_anchor = 25;  // a bubble on the ceiling, which can never be cut loose
constexpr int cost_of_colour = 60;
constexpr int worth_of_open_pair = 12;
constexpr int worth_of_attack = 25;
constexpr std::array cost_by_rows_left{700, 260, 110, 50, 22, 10, 4};  // a bubble, near the line
constexpr int decisive = 1'000'000;
constexpr int cost_of_narrow_lane = 30;

constexpr int fine_step = 4;  // between the angles tried, in tenths of a degree
constexpr int coarse_step = 10;

// A run of angles that all land in one cell.
struct Lane {
  Cell cell;
  int first = 0;
  int last = 0;

  int width() const { return last - first; }
};

struct Option {
  Move move;
  Board after;
  int gain = 0;  // from the shot itself
  int value = 0;
};

// The widest lane to each cell that can be reached.
std::vector<Lane> open_lanes(const Board& board, int bounces, int angle_step) {
  std::vector<Lane> runs;
  for (int angle = -max_angle; angle <= max_angle; angle += angle_step) {
    const Landing landing = trace(board, angle);
    if (landing.bounces > bounces) {
      continue;
    }
    if (!runs.empty() && runs.back().cell == landing.cell &&
        runs.back().last == angle - angle_step) {
      runs.back().last = angle;
    } else {
      runs.push_back({landing.cell, angle, angle});
    }
  }
  std::vector<Lane> lanes;
  for (const Lane& run : runs) {
    const auto same = std::find_if(lanes.begin(), lanes.end(),
                                   [&run](const Lane& lane) { return lane.cell == run.cell; });
    if (same == lanes.end()) {
      lanes.push_back(run);
    } else if (run.width() > same->width()) {
      *same = run;
    }
  }
  return lanes;
}

int board_value(const Board& board, int rows_coming) {
  const Colours colours = board.colours();
  if (colours.empty()) {
    return decisive;
  }
  if (board.over_the_line()) {
    return -decisive;
  }
  const CellSet filled = board.filled();
  CellSet floor;
  floor.add({board.height(), 0});
  const CellSet exposed = board.around(board.flood(floor, board.holding(Bubble::none)));
  CellSet singles;
  CellSet paired;
  for (const Bubble colour : colours) {
    const CellSet cells = board.holding(colour);
    const CellSet beside = board.around(cells);
    singles = singles | (cells - beside);
    paired = paired | (cells & beside);
  }
  int cost = cost_of_bubble * filled.size() + cost_of_single * singles.size() +
             cost_of_anchor * std::popcount(filled.rows[0]) +
             cost_of_colour * static_cast<int>(colours.size()) -
             worth_of_open_pair * (paired & exposed).size();
  for (int row = board.height() - 1; row >= 0; --row) {
    const int rows_left = std::max(0, board.depth - 1 - board.lowered - rows_coming - row);
    if (rows_left >= std::ssize(cost_by_rows_left)) {
      break;
    }
    cost += cost_by_rows_left[rows_left] * std::popcount(filled.rows[row]);
  }
  return -cost;
}

// A beginner's view: pop something, or else land beside the same colour, and high up.
int set_value(const Board& before, Cell cell, Bubble bubble, const Removal& removal) {
  int friends = 0;
  for (const Cell next : before.neighbours(cell)) {
    friends += before.at(next) == bubble ? 1 : 0;
  }
  return removal.popped_count() > 0 ? 1000 + 100 * removal.popped_count() + 10 * cell.row
                                    : 200 * friends - 30 * cell.row;
}

int attack_value(int bubbles, const Skill& skill) {
  const int worth = worth_of_attack * bubbles;
  return skill.greed == 0 ? worth : bubbles < skill.greed ? -3 * worth : 3 * worth;
}

// The best first.
std::vector<Option> rank_options(const Position& position, const Skill& skill, int angle_step,
                                 Random& random) {
  std::vector<Option> options;
  const bool swap_matters = skill.swaps && position.queue[0] != position.queue[1];
  for (const Lane& lane : open_lanes(position.board, skill.bounces, angle_step)) {
    for (int slot = 0; slot < (swap_matters ? 2 : 1); ++slot) {
      Option option{{(lane.first + lane.last) / 2, slot == 1}, position.board};
      const Bubble bubble = position.queue[slot];
      const Removal removal = attach(option.after, lane.cell, bubble);
      option.gain = (position.attacking ? attack_value(removal.attack(), skill) : 0) -
                    (lane.width() < 2 * skill.aim_error ? cost_of_narrow_lane : 0) +
                    random.below(skill.whim);
      option.value =
          option.gain + (skill.reads_board
                             ? board_value(option.after, position.rows_coming + skill.wariness)
                             : set_value(position.board, lane.cell, bubble, removal));
      options.push_back(option);
    }
  }
  std::stable_sort(options.begin(), options.end(), [](const Option& left, const Option& right) {
    return left.value > right.value;
  });
  return options;
}

int value_with_follow_up(const Position& position, const Option& option, const Skill& skill,
                         Random& random) {
  if (std::abs(option.value) > decisive / 2) {
    return 4 * option.value;
  }
  Position next = position;
  next.board = option.after;
  next.queue = {position.queue[option.move.swap ? 0 : 1], position.queue[2]};
  const std::vector<Option> replies = rank_options(next, skill, coarse_step, random);
  // A little weight on the first shot makes it take a gain now rather than later.
  return option.value / 4 + option.gain + replies.front().value;
}

}  // namespace

Skill skill_of(int level, BotStyle style) {
  constexpr std::array skills{
      Skill{.think_ticks = 110, .aim_error = max_angle},
      Skill{.think_ticks = 110, .aim_error = 36, .whim = 90},
      Skill{.think_ticks = 90, .aim_error = 20, .whim = 90, .swaps = true},
      Skill{.think_ticks = 72,
            .aim_error = 12,
            .whim = 90,
            .bounces = 1,
            .swaps = true,
            .reads_board = true},
      Skill{.think_ticks = 50,
            .aim_error = 4,
            .whim = 60,
            .bounces = 1,
            .swaps = true,
            .reads_board = true,
            .follow_ups = 3},
      Skill{.think_ticks = 28,
            .whim = 40,
            .bounces = 3,
            .swaps = true,
            .reads_board = true,
            .follow_ups = 10},
  };
  Skill skill = skills.at(level);
  if (style == BotStyle::dreamy) {
    skill.think_ticks *= 2;
    skill.aim_error *= 2;
  } else if (style == BotStyle::safe) {
    skill.wariness = 4;
  } else if (style == BotStyle::harassing) {
    skill.think_ticks = skill.think_ticks * 3 / 5;
    skill.aim_error = skill.aim_error * 3 / 2;
  } else if (style == BotStyle::bold) {
    skill.greed = 6;
  }
  return skill;
}

Position position_of(const State& state, Seat seat) {
  const Player& player = state.players[index(seat)];
  const bool descent_soon = (player.shots_to_descent > 0 && player.shots_to_descent <= 2) ||
                            player.descent_due < state.tick + 2 * ticks_per_second;
  return {.board = player.board,
          .queue = {player.queue[0].bubble, player.queue[1].bubble, player.queue[2].bubble},
          .attacking = state.terms.variant == Variant::versus,
          .rows_coming = (descent_soon ? 1 : 0) + (player.pending > 0 ? 1 : 0)};
}

Move choose_move(const Position& position, const Skill& skill, Random& random) {
  if (skill.aim_error >= max_angle) {
    return {random.between(-max_angle, max_angle)};
  }
  const std::vector<Option> options = rank_options(position, skill, fine_step, random);
  Move move = options.front().move;
  int best = -8 * decisive;
  for (int rank = 0; rank < skill.follow_ups && rank < std::ssize(options); ++rank) {
    const int value = value_with_follow_up(position, options[rank], skill, random);
    if (value > best) {
      best = value;
      move = options[rank].move;
    }
  }
  move.angle = std::clamp(move.angle + random.between(-skill.aim_error, skill.aim_error),
                          -max_angle, max_angle);
  return move;
}

}  // namespace orbcade::bubbles
