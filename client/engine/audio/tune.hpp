// A piece of music, written out: a verse and a chorus, a groove, and who plays them.
#pragma once

#include <string_view>

#include "client/engine/audio/sound.hpp"

namespace orbcade::audio {

struct Instrument {
  Timbre timbre;
  float attack = 0.003F;
  float decay = 1;
  bool sustains = false;  // for as long as the note is written
  int octave = 0;
  float gain = 1;
};

// In the order of the major scale's steps.
enum class Scale : std::uint8_t { major, dorian, phrygian, lydian, mixolydian, minor };

// In a melody or a pattern, "-" holds the note before, and "." is a rest.
struct Section {
  // Eight bars' steps of the scale.
  std::string_view chords;
  // Eight bars of eight quavers, with spaces between them. 1 to 7 are the steps, 8, 9 and A to E
  // those an octave up, and x, y and z the three below 1.
  std::string_view melody;
};

// Patterns of a bar's sixteen semiquavers. A drum's "o" is soft. Digits count from the chord's
// root.
struct Groove {
  std::string_view kick;
  std::string_view snare;
  std::string_view hat;
  std::string_view bass;
  std::string_view chords;
  std::string_view arpeggio;
  float swing = 0;  // how much longer a beat's first half is than half
};

struct Tune {
  float beats_per_minute = 100;
  int key = 0;  // semitones from middle C
  Scale scale = Scale::major;
  Groove groove;
  Instrument lead;
  Instrument answer;  // takes turns with the lead, and plays the arpeggio
  Instrument harmony;
  Instrument bass;
  Section verse;
  Section chorus;
  float gain = 1;  // makes it as loud as the others
};

}  // namespace orbcade::audio
