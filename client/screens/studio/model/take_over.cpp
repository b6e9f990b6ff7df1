#include "client/screens/studio/model/take_over.hpp"

namespace orbcade::client::studio {

replay::Replay ready_to_take_over(const ReplayIndex& replay_index, Tick tick) {
  replay::Replay so_far = replay::cut_at(replay_index.replay(), tick);
  so_far.header.rated = false;
  so_far.header.daily.clear();
  so_far.header.setup.max_ticks = max_match_ticks;
  replay::rehash(replay_index.games(), so_far, std::nullopt);
  return so_far;
}

}  // namespace orbcade::client::studio
