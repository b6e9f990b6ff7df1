#include "common/os/process.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>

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

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
}

bool stderr_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

std::filesystem::path own_program() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::filesystem::path user_data_folder(const std::function<std::string(const char*)>& variable) {
  if (const std::string data = variable("XDG_DATA_HOME"); data.starts_with('/')) {
    return data;
  }
  const std::string home = variable("HOME");
  return std::filesystem::path(home.empty() ? "." : home) / ".local" / "share";
}

void hold_signals() {
  const sigset_t signals = awaited_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A file at its size limit is then an error to handle, and not the end.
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

// On Linux each thread has a niceness of its own.
void lower_thread_priority() {
  constexpr int steps = 5;
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + steps);
}

Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace orbcade
