#include "client/screens/online/ping_probe.hpp"

#include <algorithm>

namespace orbcade::client {

bool PingProbe::update(Instant now) {
  using namespace std::chrono_literals;
  if (!line_ && now >= next_) {
    line_ = dialer_();
    dialled_ = now;
  }
  const std::optional<session::TransportEvent> news = line_ ? line_->receive() : std::nullopt;
  if (!news) {
    return false;
  }
  line_.reset();
  const auto* opened = std::get_if<session::Opened>(&*news);
  failed_ = opened == nullptr;
  // The first try also pays for looking the name up, so a second follows soon and the lower counts.
  next_ = now + (!failed_ && !last_ ? 1s : 15s);
  if (failed_) {
    last_ = ping_ = std::nullopt;
  } else {
    const Duration taken = (opened->when - dialled_) / 2;
    ping_ = std::min(taken, last_.value_or(taken));
    last_ = taken;
  }
  return true;
}

}  // namespace orbcade::client
