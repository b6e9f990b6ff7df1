// The sky, scenery, accent colour and music of the game whose screen shows, or else of the menus.
#pragma once

#include "client/engine/audio/mixer.hpp"
#include "client/games/game_entry.hpp"

namespace orbcade::client {

class Ambience {
 public:
  // Call it once a frame. A new venue's look fades in.
  void follow(const Venue& venue, float danger, ui::Ui& ui, audio::Mixer& mixer);
  // With `calm`, the scenery stands still.
  void draw(ui::Ui& ui, const gfx::Rect& area, bool calm);

 private:
  gfx::Mood mood_;
  gfx::Scenery old_scenery_ = nullptr;
  float scenery_shown_ = 1;
  double time_ = 0;
};

}  // namespace orbcade::client
