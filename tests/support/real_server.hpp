// The real server program, started for a test.
#pragma once

#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

// orbcade-server on loopback. `flags` are added to its command line.
class RealServer {
 public:
  explicit RealServer(Words flags = {});

  const std::string& invite() const { return invite_; }
  // HOST:PORT
  const std::string& address() const { return address_; }
  const std::string& http() const { return http_; }
  std::filesystem::path data() const { return folder_ / "data"; }
  Child& process() { return *process_; }
  std::string invite_to(std::string_view room) const;
  // By HTTP: the body, and then a line such as "HTTP 200".
  std::string get(const std::string& path) const;
  // As a power cut would.
  void kill();
  // On the same port. With `afresh`, it has lost its data, and so has a new key.
  void restart(bool afresh = false);

 private:
  void start(const std::string& address);

  ScratchFolder folder_;
  Words flags_;
  std::optional<Child> process_;
  std::string invite_;
  std::string address_;
  std::string http_;
};

}  // namespace orbcade::testing
