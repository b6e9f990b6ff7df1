#include "client/platform/desktop/subprocess.hpp"

#include <windows.h>

#include <reproc++/reproc.hpp>

namespace orbcade::client {

bool is_on_path(const std::string& program) {
  return SearchPathA(nullptr, program.c_str(), ".exe", 0, nullptr, nullptr) != 0;
}

struct Subprocess::Parts {
  reproc::process child;
  bool started = false;
};

Subprocess::Subprocess(const std::vector<std::string>& words) : parts_(std::make_unique<Parts>()) {
  reproc::options options;
  options.redirect.out.type = reproc::redirect::discard;
  options.stop.first = {reproc::stop::kill, reproc::infinite};
  parts_->started = !parts_->child.start(words, options);
}

Subprocess::~Subprocess() = default;

bool Subprocess::started() const {
  return parts_->started;
}

bool Subprocess::is_running() {
  return started() && parts_->child.wait(reproc::milliseconds(0)).second == std::errc::timed_out;
}

bool Subprocess::feed(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const auto [count, error] = parts_->child.write(bytes.data(), bytes.size());
    if (error) {
      return false;
    }
    bytes = bytes.subspan(count);
  }
  return true;
}

bool Subprocess::finish() {
  if (parts_->child.close(reproc::stream::in)) {
    return false;
  }
  const auto [status, error] = parts_->child.wait(reproc::infinite);
  return !error && status == 0;
}

}  // namespace orbcade::client
