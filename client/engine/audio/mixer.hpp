// Synthesises effects and music into samples. It knows no device, so tests can listen to it.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "client/engine/audio/sequencer.hpp"
#include "common/core/random.hpp"

namespace orbcade::audio {

inline constexpr int sample_rate = 44100;

// Safe to call from the game's thread while the device's thread renders.
class Mixer final : public Audio {
 public:
  static constexpr std::size_t max_voices = 64;

  Mixer();

  // Each from 0 to 1.
  void set_volumes(float effects, float music);
  // A new tune starts on the next step, while the old one's notes ring out. It must outlive that.
  void set_music(const Tune* tune, float danger);
  void conclude(bool won) override;
  // Left and right in turn, within -1..1.
  void render(std::span<float> samples);
  // Nothing will sound until an effect is played or the music is turned up.
  bool silent();

 private:
  // Pitch and loudness are worked out once a block, which leaves loops that the compiler
  // vectorises.
  static constexpr int block_frames = 32;
  using Block = std::array<float, block_frames>;
  using Bus = std::array<Block, 2>;

  enum class Group : std::uint8_t { effects, notes, dry_notes };

  struct Voice {
    Wave wave = Wave::sine;
    Group group = Group::effects;
    int wait = 0;  // these five are in blocks
    int age = 0;
    int attack = 1;
    int slide_blocks = 0;
    int hold = 0;
    float step = 0;  // turns a sample
    float slide = 1;
    float level = 1;  // of the decay
    float envelope = 0;
    float fade = 1;
    float left = 0;
    float right = 0;
    float ratio = 1;
    float bend = 0;  // in turns
    float least_bend = 0;
    float mellow = 1;
    std::array<float, 3> phase{};
  };

  void start(const Effect& effect, const Playing& playing) override;
  void add_voice(const Tone& tone, const Playing& playing, Group group);
  static Block modulate(Voice& voice);
  Block oscillate(Voice& voice);
  void play_voice(Voice& voice, Bus& bus);
  void render_block();

  std::mutex mutex_;
  std::vector<Voice> voices_;
  Random random_{1};
  Sequencer sequencer_;
  int until_step_ = 0;
  std::array<float, 2 * block_frames> output_{};
  std::size_t output_used_ = output_.size();
  std::vector<float> echo_;
  std::size_t echo_at_ = 0;
  float effects_volume_ = 1;
  float music_volume_ = 1;
  float music_level_ = 0;
  float limiter_ = 1;
};

}  // namespace orbcade::audio
