// The viewer's controls: the marked timeline, the buttons below it, and their keys.
#pragma once

#include "client/screens/studio/model/review.hpp"
#include "client/screens/studio/replay_scene.hpp"

namespace orbcade::client::studio {

using TurningPoints = std::vector<std::shared_ptr<const TurningPoint>>;

// What stands on the timeline beside the game's own marks.
struct Flags {
  std::span<const Flaw> flaws;
  TurningPoints points;
};

inline float controls_height(const ui::Ui& ui) {
  return ui.upright() ? 166 : 116;
}

class PlaybackControls {
 public:
  void frame(ui::Ui& ui, ReplayPlayer& replay_player, const Flags& flags, Rect area);
  bool scrubbing() const { return scrubbing_; }

 private:
  void timeline(ui::Ui& ui, ReplayPlayer& replay_player, const Flags& flags, const Rect& area);

  bool scrubbing_ = false;
  std::optional<Tick> loop_anchor_;  // where a drag with the right button began
};

}  // namespace orbcade::client::studio
