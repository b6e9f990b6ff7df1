#include "common/games/bubbles/bot/solver.hpp"

#include "common/games/bubbles/game.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/sim/selfplay.hpp"

namespace orbcade::bubbles {

std::optional<int> attempt_level(const Level& level, int seed, int bot_level) {
  if (!is_playable(level.board)) {
    return std::nullopt;
  }
  Setup setup{.game = "bubbles", .mode = "puzzle", .level = write_level(level)};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  Selfplay match(mode, setup, expand_seed(seed), std::array{bot_level});
  if (!match.play_to_end().winner) {
    return std::nullopt;
  }
  return state_of<State>(match.world()).players.front().tally.shots;
}

std::optional<Solution> solve(const Level& level) {
  for (int seed = 1; seed <= solver_attempts; ++seed) {
    if (const std::optional<int> shots = attempt_level(level, seed, max_bot_level)) {
      return Solution{*shots, seed};
    }
  }
  return std::nullopt;
}

}  // namespace orbcade::bubbles
