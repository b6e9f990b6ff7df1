#include "server/logic/context/alarms.hpp"

#include <utility>

namespace orbcade::server {

void Alarms::ring(Instant now) {
  for (std::size_t left = set_.size(); left > 0 && next() <= now; --left) {
    Alarm& alarm = *set_.begin()->second;
    alarm.cancel();
    const std::function<void()> action = alarm.action_;
    action();
  }
}

Alarm::Alarm(Alarms& alarms, std::function<void()> action)
    : alarms_(alarms),
      action_(std::move(action)),
      spare_(alarms.set_.extract(alarms.set_.emplace(Instant::max(), this))) {}

void Alarm::set(Instant when) {
  if (when == this->when()) {
    return;
  }
  cancel();
  if (when != Instant::max()) {
    spare_.key() = when;
    entry_ = alarms_.set_.insert(std::exchange(spare_, {}));
  }
}

void Alarm::cancel() {
  if (!spare_) {
    spare_ = alarms_.set_.extract(entry_);
  }
}

}  // namespace orbcade::server
