// Plays a replay through the rules. A copy goes on from the same tick, which is how viewers seek.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "common/replay/replay.hpp"

namespace orbcade::replay {

class Playback {
 public:
  // The replay must outlive it. Throws BadInput if this release cannot play its game or rules.
  Playback(Catalogue games, const Replay& replay);
  Playback(const Playback& other);
  Playback& operator=(const Playback& other);
  Playback(Playback&&) = default;
  Playback& operator=(Playback&&) = default;
  ~Playback() = default;

  const World& world() const { return *world_; }
  Tick tick() const { return world_->tick(); }
  bool at_end() const;

  // Plays one tick and returns its inputs. A resignation ends a match without a further tick, so
  // the last call may leave the tick as it is. Throws BadInput if the rules refuse an input.
  std::span<const TimedInput> step();
  // Stops at that tick, or at the end if that comes first or is on the same tick.
  void run_to(Tick tick);

 private:
  const Replay* replay_;
  Dealer dealer_;
  std::unique_ptr<World> world_;
  std::size_t next_input_ = 0;
};

struct Verdict {
  // Of the last state reached.
  Tick ticks{};
  std::uint64_t hash = 0;
  std::string error;  // empty if it is good
  // The first tick known to be wrong. The fault lies after `last_good_tick`.
  std::optional<Tick> first_bad_tick;
  std::optional<Tick> last_good_tick;
};

// Checks every stored hash and the result. A replay that was cut off is not good.
Verdict verify(Catalogue games, const Replay& replay);

// Removes the inputs that the rules refuse, as a server would, and tells `note` of each by its
// position in the list as it was.
void drop_refused(Catalogue games, Replay& replay,
                  const std::function<void(std::size_t, std::string_view reason)>& note);

// Works out the hashes and the result anew from the inputs. A match that has not ended by the last
// tick is halted there with `unfinished`; with no such reason it is left without a result. Inputs
// after the match ends are dropped. Throws BadInput if the rules refuse an input.
void rehash(Catalogue games, Replay& replay, std::optional<Reason> unfinished);

}  // namespace orbcade::replay
