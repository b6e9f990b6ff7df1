// What a shot leaves in the air: bubbles that burst one after another, and those that tumble.
#pragma once

#include <vector>

#include "client/engine/effects/particles.hpp"
#include "client/games/bubbles/art/art.hpp"
#include "client/games/scene.hpp"
#include "common/games/bubbles/rules/state.hpp"

namespace orbcade::client::bubbles {

// A seat's sounds: quieter for an opponent, and from its side of the screen.
struct Voice {
  audio::Audio& audio;
  float volume = 1;
  float pan = 0;

  void play(const audio::Effect& effect, float pitch = 1) const {
    audio.play(effect, {.volume = volume, .pitch = pitch, .pan = pan});
  }
};

class Debris {
 public:
  // Falling bubbles burst on the bottom of `well`.
  void add(const rules::Impact& impact, const Rect& well);
  void advance(float seconds, const Voice& voice, const Preferences& preferences);
  void celebrate(const Preferences& preferences, const Rect& well);
  void sparks(Vec2 at, Colour colour);

  void draw_bubbles(BubbleBrush& brush) const;
  void draw_overlay(gfx::Canvas& canvas) const;
  bool busy() const { return !pieces_.empty(); }

  gfx::Shake shake;

 private:
  struct Piece {
    Bubble bubble = Bubble::none;
    Vec2 at;
    float wait = 0;  // seconds until it bursts, or until it starts to fall
    int note = 0;
    bool falls = false;
    Vec2 velocity;
    float turn = 0;
  };

  void announce(const rules::Impact& impact, Vec2 at);
  void burst(const Piece& piece, const Voice& voice, const Preferences& preferences);

  std::vector<Piece> pieces_;
  Rect well_;
  gfx::Particles particles_;
  gfx::Popups popups_;
  Random random_{1};
};

}  // namespace orbcade::client::bubbles
