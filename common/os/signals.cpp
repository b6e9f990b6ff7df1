#include "common/os/signals.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>

namespace orbcade {
namespace {

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    sigaddset(&signals, signal);
  }
  return signals;
}

}  // namespace

void hold_signals() {
  const sigset_t signals = awaited_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed pipe or a file at its size limit is then an error to handle, and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Signal wait_for_signal(std::chrono::seconds longest) {
  const sigset_t signals = awaited_signals();
  const timespec limit{longest.count(), 0};
  const int signal = sigtimedwait(&signals, nullptr, &limit);
  return signal < 0 ? Signal::none_in_time : signal == SIGHUP ? Signal::reload : Signal::stop;
}

void keep_new_files_private() {
  umask(S_IRWXG | S_IRWXO);
}

int raise_open_files_limit() {
  constexpr rlim_t plenty = 1 << 20;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, plenty));
  setrlimit(RLIMIT_NOFILE, &limit);
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min(limit.rlim_cur, plenty));
}

}  // namespace orbcade
