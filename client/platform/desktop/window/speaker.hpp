// Plays a Mixer on the sound device, which pulls each piece as it needs it.
#pragma once

#include <cstdint>
#include <future>

#include "client/engine/audio/mixer.hpp"
#include "common/core/clock.hpp"

namespace orbcade::audio {

class Speaker {
 public:
  explicit Speaker(Mixer& mixer) : mixer_(mixer) {}
  ~Speaker() { close(); }
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  // Opens the device when there is something to hear, and gives it up when there is not. With no
  // device it stays silent.
  void update(Instant now);

 private:
  void close();

  Mixer& mixer_;
  // Opening one can take a second. 0: there is none.
  std::future<std::uint32_t> device_;
  Instant last_sound_ = Clock::now();
};

}  // namespace orbcade::audio
