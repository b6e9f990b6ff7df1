#include "client/audio/speaker.hpp"

#include <SFML/Audio/SoundStream.hpp>
#include <algorithm>
#include <cstdlib>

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

Speaker::Speaker(Mixer& mixer) {
  if (device_available()) {
    stream_ = std::make_unique<Stream>(mixer);
    stream_->play();
  }
}

Speaker::~Speaker() = default;

}  // namespace orbcade::audio
