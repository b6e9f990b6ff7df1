// Plays a Mixer on the sound device.
#pragma once

#include <memory>

#include "client/audio/mixer.hpp"

namespace orbcade::audio {

class Speaker {
 public:
  // With no device it stays silent, and so does the sound library.
  explicit Speaker(Mixer& mixer);
  ~Speaker();

  bool working() const { return stream_ != nullptr; }

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace orbcade::audio
