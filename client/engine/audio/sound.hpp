// Sound is described, not recorded: an effect is a few decaying tones.
//
//   constexpr audio::Effect click{{.wave = Wave::noise, .hz = 5000, .decay = 0.01F},
//                                 {.hz = 2400, .decay = 0.05F, .gain = 0.4F}};
//   stage.audio.play(click, {.volume = speed / 8, .pan = -0.3F});
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "common/core/fixed_list.hpp"

namespace orbcade::audio {

// `bell` and `reed` are a sine with two softer partials: inharmonic ones, and harmonic ones. `fm`
// is a sine whose phase another bends.
enum class Wave : std::uint8_t { sine, triangle, bell, reed, noise, fm };

// For Wave::fm.
struct Timbre {
  float ratio = 1;       // of the bending sine's pitch: 1 is brassy, 2 hollow, a fraction metallic
  float brightness = 1;  // how far it bends, in radians
  float mellowing = 0;   // the seconds in which that sinks to a quarter; 0 holds it
};

// Times are in seconds.
struct Tone {
  Wave wave = Wave::sine;
  float hz = 440;    // for noise, the centre of its band
  float end_hz = 0;  // where the pitch has slid to after `decay`; 0 holds it
  float delay = 0;
  float attack = 0.002F;
  float decay = 0.2F;  // from the peak down to a hundredth of it
  float gain = 0.5F;
  float hold = 0;  // at the peak
  Timbre timbre;
};

using Effect = FixedList<Tone, 8>;

struct Playing {
  float volume = 1;
  float pitch = 1;       // a ratio
  float pan = 0;         // -1 is left
  float jitter = 0.01F;  // the pitch varies by this share, so that repeats do not tire the ear
};

inline float semitones(int steps) {
  return std::exp2(static_cast<float>(steps) / 12);
}

// The pitch ratio of a step of the major pentatonic scale, for sounds that climb.
inline float scale_step(int step) {
  constexpr std::array notes{0, 2, 4, 7, 9};
  const int from_root = step < 0 ? 0 : step;
  return semitones(from_root / 5 * 12 + notes[static_cast<std::size_t>(from_root % 5)]);
}

// Where effects go. This base plays nothing, which suits cards, clips and tests.
class Audio {
 public:
  virtual ~Audio() = default;

  void play(const Effect& effect, const Playing& playing = {}) { start(effect, playing); }
  // A match is over: the music comes to a close.
  virtual void conclude(bool /*won*/) {}

 private:
  virtual void start(const Effect& /*effect*/, const Playing& /*playing*/) {}
};

}  // namespace orbcade::audio
