// A PostgreSQL server of the test's own, on loopback.
#pragma once

#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

// Below the range that the system gives to outgoing connections, so it stays free over a restart.
std::string free_port();

class RealPostgres {
 public:
  RealPostgres();
  ~RealPostgres() { crash(); }

  // The URL of a new, empty database.
  std::string new_database();
  // With no checkpoint, so that it starts again from its log.
  void crash();
  void start();
  Child& process() { return *process_; }

 private:
  ScratchFolder folder_;
  std::string port_ = free_port();
  std::optional<Child> process_;
  int databases_ = 0;
};

}  // namespace orbcade::testing
