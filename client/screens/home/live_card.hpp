// A game playing itself, for the home screen.
#pragma once

#include "client/games/game_entry.hpp"
#include "client/games/selfplay_source.hpp"
#include "common/core/jobs.hpp"

namespace orbcade::client {

class LiveCard {
 public:
  LiveCard(const GameEntry& entry, std::uint64_t seed) : entry_(&entry), seed_(seed) {}

  const GameEntry& entry() const { return *entry_; }
  void draw(Shell& shell, const gfx::Rect& area, float seconds);

 private:
  const GameEntry* entry_;
  std::uint64_t seed_;
  std::shared_ptr<Job> opening_;
  std::unique_ptr<SelfplaySource> source_;
  std::unique_ptr<Scene> scene_;
  float age_ = 0;
  float since_end_ = 0;
};

}  // namespace orbcade::client
