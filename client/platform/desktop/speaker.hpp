// Plays a Mixer on the sound device.
#pragma once

#include <memory>

#include "client/engine/audio/mixer.hpp"
#include "common/core/clock.hpp"

namespace orbcade::audio {

class Speaker {
 public:
  // With no device it stays silent, and so does the sound library.
  explicit Speaker(Mixer& mixer);
  ~Speaker();

  // Stops the device while there is nothing to hear, and starts it when there is.
  void update(Instant now);

 private:
  class Stream;
  Mixer& mixer_;
  std::unique_ptr<Stream> stream_;
  Instant last_sound_ = Clock::now();
  bool resting_ = false;
};

}  // namespace orbcade::audio
