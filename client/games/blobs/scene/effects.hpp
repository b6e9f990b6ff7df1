// Watches one board from frame to frame, and answers what happens with particles, text and sound.
#pragma once

#include "client/engine/effects/particles.hpp"
#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

class Effects {
 public:
  // `pan` is where the board stands, from -1 at the left to 1.
  void watch(const Stage& stage, const Sight& sight, float pan);
  void draw(gfx::Canvas& canvas) const;
  Vec2 shake() const { return shake_.offset(); }
  Vec2 tray_shake() const { return tray_shake_.offset(); }
  float jolt() const { return shake_.strength(); }

 private:
  struct Seen {
    rules::Board board;
    rules::Arcade arcade;
    rules::Stage stage;
    Tick tick;
  };

  void play(const Stage& stage, const audio::Effect& effect, float volume = 1,
            float pitch = 1) const;
  void emit(const Stage& stage, gfx::Burst burst);
  void on_phase(const Stage& stage, const Sight& sight);
  void on_burst(const Stage& stage, const Sight& sight);
  void on_progress(const Stage& stage, const Sight& sight);
  void on_arcade(const Stage& stage, const rules::Arcade& arcade);

  std::optional<Seen> seen_;
  gfx::Particles particles_;
  gfx::Popups popups_;
  gfx::Shake shake_;
  gfx::Shake tray_shake_;
  float pan_ = 0;
  bool near_ = true;  // an opponent's board is quieter
};

}  // namespace orbcade::client::blobs
