#include "common/replay/record_selfplay.hpp"

#include <fmt/core.h>

#include "common/core/version.hpp"
#include "common/sim/selfplay.hpp"

namespace orbcade::replay {

Replay record_selfplay(Catalogue games, Setup setup, std::span<const int> levels,
                       std::uint64_t seed) {
  setup.seats = static_cast<int>(levels.size());
  const Mode& mode = complete_setup(games, setup);
  Replay replay;
  std::string id = fmt::format("{}-{}-", setup.game, setup.mode);
  for (const int level : levels) {
    id += std::to_string(level);
    replay.header.players.push_back(bot_player(level));
  }
  replay.header.match = fmt::format("{}-{}", id, seed);
  replay.header.setup = setup;
  replay.header.key = expand_seed(seed);
  replay.header.release = version();

  Selfplay match(mode, setup, replay.header.key, levels);
  note_tick(match.world(), replay);
  while (!match.world().outcome()) {
    const std::span<const TimedInput> taken = match.play_tick();
    replay.inputs.insert(replay.inputs.end(), taken.begin(), taken.end());
    note_tick(match.world(), replay);
  }
  replay.result = result_of(match.world());
  return replay;
}

}  // namespace orbcade::replay
