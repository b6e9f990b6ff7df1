// Timers that share one list, and ring only when someone tells them the time.
#pragma once

#include <functional>
#include <map>

#include "common/core/clock.hpp"

namespace orbcade::server {

class Alarm;

class Alarms {
 public:
  // Instant::max() when none is set.
  Instant next() const { return set_.empty() ? Instant::max() : set_.begin()->first; }
  // Rings those that are due, but no more times than there are alarms, so it always returns.
  void ring(Instant now);

 private:
  friend class Alarm;
  using List = std::multimap<Instant, Alarm*>;

  List set_;
};

// Cancelled when destroyed, which its own action may do.
class Alarm {
 public:
  Alarm(Alarms& alarms, std::function<void()> action);
  ~Alarm() { cancel(); }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Instant::max() cancels it.
  void set(Instant when);
  void cancel();
  Instant when() const { return spare_ ? Instant::max() : entry_->first; }

 private:
  friend class Alarms;

  Alarms& alarms_;
  std::function<void()> action_;
  Alarms::List::iterator entry_;
  // The list node is kept here while the alarm is not set, so that setting it allocates nothing.
  Alarms::List::node_type spare_;
};

}  // namespace orbcade::server
