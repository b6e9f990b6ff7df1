#include "client/engine/audio/sequencer.hpp"

#include <algorithm>
#include <utility>

namespace orbcade::audio {
namespace {

constexpr int steps_per_bar = 16;
constexpr int steps_per_passage = 8 * steps_per_bar;
// The introduction is the second half of a passage.
constexpr int first_step = steps_per_passage / 2;
constexpr int cadence_steps = 3 * steps_per_bar;
constexpr float middle_c = 261.63F;
constexpr float danger_tempo = 0.2F;

constexpr Tone kick{Wave::sine, 150, 42, 0, 0.002F, 0.24F, 0.5F};
constexpr Tone snare_skin{Wave::triangle, 230, 170, 0, 0.002F, 0.12F, 0.16F};
constexpr Tone snare_wires{Wave::noise, 3400, 0, 0, 0.002F, 0.2F, 0.17F};
constexpr Tone hat{Wave::noise, 9000, 0, 0, 0.002F, 0.07F, 0.13F};
constexpr Tone cymbal{Wave::noise, 7000, 0, 0, 0.004F, 1.6F, 0.1F};

// In symbols, from the one at `at`.
int length_at(std::string_view pattern, int at) {
  return static_cast<int>(std::min(pattern.find_first_not_of('-', at + 1), pattern.size())) - at;
}

}  // namespace

struct Sequencer::Passage {
  enum class Singer : std::uint8_t { nobody, lead, answer, both };

  bool is_chorus;
  Singer singer;
  bool has_drums;
  bool has_arpeggio;
};

std::optional<int> step_of(char symbol) {
  constexpr std::string_view symbols = "xyz123456789ABCDE";
  const std::size_t found = symbols.find(symbol);
  return found == std::string_view::npos ? std::nullopt
                                         : std::optional(static_cast<int>(found) - 3);
}

void Sequencer::follow(const Tune* tune, float danger) {
  if (std::exchange(tune_, tune) != tune) {
    position_ = first_step;
    cadence_.reset();
  }
  wanted_danger_ = std::clamp(danger, 0.0F, 1.0F);
}

void Sequencer::conclude(bool won) {
  cadence_ = won;
  position_ = 0;
  danger_ = 0;
}

float Sequencer::even_step_seconds() const {
  return 15 / ((tune_ != nullptr ? tune_->beats_per_minute : 120) * (1 + danger_tempo * danger_));
}

float Sequencer::step_seconds() const {
  const float swing = tune_ != nullptr ? tune_->groove.swing : 0;
  return even_step_seconds() * ((position_ + 3) % 4 < 2 ? 1 + swing : 1 - swing);
}

float Sequencer::transposition() const {
  return semitones(tune_ != nullptr ? (tune_->key + 18) % 12 - 6 : 0);
}

Note Sequencer::note(const Instrument& instrument, int degree, int octave, int steps,
                     float gain) const {
  constexpr std::array major{0, 2, 4, 5, 7, 9, 11};
  const int first = static_cast<int>(!cadence_   ? tune_->scale
                                     : *cadence_ ? Scale::major
                                                 : Scale::minor);
  const int place = degree + first + 7;
  const int pitch =
      major.at(place % 7) + 12 * (place / 7 - 1 + octave + instrument.octave) - major.at(first);
  const float written = 0.85F * even_step_seconds() * static_cast<float>(steps);
  return {{.wave = Wave::fm,
           .hz = middle_c * semitones(tune_->key + pitch),
           .attack = instrument.attack,
           .decay = instrument.decay,
           .gain = gain * instrument.gain,
           .hold = instrument.sustains ? std::max(0.0F, written - instrument.attack) : 0,
           .timbre = instrument.timbre}};
}

// Close together, below the melody.
void Sequencer::add_chord(Notes& notes, int root, int steps) const {
  for (int third = 0; third < 3; ++third) {
    notes.push_back(note(tune_->harmony, (root + 2 * third + 4) % 7 - 4, 0, steps, 0.1F));
    notes.back().pan = 0.55F * static_cast<float>(third - 1);
  }
}

void Sequencer::add_backing(Notes& notes, const Passage& passage, int root) const {
  const Groove& groove = tune_->groove;
  const int step = position_ % steps_per_bar;
  if (groove.chords[step] == 'x') {
    add_chord(notes, root, length_at(groove.chords, step));
  }
  const std::string_view bass = danger_ > 0.6F ? "1-1-1-1-1-1-5-8-" : groove.bass;
  if (const std::optional<int> above = step_of(bass[step])) {
    notes.push_back(
        note(tune_->bass, (root + 2) % 7 - 2 + *above, -2, length_at(bass, step), 0.32F));
    notes.back().echoes = false;
  }
  if (const std::optional<int> above = step_of(groove.arpeggio[step]);
      above && (passage.has_arpeggio || danger_ > 0.3F)) {
    notes.push_back(note(tune_->answer, root + *above, 0, 1, 0.075F));
    notes.back().pan = step % 4 < 2 ? -0.6F : 0.6F;
  }
}

void Sequencer::add_melody(Notes& notes, const Passage& passage, std::string_view bar) const {
  using Singer = Passage::Singer;
  const int quaver = position_ % steps_per_bar / 2;
  const std::optional<int> degree = step_of(bar[quaver]);
  if (!degree || position_ % 2 != 0 || passage.singer == Singer::nobody) {
    return;
  }
  const int steps = 2 * length_at(bar, quaver);
  const float gain = quaver % 2 == 0 ? 0.27F : 0.23F;
  notes.push_back(note(passage.singer == Singer::answer ? tune_->answer : tune_->lead, *degree, 0,
                       steps, gain));
  if (passage.singer == Singer::both || danger_ > 0.75F) {
    notes.push_back(
        note(tune_->answer, *degree, tune_->answer.octave > 0 ? 0 : 1, steps, 0.4F * gain));
    notes.back().pan = 0.35F;
  }
}

void Sequencer::add_drums(Notes& notes, const Passage& passage, int bar) const {
  const int step = position_ % steps_per_bar;
  const auto strike = [&notes](Tone drum, char symbol, float pan) {
    if (symbol != '.') {
      drum.gain *= symbol == 'o' ? 0.5F : 1;
      notes.push_back({drum, pan, false});
    }
  };
  const Groove& groove = tune_->groove;
  strike(hat, danger_ > 0.45F && groove.hat[step] == '.' ? 'o' : groove.hat[step], 0.3F);
  if (!passage.has_drums && danger_ < 0.2F) {
    return;
  }
  const bool has_backbeat = danger_ > 0.45F && step % 8 == 4;
  const bool is_fill = bar == 7 && step >= 12 && groove.snare.find('x') != std::string_view::npos;
  const char snare = has_backbeat ? 'x' : is_fill ? 'o' : groove.snare[step];
  strike(kick, danger_ > 0.6F && step % 4 == 0 ? 'x' : groove.kick[step], 0);
  strike(snare_skin, snare, -0.1F);
  strike(snare_wires, snare, -0.1F);
  strike(cymbal, passage.is_chorus && bar == 0 && step == 0 ? 'x' : '.', -0.4F);
}

// A winner's climbs from the dominant to a major chord; a loser's sinks to a minor one.
void Sequencer::add_cadence(Notes& notes) const {
  constexpr int arrival = 4;
  const bool won = cadence_.value_or(false);
  if (position_ < arrival) {
    notes.push_back(note(tune_->lead, won ? 3 + position_ : 4 - position_, 0, 1, 0.2F));
  }
  if (position_ == 0 || position_ == arrival) {
    const int root = position_ == arrival ? 0 : won ? 4 : 3;
    const int steps = position_ == arrival ? steps_per_bar : arrival;
    add_chord(notes, root, steps);
    notes.push_back(note(tune_->bass, root, -2, steps, 0.32F));
  }
  if (position_ == arrival) {
    notes.push_back(note(tune_->lead, won ? 7 : 0, 0, 12, 0.24F));
    if (won) {
      notes.push_back({cymbal, 0, false});
    }
  }
}

Notes Sequencer::step() {
  using Singer = Passage::Singer;
  // After the last, it goes back to the second.
  constexpr auto form = std::to_array<Passage>({{false, Singer::nobody, false, true},
                                                {false, Singer::lead, true, false},
                                                {false, Singer::answer, true, false},
                                                {true, Singer::lead, true, true},
                                                {false, Singer::lead, true, true},
                                                {true, Singer::answer, false, false},
                                                {true, Singer::both, true, true}});
  Notes notes;
  danger_ += std::clamp(wanted_danger_ - danger_, -0.04F, 0.12F);
  if (tune_ == nullptr) {
    return notes;
  }
  if (cadence_ && position_ == cadence_steps) {
    cadence_.reset();
    position_ = first_step;
  }
  if (cadence_) {
    add_cadence(notes);
  } else {
    const Passage& passage = form.at(position_ / steps_per_passage);
    const Section& section = passage.is_chorus ? tune_->chorus : tune_->verse;
    const int bar = position_ % steps_per_passage / steps_per_bar;
    add_backing(notes, passage, step_of(section.chords[bar]).value_or(0));
    add_melody(notes, passage, section.melody.substr(9 * bar, 8));
    add_drums(notes, passage, bar);
  }
  for (Note& played : notes) {
    played.tone.gain *= tune_->gain;
  }
  position_ =
      position_ + 1 == std::ssize(form) * steps_per_passage ? steps_per_passage : position_ + 1;
  return notes;
}

}  // namespace orbcade::audio
