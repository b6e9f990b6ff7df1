#include "common/games/blobs/rules/solo/arcade.hpp"

namespace orbcade::blobs {
namespace {

// In steps a tick: 32 ticks a cell at level 1, 16 at level 3 and about 3 at level 20.
constexpr int first_level_speed = 8;
constexpr int speed_per_level = 4;

void name_special(State& state, Special special) {
  state.arcade.special_at[static_cast<std::size_t>(special)] = state.tick;
}

}  // namespace

int arcade_colours(const State& state) {
  const int levels_gained = state.arcade.level - state.options.start_level;
  return std::min(state.options.colours + levels_gained / levels_per_colour, max_colours);
}

int arcade_fall_speed(const Arcade& arcade) {
  const int speed = first_level_speed + speed_per_level * (arcade.level - 1);
  return arcade.slowed_ticks > 0 ? speed / 2 : speed;
}

int points_multiplier(const Arcade& arcade) {
  return arcade.level * (arcade.doubled_ticks > 0 ? 2 : 1);
}

void reward_link(State& state, const LinkSize& size) {
  Arcade& arcade = state.arcade;
  const Board& board = state.boards.front();
  if (size.colours >= prism_colours) {
    name_special(state, Special::prism);
    if (state.options.untimed) {
      arcade.slowed_ticks = std::min(arcade.slowed_ticks + prism_ticks, effect_ticks);
    } else {
      const int won = std::min(prism_ticks, max_time_won - arcade.time_won);
      arcade.time_won += won;
      arcade.clock += won;
    }
  }
  if (size.largest_group >= giant_group) {
    name_special(state, Special::giant);
    arcade.quake_due = true;
  }
  if (board.chain == cascade_links) {
    name_special(state, Special::cascade);
    arcade.doubled_ticks = effect_ticks;
  }
  const int level =
      std::min(state.options.start_level + board.record.popped / blobs_per_level, max_level);
  if (level > arcade.level) {
    arcade.level = level;
    arcade.level_up_at = state.tick;
  }
}

void reward_all_clear(State& state) {
  name_special(state, Special::all_clear);
  state.boards.front().record.score +=
      std::int64_t{all_clear_points_per_level} * points_multiplier(state.arcade);
  state.arcade.slowed_ticks = effect_ticks;
}

void run_arcade_clock(Arcade& arcade) {
  for (int* ticks : {&arcade.clock, &arcade.doubled_ticks, &arcade.slowed_ticks}) {
    *ticks = std::max(*ticks - 1, 0);
  }
}

}  // namespace orbcade::blobs
