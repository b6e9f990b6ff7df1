// A chore on a thread of its own: at once, at intervals, and a last time as it is destroyed.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "common/core/clock.hpp"

namespace orbcade::server {

// False if it was cut short.
inline bool rest(const std::stop_token& stop, Duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

// `chore` returns how long to rest, and must not throw.
inline std::jthread repeat(std::function<Duration(const std::stop_token&)> chore) {
  return std::jthread([chore = std::move(chore)](const std::stop_token& stop) {
    while (rest(stop, chore(stop))) {
    }
    chore(stop);
  });
}

}  // namespace orbcade::server
