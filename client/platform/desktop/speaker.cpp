#include "client/platform/desktop/speaker.hpp"

#include <SFML/Audio/SoundStream.hpp>
#include <algorithm>
#include <utility>

#include "client/platform/desktop/system.hpp"

namespace orbcade::audio {
namespace {

// SFML queues three buffers and refills them every 10 ms; this gives about 45 ms of latency.
constexpr std::size_t buffer_frames = 660;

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
  if (client::os::has_sound_device()) {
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
    client::os::pause_sound_device(true);
  } else {
    client::os::pause_sound_device(false);
    stream_->play();
  }
}

}  // namespace orbcade::audio
