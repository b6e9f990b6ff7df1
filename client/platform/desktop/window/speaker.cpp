#include "client/platform/desktop/window/speaker.hpp"

#include <SDL.h>

#include "client/platform/desktop/system.hpp"

namespace orbcade::audio {
namespace {

// About 23 ms. Half of that leaves gaps on a busy computer.
constexpr int buffer_frames = 1024;

std::uint32_t open_device(Mixer& mixer) {
  client::os::silence_sound_library();
  SDL_AudioSpec wanted{};
  wanted.freq = sample_rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = buffer_frames;
  wanted.userdata = &mixer;
  wanted.callback = [](void* source, Uint8* bytes, int count) {
    static_cast<Mixer*>(source)->render({reinterpret_cast<float*>(bytes), count / sizeof(float)});
  };
  const bool has_driver =
      SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  const SDL_AudioDeviceID device =
      has_driver ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
  SDL_PauseAudioDevice(device, 0);
  // SDL frees what it keeps for a thread, such as the last error, only if it started the thread.
  SDL_TLSCleanup();
  return device;
}

}  // namespace

void Speaker::close() {
  if (device_.valid()) {
    SDL_CloseAudioDevice(device_.get());
  }
}

void Speaker::update(Instant now) {
  constexpr std::chrono::seconds patience{3};
  if (!mixer_.silent()) {
    last_sound_ = now;
  }
  if (now - last_sound_ > patience) {
    close();
  } else if (!device_.valid()) {
    device_ = std::async(std::launch::async, open_device, std::ref(mixer_));
  }
}

}  // namespace orbcade::audio
