#include <set>

#include "client/engine/audio/mixer.hpp"
#include "client/games/catalogue/entries.hpp"
#include "client/profile/settings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {
namespace {

std::vector<const client::Venue*> all_venues() {
  std::vector<const client::Venue*> venues{&client::outer_space()};
  for (const client::GameEntry* entry : client::game_entries()) {
    for (const client::Venue& venue : entry->venues) {
      venues.push_back(&venue);
    }
  }
  return venues;
}

std::vector<float> sound_of(audio::Mixer& mixer, int seconds) {
  std::vector<float> samples(static_cast<std::size_t>(2 * audio::sample_rate * seconds));
  mixer.render(samples);
  return samples;
}

struct Loudness {
  double lufs = 0;
  double true_peak = 0;
};

// By ffmpeg, after a `filter` of its own if there is one.
Loudness loudness_of(const std::vector<float>& samples, const std::string& filter = "") {
  const ScratchFolder folder;
  write_text(folder / "raw",
             {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
  Child meter({"ffmpeg", "-nostdin", "-nostats", "-f", "f32le", "-ar",
               std::to_string(audio::sample_rate), "-ac", "2", "-i", folder / "raw", "-af",
               filter + "ebur128=peak=true:framelog=verbose", "-f", "null", "-"});
  REQUIRE(meter.finish() == 0);
  const auto figure = [&meter](std::string_view name) {
    const std::string line = meter.latest(name);
    return std::stod(line.substr(line.find(':') + 1));
  };
  return {figure(" I:"), figure(" Peak:")};
}

TEST_CASE("every tune is written in whole bars, each of which starts on a note of its chord") {
  std::set<std::string_view> melodies;
  for (const client::Venue* venue : all_venues()) {
    CAPTURE(venue->name);
    const audio::Groove& groove = venue->music->groove;
    for (const std::string_view pattern :
         {groove.kick, groove.snare, groove.hat, groove.bass, groove.chords, groove.arpeggio}) {
      CHECK(pattern.size() == 16);
    }
    for (const audio::Section& section : {venue->music->verse, venue->music->chorus}) {
      REQUIRE((section.chords.size() == 8 && section.melody.size() == 8 * 9 - 1));
      CHECK(melodies.insert(section.melody).second);
      for (std::size_t bar = 0; bar < 8; ++bar) {
        CAPTURE(section.melody, bar);
        CHECK((bar == 7 || section.melody[9 * bar + 8] == ' '));
        const int root = audio::step_of(section.chords[bar]).value();
        CHECK((audio::step_of(section.melody[9 * bar]).value_or(root) + 14 - root) % 7 % 2 == 0);
      }
    }
  }
}

TEST_CASE(
    "at the usual volume every tune is near -20 LUFS, has treble, and keeps clear of full scale") {
  for (const client::Venue* venue : all_venues()) {
    CAPTURE(venue->name);
    audio::Mixer mixer;
    mixer.set_volumes(0, static_cast<float>(client::Settings{}.music_volume) / 100);
    mixer.set_music(venue->music, 0);
    const std::vector<float> samples = sound_of(mixer, 45);
    const Loudness whole = loudness_of(samples);
    CHECK(whole.lufs == Approx(-21).margin(1));
    CHECK(whole.true_peak < -4);
    CHECK(loudness_of(samples, "highpass=2500,highpass=2500,").lufs > whole.lufs - 20);
  }
}

TEST_CASE("the loudest that the mix can be stays a decibel under full scale") {
  audio::Mixer mixer;
  mixer.set_music(client::outer_space().music, 1);
  std::vector<float> samples;
  for (int second = 0; second < 6; ++second) {
    mixer.play({{.wave = audio::Wave::noise, .hz = 3500, .decay = 0.5F}}, {.volume = 4});
    mixer.conclude(true);
    std::ranges::copy(sound_of(mixer, 1), std::back_inserter(samples));
  }
  CHECK(loudness_of(samples).true_peak < -1);
}

TEST_CASE("every tune is busier in danger") {
  for (const client::Venue* venue : all_venues()) {
    const auto notes_played = [venue](float danger) {
      audio::Sequencer sequencer;
      sequencer.follow(venue->music, danger);
      int notes = 0;
      for (double time = 0; time < 240;) {
        notes += static_cast<int>(sequencer.step().size());
        time += sequencer.step_seconds();
      }
      return notes;
    };
    CAPTURE(venue->name);
    CHECK(notes_played(1) > 1.3 * notes_played(0));
  }
}

TEST_CASE("a win ends any tune on the major chord of its key, and it then starts again") {
  for (const client::Venue* venue : all_venues()) {
    audio::Sequencer sequencer;
    sequencer.follow(venue->music, 0);
    sequencer.conclude(true);
    std::set<long> last_chord;
    for (int step = 0; step < 48; ++step) {
      const audio::Notes notes = sequencer.step();
      last_chord = notes.empty() ? last_chord : std::set<long>{};
      for (const audio::Note& note : notes) {
        if (note.tone.wave == audio::Wave::fm) {
          last_chord.insert(
              (std::lround(12 * std::log2(note.tone.hz / 261.63)) + 48 - venue->music->key) % 12);
        }
      }
    }
    CAPTURE(venue->name);
    CHECK(last_chord == std::set<long>{0, 4, 7});
    CHECK_FALSE(sequencer.step().empty());
  }
}

}  // namespace
}  // namespace orbcade::testing
