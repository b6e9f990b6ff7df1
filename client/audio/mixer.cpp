#include "client/audio/mixer.hpp"

#include <algorithm>

namespace orbcade::audio {
namespace {

constexpr float rate = sample_rate;
constexpr float inaudible = 0.002F;
constexpr float ceiling = 0.9F;
constexpr std::size_t echo_samples = 2 * 14000 + 1;  // odd, so that each echo changes sides

// Within a thousandth of the sine of `turns`, which is in 0..1.
float fast_sine(float turns) {
  const float x = 1 - 2 * turns;
  const float arch = 4 * x * (1 - std::abs(x));
  return arch * (0.775F + 0.225F * std::abs(arch));
}

float advance_phase(float& phase, float step) {
  phase += step;
  phase -= static_cast<float>(static_cast<int>(phase));
  return phase;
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

void Mixer::set_music(const std::optional<Tune>& tune, float danger) {
  const std::lock_guard lock(mutex_);
  sequencer_.follow(tune, danger);
}

void Mixer::start(const Effect& effect, const Playing& playing) {
  const std::lock_guard lock(mutex_);
  Playing varied = playing;
  varied.pitch *= 1 + playing.jitter * static_cast<float>(random_.unit() * 2 - 1);
  varied.volume *= effects_volume_;
  for (const Tone& tone : effect) {
    add_voice(tone, varied, false);
  }
}

void Mixer::add_voice(const Tone& tone, const Playing& playing, bool music) {
  const float gain = std::min(tone.gain * playing.volume, 2.0F);
  if (!(gain > 0 && tone.hz * playing.pitch > 0 && tone.decay > 0)) {
    return;
  }
  const float pan = std::clamp(playing.pan, -1.0F, 1.0F);
  const float decay_samples = std::max(tone.decay * rate, 8.0F);
  const Voice voice{
      .wave = tone.wave,
      .music = music,
      .wait = static_cast<int>(tone.delay * rate),
      .attack = std::max(1, static_cast<int>(tone.attack * rate)),
      .slide_samples = static_cast<int>(decay_samples),
      .step = std::min(tone.hz * playing.pitch / rate, 0.4F),
      .slide = tone.end_hz > 0 ? std::pow(tone.end_hz / tone.hz, 1 / decay_samples) : 1,
      .fade = std::pow(0.01F, 1 / decay_samples),
      .left = gain * std::sqrt((1 - pan) / 2),
      .right = gain * std::sqrt((1 + pan) / 2)};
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

float Mixer::oscillate(Voice& voice) {
  const auto partial = [&voice](std::size_t which, float ratio) {
    const float step = voice.step * ratio;
    return step < 0.45F ? fast_sine(advance_phase(voice.phase[which], step)) : 0;
  };
  switch (voice.wave) {
    case Wave::sine:
      return partial(0, 1);
    case Wave::triangle:
      return partial(0, 1) * 0.85F - partial(1, 3) * 0.1F + partial(2, 5) * 0.04F;
    case Wave::bell:
      return partial(0, 1) * 0.72F +
             (partial(1, 2.01F) * 0.2F + partial(2, 4.16F) * 0.12F * voice.level) * voice.level;
    case Wave::reed:
      return partial(0, 1) * 0.62F + partial(1, 2) * 0.28F + partial(2, 3) * 0.18F;
    case Wave::noise: {
      // Two one-pole filters; their difference is a wide band about the pitch.
      const float share = std::min(voice.step * 6, 0.95F);
      voice.phase[0] += (static_cast<float>(random_.unit() * 2 - 1) - voice.phase[0]) * share;
      voice.phase[1] += (voice.phase[0] - voice.phase[1]) * share * 0.4F;
      return (voice.phase[0] - voice.phase[1]) * 1.4F / std::sqrt(share);
    }
  }
  return 0;
}

void Mixer::play_voice(Voice& voice, std::span<float> bus) {
  const auto frames = static_cast<int>(bus.size() / 2);
  const int first = std::min(voice.wait, frames);
  voice.wait -= first;
  for (int frame = first; frame < frames && voice.level > inaudible; ++frame) {
    float envelope = voice.level;
    if (++voice.age < voice.attack) {
      envelope = static_cast<float>(voice.age) / static_cast<float>(voice.attack);
    } else {
      voice.level *= voice.fade;
    }
    if (voice.age < voice.slide_samples) {
      voice.step *= voice.slide;
    }
    const float sample = oscillate(voice) * envelope;
    bus[2 * frame] += sample * voice.left;
    bus[2 * frame + 1] += sample * voice.right;
  }
}

void Mixer::render_part(std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  music_bus_.assign(samples.size(), 0);
  for (Voice& voice : voices_) {
    play_voice(voice, voice.music ? music_bus_ : samples);
  }
  std::erase_if(voices_, [](const Voice& voice) { return voice.level <= inaudible; });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float music = music_bus_[i] + echo_[echo_at_] * 0.3F;
    echo_[echo_at_] = std::abs(music) > 1e-6F ? music : 0;
    echo_at_ = echo_at_ + 1 == echo_.size() ? 0 : echo_at_ + 1;
    music_level_ += std::clamp(music_volume_ - music_level_, -1e-4F, 1e-4F);
    const float sum = samples[i] + music * music_level_;
    // The limiter ducks at once and recovers over a quarter of a second, so nothing ever clips.
    limiter_ = std::min(limiter_ + (1 - limiter_) * 5e-5F, ceiling / (std::abs(sum) + 1e-9F));
    samples[i] = sum * limiter_;
  }
}

void Mixer::render(std::span<float> samples) {
  const std::lock_guard lock(mutex_);
  while (samples.size() >= 2) {
    if (until_step_ == 0) {
      for (const Note& note : sequencer_.step()) {
        add_voice(note.tone, {.volume = music_volume_ > 0 ? 1.0F : 0.0F, .pan = note.pan}, true);
      }
      until_step_ = static_cast<int>(sequencer_.step_seconds() * rate);
    }
    const int frames = std::min(until_step_, static_cast<int>(samples.size() / 2));
    render_part(samples.first(2 * static_cast<std::size_t>(frames)));
    samples = samples.subspan(2 * static_cast<std::size_t>(frames));
    until_step_ -= frames;
  }
}

}  // namespace orbcade::audio
