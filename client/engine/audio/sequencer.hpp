// Arranges a Tune as it plays, a semiquaver at a time. Notes ring on into the next bar, so there is
// no loop point to click.
#pragma once

#include <optional>

#include "client/engine/audio/tune.hpp"

namespace orbcade::audio {

struct Note {
  Tone tone;
  float pan = 0;
  bool echoes = true;
};

using Notes = FixedList<Note, 16>;

// From 0, as a Section writes it; nothing for a rest or a held note.
std::optional<int> step_of(char symbol);

class Sequencer {
 public:
  // Danger, from 0 to 1, quickens the tempo, and brings in more drums and a busier bass.
  void follow(const Tune* tune, float danger);
  // Plays a cadence, rests, and starts the tune again.
  void conclude(bool won);

  Notes step();
  // Of the step just played.
  float step_seconds() const;
  // The pitch ratio from C to the tune's key, within half an octave.
  float transposition() const;

 private:
  struct Passage;

  float even_step_seconds() const;
  Note note(const Instrument& instrument, int degree, int octave, int steps, float gain) const;
  void add_chord(Notes& notes, int root, int steps) const;
  void add_backing(Notes& notes, const Passage& passage, int root) const;
  void add_melody(Notes& notes, const Passage& passage, std::string_view bar) const;
  void add_drums(Notes& notes, const Passage& passage, int bar) const;
  void add_cadence(Notes& notes) const;

  const Tune* tune_ = nullptr;
  float danger_ = 0;
  float wanted_danger_ = 0;
  int position_ = 0;
  std::optional<bool> cadence_;  // whether it is a winner's
};

}  // namespace orbcade::audio
