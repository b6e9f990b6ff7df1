#include "client/engine/audio/mixer.hpp"

#include <algorithm>
#include <numbers>

#include "client/engine/audio/cues.hpp"

namespace orbcade::audio {
namespace {

constexpr float rate = sample_rate;
constexpr float inaudible = 0.002F;
// Between its samples, noise peaks higher than this.
constexpr float ceiling = 0.66F;
constexpr std::size_t echo_samples = 2 * 14000 + 1;  // odd, so that each echo changes sides

// Within a thousandth of the sine of `turns`, which is in 0..1.
float fast_sine(float turns) {
  const float x = 1 - 2 * turns;
  const float arch = 4 * x * (1 - std::abs(x));
  return arch * (0.775F + 0.225F * std::abs(arch));
}

float fraction(float turns) {
  return turns - static_cast<float>(static_cast<int>(turns));
}

}  // namespace

Mixer::Mixer() : echo_(echo_samples) {
  voices_.reserve(max_voices);
}

void Mixer::set_volumes(float effects, float music) {
  const std::lock_guard lock(mutex_);
  // Squared, because that is nearer to how loud it seems.
  effects_volume_ = effects * effects;
  music_volume_ = music * music;
}

void Mixer::set_music(const Tune* tune, float danger) {
  const std::lock_guard lock(mutex_);
  sequencer_.follow(tune, danger);
}

void Mixer::conclude(bool won) {
  float pitch = 1;
  {
    const std::lock_guard lock(mutex_);
    sequencer_.conclude(won);
    until_step_ = 0;
    pitch = sequencer_.transposition();
  }
  play(won ? cue::victory : cue::defeat, {.pitch = pitch, .jitter = 0});
}

void Mixer::start(const Effect& effect, const Playing& playing) {
  const std::lock_guard lock(mutex_);
  Playing varied = playing;
  varied.pitch *= 1 + playing.jitter * static_cast<float>(random_.unit() * 2 - 1);
  varied.volume *= effects_volume_;
  for (const Tone& tone : effect) {
    add_voice(tone, varied, Group::effects);
  }
}

void Mixer::add_voice(const Tone& tone, const Playing& playing, Group group) {
  const float gain = std::min(tone.gain * playing.volume, 2.0F);
  if (!(gain > 0 && tone.hz * playing.pitch > 0 && tone.decay > 0)) {
    return;
  }
  const float pan = std::clamp(playing.pan, -1.0F, 1.0F);
  constexpr float blocks_a_second = rate / block_frames;
  const float decay_blocks = std::max(tone.decay * blocks_a_second, 1.0F);
  const Timbre& timbre = tone.timbre;
  const float step = std::min(tone.hz * playing.pitch / rate, 0.4F);
  // By Carson's rule, more would put partials past what the rate can carry.
  const float brightness =
      std::clamp((0.42F / step - 1) / timbre.ratio - 1, 0.0F, timbre.brightness);
  const float bend = brightness / (2 * std::numbers::pi_v<float>);
  const Voice voice{
      .wave = tone.wave,
      .group = group,
      .wait = static_cast<int>(tone.delay * blocks_a_second),
      .attack = std::max(1, static_cast<int>(std::lrint(tone.attack * blocks_a_second))),
      .slide_blocks = static_cast<int>(decay_blocks),
      .hold = static_cast<int>(tone.hold * blocks_a_second),
      .step = step,
      .slide = tone.end_hz > 0 ? std::pow(tone.end_hz / tone.hz, 1 / decay_blocks) : 1,
      .fade = std::pow(0.01F, 1 / decay_blocks),
      .left = gain * std::sqrt((1 - pan) / 2),
      .right = gain * std::sqrt((1 + pan) / 2),
      .ratio = timbre.ratio,
      .bend = bend,
      .least_bend = bend / 4,
      .mellow =
          timbre.mellowing > 0 ? std::pow(0.25F, 1 / (timbre.mellowing * blocks_a_second)) : 1};
  if (voices_.size() < max_voices) {
    voices_.push_back(voice);
    return;
  }
  const auto loudness = [](const Voice& v) { return v.level * (v.left + v.right); };
  Voice& quietest = *std::ranges::min_element(voices_, {}, loudness);
  if (loudness(quietest) < loudness(voice)) {
    quietest = voice;
  }
}

Mixer::Block Mixer::modulate(Voice& voice) {
  Block block;
  const float step = voice.step;
  const float other_step = step * voice.ratio;
  const float bend = voice.bend;
  // The added turns keep the bent phase above zero.
  const float phase = voice.phase[0] + 2;
  const float other_phase = voice.phase[1];
  for (int frame = 0; frame < block_frames; ++frame) {
    const auto time = static_cast<float>(frame);
    block[frame] = fast_sine(fraction(phase + step * time +
                                      bend * fast_sine(fraction(other_phase + other_step * time))));
  }
  voice.phase[0] = fraction(voice.phase[0] + step * block_frames);
  voice.phase[1] = fraction(other_phase + other_step * block_frames);
  voice.bend = std::max(voice.least_bend, bend * voice.mellow);
  return block;
}

Mixer::Block Mixer::oscillate(Voice& voice) {
  Block block{};
  const auto partial = [&](std::size_t which, float ratio, float gain) {
    const float step = voice.step * ratio;
    const float phase = voice.phase[which];
    if (step < 0.45F) {
      for (int frame = 0; frame < block_frames; ++frame) {
        block[frame] += gain * fast_sine(fraction(phase + step * static_cast<float>(frame)));
      }
      voice.phase[which] = fraction(phase + step * block_frames);
    }
  };
  switch (voice.wave) {
    case Wave::sine:
      partial(0, 1, 1);
      break;
    case Wave::triangle:
      partial(0, 1, 0.85F);
      partial(1, 3, -0.1F);
      partial(2, 5, 0.04F);
      break;
    case Wave::bell:
      partial(0, 1, 0.72F);
      partial(1, 2.01F, 0.2F * voice.level);
      partial(2, 4.16F, 0.12F * voice.level * voice.level);
      break;
    case Wave::reed:
      partial(0, 1, 0.62F);
      partial(1, 2, 0.28F);
      partial(2, 3, 0.18F);
      break;
    case Wave::fm:
      return modulate(voice);
    case Wave::noise: {
      // Two one-pole filters; their difference is a wide band about the pitch.
      const float share = std::min(voice.step * 6, 0.95F);
      const float gain = 1.4F / std::sqrt(share);
      for (float& sample : block) {
        voice.phase[0] += (static_cast<float>(random_.unit() * 2 - 1) - voice.phase[0]) * share;
        voice.phase[1] += (voice.phase[0] - voice.phase[1]) * share * 0.4F;
        sample = (voice.phase[0] - voice.phase[1]) * gain;
      }
    }
  }
  return block;
}

void Mixer::play_voice(Voice& voice, Bus& bus) {
  if (voice.wait > 0) {
    --voice.wait;
    return;
  }
  const float from = voice.envelope;
  if (++voice.age <= voice.attack) {
    voice.envelope = static_cast<float>(voice.age) / static_cast<float>(voice.attack);
  } else if (voice.age > voice.attack + voice.hold) {
    voice.envelope = voice.level *= voice.fade;
  }
  const float slope = (voice.envelope - from) / block_frames;
  const float left = voice.left;
  const float right = voice.right;
  const Block block = oscillate(voice);
  for (int frame = 0; frame < block_frames; ++frame) {
    const float sample = block[frame] * (from + slope * static_cast<float>(frame));
    bus[0][frame] += sample * left;
    bus[1][frame] += sample * right;
  }
  if (voice.age <= voice.slide_blocks) {
    voice.step *= voice.slide;
  }
}

void Mixer::render_block() {
  if (until_step_ <= 0) {
    for (const Note& note : sequencer_.step()) {
      add_voice(note.tone, {.volume = music_volume_ > 0 ? 1.0F : 0.0F, .pan = note.pan},
                note.echoes ? Group::notes : Group::dry_notes);
    }
    until_step_ += static_cast<int>(sequencer_.step_seconds() * rate);
  }
  until_step_ -= block_frames;
  std::array<Bus, 3> buses{};
  for (Voice& voice : voices_) {
    play_voice(voice, buses.at(static_cast<std::size_t>(voice.group)));
  }
  const auto& [effects, notes, dry_notes] = buses;
  std::erase_if(voices_, [](const Voice& voice) { return voice.level <= inaudible; });
  float music_level = music_level_;
  float limiter = limiter_;
  for (std::size_t i = 0; i < output_.size(); ++i) {
    const float music = notes[i % 2][i / 2] + echo_[echo_at_] * 0.3F;
    echo_[echo_at_] = std::abs(music) > 1e-6F ? music : 0;
    echo_at_ = echo_at_ + 1 == echo_samples ? 0 : echo_at_ + 1;
    music_level += std::clamp(music_volume_ - music_level, -1e-4F, 1e-4F);
    const float sum = effects[i % 2][i / 2] + (music + dry_notes[i % 2][i / 2]) * music_level;
    // The limiter ducks at once and recovers over a quarter of a second, so nothing ever clips.
    limiter = std::min(limiter + (1 - limiter) * 5e-5F, ceiling / (std::abs(sum) + 1e-9F));
    output_[i] = sum * limiter;
  }
  music_level_ = music_level;
  limiter_ = limiter;
}

void Mixer::render(std::span<float> samples) {
  const std::lock_guard lock(mutex_);
  for (float& sample : samples) {
    if (output_used_ == output_.size()) {
      render_block();
      output_used_ = 0;
    }
    sample = output_[output_used_++];
  }
}

bool Mixer::silent() {
  const std::lock_guard lock(mutex_);
  return music_volume_ == 0 && music_level_ == 0 &&
         std::ranges::count(voices_, Group::effects, &Voice::group) == 0;
}

}  // namespace orbcade::audio
