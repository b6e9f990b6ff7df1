// Decoration that never touches the rules: particles, rising text and screen shake.
#pragma once

#include <string>
#include <vector>

#include "client/engine/gfx/canvas.hpp"
#include "common/core/random.hpp"

namespace orbcade::gfx {

enum class Speck : std::uint8_t { dot, glow, streak, confetti, ring };

// Lengths are in the coordinates that the particles are drawn in, and times in seconds. Speed, size
// and life are the most that a particle gets.
struct Burst {
  Vec2 at;
  Colour colour = white;
  int count = 12;
  Speck speck = Speck::dot;
  float speed = 200;
  float size = 4;  // a radius; rings grow to it, the others shrink from it
  float life = 0.6F;
  float gravity = 0;
  float drag = 2;
  float direction = 0;
  float spread = 2 * pi;
};

class Particles {
 public:
  static constexpr std::size_t capacity = 32768;

  void emit(const Burst& burst);
  void advance(float seconds);
  void draw(Canvas& canvas) const;
  void clear() { alive_.clear(); }
  std::size_t size() const { return alive_.size(); }

 private:
  struct Particle {
    Vec2 position;
    Vec2 velocity;
    Colour colour;
    float age;  // 0 to 1
    float ageing;
    float size;
    float gravity;
    float drag;
    float spin;
    Speck speck;
  };

  std::vector<Particle> alive_;
  Random random_{1};
};

// Scores and praise that spring up, rise and fade.
class Popups {
 public:
  void add(std::string text, Vec2 at, float size, Colour colour, float life = 1);
  void advance(float seconds);
  void draw(Canvas& canvas) const;
  void clear() { alive_.clear(); }

 private:
  struct Popup {
    std::string text;
    Vec2 at;
    float size;
    Colour colour;
    float life;
    float age = 0;
  };

  std::vector<Popup> alive_;
};

class Shake {
 public:
  void kick(float distance) { reach_ = std::max(reach_, distance); }
  void advance(float seconds);
  Vec2 offset() const;
  // From 0 to 1, for a gamepad.
  float strength() const { return std::min(1.0F, reach_ / 12); }

 private:
  float reach_ = 0;
  float time_ = 0;
};

}  // namespace orbcade::gfx
