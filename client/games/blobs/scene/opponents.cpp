#include "client/games/blobs/scene/opponents.hpp"

#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/match.hpp"

namespace orbcade::client::blobs {
namespace {

// A chain has caught up by this long after its lock, a little before its first points.
constexpr float catching_up_ticks = rules::hidden_delay_ticks - 4;

}  // namespace

Sight sight_of(const session::MatchSource& source, Seat seat, rules::State& ahead) {
  const Sight behind(source, seat);
  const rules::State& own = state_of<rules::State>(source.predicted());
  const float own_now = static_cast<float>(number(own.tick)) + source.predicted_fraction();
  const float gap = own_now - behind.now();
  if (behind.local || gap <= 0 || own.options.version == 1 || own.stage != rules::Stage::playing) {
    return behind;
  }
  // A lock that is one delay old is certain, even if the playback has not come to it yet.
  const rules::Firing& foreseen = own.firings[index(seat)];
  if (own.tick - foreseen.locked > own.delay.ticks && own.tick <= foreseen.ends) {
    return {seat, own, source.predicted_fraction()};
  }
  const rules::Firing& firing = behind.state.firings[index(seat)];
  if (firing.links == 0 || !is_resolving(behind.board)) {
    return behind;
  }
  // It hurries through the first flash, and waits at the chain's end for the playback.
  const float since_lock = behind.now() - static_cast<float>(number(firing.locked) + 1);
  const float share = std::min(since_lock / std::max(catching_up_ticks - gap, 1.0F), 1.0F);
  const float shown =
      std::min(behind.now() + gap * share, static_cast<float>(number(firing.ends)) + 0.99F);
  for (ahead = behind.state; static_cast<float>(number(ahead.tick) + 1) <= shown;) {
    step(ahead);
  }
  return {seat, ahead, std::max(shown - static_cast<float>(number(ahead.tick)), 0.0F)};
}

}  // namespace orbcade::client::blobs
