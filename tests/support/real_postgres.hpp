// A PostgreSQL server of the test's own, on loopback.
#pragma once

#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

// Below the range that the system gives to outgoing connections, so it stays free over a restart.
std::string free_port();

class RealPostgres {
 public:
  struct StandbyOf {
    const RealPostgres& primary;
  };

  RealPostgres();
  // It streams from that one, and answers queries.
  explicit RealPostgres(StandbyOf source);
  ~RealPostgres() { crash(); }

  // The URL of a new, empty database.
  std::string new_database();
  // With no checkpoint, so that it starts again from its log.
  void crash();
  void start();
  // In the database "postgres". Returns what it printed.
  std::string run(const std::string& sql) const;
  // Readable by the server alone. Returns its path.
  std::string add_file(const std::string& name, std::string_view bytes) const;
  const std::string& port() const { return port_; }
  Child& process() { return *process_; }

 private:
  ScratchFolder folder_;
  std::string port_ = free_port();
  std::optional<Child> process_;
  int databases_ = 0;
};

}  // namespace orbcade::testing
