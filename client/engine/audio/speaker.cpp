#include "client/engine/audio/speaker.hpp"

#include <SFML/Audio/SoundStream.hpp>
#include <algorithm>
#include <cstdlib>
#include <utility>

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace orbcade::audio {
namespace {

// SFML queues three buffers and refills them every 10 ms; this gives about 45 ms of latency.
constexpr std::size_t buffer_frames = 660;

[[maybe_unused]] void ignore_alsa_error(const char* /*file*/, int /*line*/,
                                        const char* /*function*/, int /*code*/,
                                        const char* /*format*/, ...) {}

// With no device, every OpenAL call that SFML makes prints an error. So ask OpenAL first.
bool device_available() {
#ifdef __linux__
  setenv("ALSOFT_LOGLEVEL", "0", 0);
  if (void* alsa = dlopen("libasound.so.2", RTLD_LAZY)) {
    if (void* set_handler = dlsym(alsa, "snd_lib_error_set_handler")) {
      reinterpret_cast<int (*)(decltype(&ignore_alsa_error))>(set_handler)(ignore_alsa_error);
    }
  }
  const auto open = reinterpret_cast<void* (*)(const char*)>(dlsym(RTLD_DEFAULT, "alcOpenDevice"));
  const auto close = reinterpret_cast<char (*)(void*)>(dlsym(RTLD_DEFAULT, "alcCloseDevice"));
  if (open != nullptr && close != nullptr) {
    void* device = open(nullptr);
    return device != nullptr && close(device) != 0;
  }
#endif
  return true;
}

// OpenAL Soft goes on mixing silence unless its device is paused.
void pause_device([[maybe_unused]] bool paused) {
#ifdef __linux__
  const auto context = reinterpret_cast<void* (*)()>(dlsym(RTLD_DEFAULT, "alcGetCurrentContext"));
  const auto device =
      reinterpret_cast<void* (*)(void*)>(dlsym(RTLD_DEFAULT, "alcGetContextsDevice"));
  const auto find =
      reinterpret_cast<void* (*)(void*, const char*)>(dlsym(RTLD_DEFAULT, "alcGetProcAddress"));
  if (context == nullptr || device == nullptr || find == nullptr) {
    return;
  }
  void* open = device(context());
  if (void* change = find(open, paused ? "alcDevicePauseSOFT" : "alcDeviceResumeSOFT")) {
    reinterpret_cast<void (*)(void*)>(change)(open);
  }
#endif
}

}  // namespace

class Speaker::Stream final : public sf::SoundStream {
 public:
  explicit Stream(Mixer& mixer) : mixer_(mixer) { initialize(2, sample_rate); }
  ~Stream() override { stop(); }

 private:
  bool onGetData(Chunk& chunk) override {
    mixer_.render(mixed_);
    std::ranges::transform(mixed_, samples_.begin(),
                           [](float sample) { return static_cast<sf::Int16>(sample * 32767); });
    chunk = {samples_.data(), samples_.size()};
    return true;
  }
  void onSeek(sf::Time /*offset*/) override {}

  Mixer& mixer_;
  std::array<float, 2 * buffer_frames> mixed_{};
  std::array<sf::Int16, 2 * buffer_frames> samples_{};
};

Speaker::Speaker(Mixer& mixer) : mixer_(mixer) {
  if (device_available()) {
    stream_ = std::make_unique<Stream>(mixer);
    stream_->play();
  }
}

Speaker::~Speaker() = default;

void Speaker::update(Instant now) {
  constexpr std::chrono::seconds patience{3};
  if (!mixer_.silent()) {
    last_sound_ = now;
  }
  const bool rest = now - last_sound_ > patience;
  if (!stream_ || std::exchange(resting_, rest) == rest) {
    return;
  }
  if (rest) {
    stream_->stop();
    pause_device(true);
  } else {
    pause_device(false);
    stream_->play();
  }
}

}  // namespace orbcade::audio
