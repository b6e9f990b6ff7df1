#include "tests/support/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace orbcade::testing {
namespace {

// Generous, because software rendering on a busy machine is slow. No passing test waits it out.
constexpr std::chrono::seconds patience{90};
constexpr std::size_t quoted_lines = 25;

}  // namespace

Child::Child(const Words& command, const Words& variables) : name_(command.at(0)) {
  Words words{"env"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  std::array<int, 2> ends{};
  process_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (process_ < 0) {
    throw std::runtime_error(fmt::format("cannot start {}", name_));
  }
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    execvp(pointers[0], pointers.data());
    _exit(127);
  }
  close(ends[1]);
  reader_ = std::thread([this, descriptor = ends[0]] { read(descriptor); });
}

Child::~Child() {
  signal(SIGTERM);
  {
    std::unique_lock lock(mutex_);
    if (!news_.wait_for(lock, std::chrono::seconds(10), [this] { return ended_; })) {
      signal(SIGKILL);
    }
  }
  if (!status_) {
    waitpid(process_, nullptr, 0);
  }
  reader_.join();
}

void Child::read(int descriptor) {
  std::string line;
  std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = ::read(descriptor, bytes.data(), bytes.size())) > 0;) {
    const std::lock_guard lock(mutex_);
    for (const char byte : std::string_view(bytes.data(), static_cast<std::size_t>(count))) {
      if (byte == '\n') {
        lines_.push_back(std::exchange(line, {}));
      } else {
        line += byte;
      }
    }
    news_.notify_all();
  }
  close(descriptor);
  const std::lock_guard lock(mutex_);
  ended_ = true;
  news_.notify_all();
}

std::string Child::wait(std::string_view what,
                        const std::function<std::optional<std::string>()>& find) {
  std::unique_lock lock(mutex_);
  std::optional<std::string> found;
  news_.wait_for(lock, patience, [&] { return (found = find()) || ended_; });
  if (found) {
    return *found;
  }
  std::string tail;
  for (std::size_t i = lines_.size() - std::min(lines_.size(), quoted_lines); i < lines_.size();
       ++i) {
    tail += "\n  " + lines_[i];
  }
  throw std::runtime_error(fmt::format("{} {} before \"{}\". It last said:{}", name_,
                                       ended_ ? "ended" : "ran out of time", what, tail));
}

std::string Child::wait_until(std::string_view what,
                              const std::function<bool(const std::string&)>& wanted) {
  return wait(what, [&]() -> std::optional<std::string> {
    while (next_ < lines_.size()) {
      if (wanted(lines_[next_++])) {
        return lines_[next_ - 1];
      }
    }
    return std::nullopt;
  });
}

std::string Child::wait_for(std::string_view text) {
  return wait_until(text, [text](const std::string& line) { return line.find(text) != line.npos; });
}

std::string Child::find_latest(std::string_view text) const {
  const auto found = std::find_if(lines_.rbegin(), lines_.rend(), [text](const std::string& line) {
    return line.find(text) != line.npos;
  });
  return found == lines_.rend() ? "" : *found;
}

std::string Child::wait_for_latest(std::string_view kind, std::string_view text) {
  return wait(text, [&]() -> std::optional<std::string> {
    const std::string line = find_latest(kind);
    return line.find(text) != line.npos ? std::optional(line) : std::nullopt;
  });
}

std::string Child::latest(std::string_view text) {
  const std::lock_guard lock(mutex_);
  return find_latest(text);
}

std::string Child::output() {
  const std::lock_guard lock(mutex_);
  std::string text;
  for (const std::string& line : lines_) {
    text += line + '\n';
  }
  return text;
}

int Child::finish() {
  if (!status_) {
    wait("its exit", [this] { return ended_ ? std::optional<std::string>("") : std::nullopt; });
    int status = 0;
    waitpid(process_, &status, 0);
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return *status_;
}

void Child::signal(int number) const {
  if (!status_) {
    kill(process_, number);
  }
}

std::string field_of(const std::string& line, std::string_view name) {
  const std::size_t start = line.find(fmt::format(" {}=", name));
  if (start == line.npos) {
    throw std::runtime_error(fmt::format("no {}= in: {}", name, line));
  }
  const std::string rest = line.substr(start + name.size() + 2);
  return rest.substr(0, rest.find(' '));
}

}  // namespace orbcade::testing
