#include "client/engine/audio/sequencer.hpp"

#include <algorithm>

#include "common/core/fields.hpp"

namespace orbcade::audio {
namespace {

constexpr int steps_per_bar = 16;
constexpr int bars_per_song = 32;
constexpr float middle_c = 261.63F;
constexpr float danger_tempo = 0.25F;

// A bit for each sixteenth of a bar, the first in the highest bit.
constexpr std::array<unsigned, 5> melody_rhythms{0b1000001000101000, 0b1001001000001000,
                                                 0b1010001010000000, 0b0010100010001010,
                                                 0b1000100000101000};

bool strikes(unsigned rhythm, int step) {
  return (rhythm >> (steps_per_bar - 1 - step) & 1) != 0;
}

}  // namespace

void Sequencer::follow(const std::optional<Tune>& tune, float danger) {
  if (tune != tune_) {
    tune_ = tune;
    position_ = 0;
  }
  wanted_danger_ = std::clamp(danger, 0.0F, 1.0F);
}

float Sequencer::step_seconds() const {
  const float tempo = std::clamp(tune_ ? tune_->beats_per_minute : 120, 40.0F, 240.0F);
  return 15 / (tempo * (1 + danger_tempo * danger_));
}

float Sequencer::hz(int degree, int octave) const {
  constexpr std::array major{0, 2, 4, 5, 7, 9, 11};
  constexpr std::array minor{0, 2, 3, 5, 7, 8, 10};
  const int note = (tune_->minor ? minor : major)[static_cast<std::size_t>(degree % 7)];
  return middle_c * semitones(tune_->key + note + 12 * (degree / 7 + octave));
}

void Sequencer::add_harmony(Notes& notes, int chord, float drive) const {
  const int step = position_ % steps_per_bar;
  const float bar = step_seconds() * steps_per_bar;
  if (step == 0) {
    for (int third = 0; third < 4; ++third) {
      const float pitch = hz((chord + 2 * third) % 7, third == 0 ? -1 : 0);
      notes.push_back({{Wave::triangle, pitch, 0, 0, bar * 0.25F, bar * 1.7F, 0.07F},
                       static_cast<float>(third) * 0.4F - 0.6F});
    }
  }
  const unsigned bass = drive > 0.75F   ? 0b1010101010101010
                        : drive > 0.35F ? 0b1001001010000010
                                        : 0b1000000000100000;
  if (strikes(bass, step)) {
    notes.push_back({{Wave::reed, hz(chord + (step == 14 ? 4 : 0), -2), 0, 0, 0.01F,
                      bar * (0.7F - 0.45F * drive), 0.2F}});
  }
  if (position_ >= 2 * steps_per_bar && (step % 2 == 0 || drive > 0.85F)) {
    constexpr std::array climb{0, 4, 7, 9, 7, 4, 2, 4};
    notes.push_back({{Wave::sine, hz(chord + climb[static_cast<std::size_t>(step / 2)], 0), 0, 0,
                      0.005F, 0.35F, 0.035F + 0.03F * drive},
                     step % 4 == 0 ? -0.5F : 0.5F});
  }
}

void Sequencer::add_melody(Notes& notes, int chord) const {
  // Phrases of four bars go: rest, A, A, B, and then the same with new phrases.
  const int bar = position_ / steps_per_bar;
  const int step = position_ % steps_per_bar;
  const int phrase = bar / 4 % 4;
  if (phrase == 0) {
    return;
  }
  // Within a phrase the first three bars share a figure, moved to each chord.
  Random figure(hash_of(tune_->seed, bar / 16, phrase == 3, bar % 4 == 3));
  const unsigned rhythm = melody_rhythms[figure.below(melody_rhythms.size())];
  int above = 2 * figure.below(3);
  for (int earlier = 0; earlier < step; ++earlier) {
    if (strikes(rhythm, earlier)) {
      above = std::clamp(above + figure.between(-2, 2), 0, 7);
    }
  }
  if (strikes(rhythm, step)) {
    const int degree = chord + (step % 4 == 0 && above < 7 ? above / 2 * 2 : above);
    notes.push_back(
        {{tune_->lead, hz(degree, chord > 2 ? 0 : 1), 0, 0, 0.006F, 1.1F, 0.12F}, 0.1F});
  }
}

void Sequencer::add_drums(Notes& notes, float drive) const {
  const int step = position_ % steps_per_bar;
  if (drive > 0.25F && step % (drive > 0.6F ? 4 : 8) == 0) {
    notes.push_back({{Wave::sine, 130, 40, 0, 0.003F, 0.22F, 0.3F}});
  }
  if (drive > 0.45F && step % 8 == 4) {
    notes.push_back({{Wave::noise, 1900, 0, 0, 0.002F, 0.16F, 0.06F}});
  }
  if (drive > 0.25F && step % (drive > 0.75F ? 2 : 4) == (drive > 0.75F ? 1 : 2)) {
    notes.push_back({{Wave::noise, 8000, 0, 0, 0.002F, 0.05F, 0.03F}, 0.3F});
  }
}

Notes Sequencer::step() {
  Notes notes;
  danger_ += std::clamp(wanted_danger_ - danger_, -0.04F, 0.12F);
  if (!tune_) {
    return notes;
  }
  const int chord = std::abs(tune_->chords[position_ / steps_per_bar % 4]) % 7;
  const float drive = std::min(1.0F, tune_->energy + danger_ * 0.8F);
  add_harmony(notes, chord, drive);
  add_melody(notes, chord);
  add_drums(notes, drive);
  position_ = (position_ + 1) % (steps_per_bar * bars_per_song);
  return notes;
}

}  // namespace orbcade::audio
