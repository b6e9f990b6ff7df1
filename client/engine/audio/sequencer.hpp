// Composes a Tune as it plays, a sixteenth note at a time. Notes ring on into the next bar, so
// there is no loop point to click.
#pragma once

#include <optional>

#include "client/engine/audio/sound.hpp"

namespace orbcade::audio {

struct Note {
  Tone tone;
  float pan = 0;
};

using Notes = FixedList<Note, 12>;

class Sequencer {
 public:
  // Danger, from 0 to 1, quickens the tempo and brings in drums and a busier bass.
  void follow(const std::optional<Tune>& tune, float danger);
  Notes step();
  float step_seconds() const;

 private:
  float hz(int degree, int octave) const;
  void add_harmony(Notes& notes, int chord, float drive) const;
  void add_melody(Notes& notes, int chord) const;
  void add_drums(Notes& notes, float drive) const;

  std::optional<Tune> tune_;
  float danger_ = 0;
  float wanted_danger_ = 0;
  int position_ = 0;
};

}  // namespace orbcade::audio
