#include "tests/support/real_postgres.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace orbcade::testing {
namespace {

constexpr int nobody = 65534;

// Debian keeps the server's programs off the PATH. PostgreSQL refuses to run as root.
Words postgres_program(const std::string& name, const Words& arguments) {
  std::string found = name;
  std::error_code not_debian;
  for (const auto& release :
       std::filesystem::directory_iterator("/usr/lib/postgresql", not_debian)) {
    if (std::filesystem::exists(release.path() / "bin/postgres")) {
      found = release.path() / "bin" / name;
    }
  }
  Words command{"env", "--chdir=/", "LC_ALL=C"};
  if (geteuid() == 0) {
    const std::string id = std::to_string(nobody);
    command.insert(command.end(), {"setpriv", "--reuid", id, "--regid", id, "--clear-groups",
                                   "--pdeathsig", "QUIT"});
  }
  command.push_back(found);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

std::string run_to_end(const Words& command) {
  Child child(command);
  if (child.finish() != 0) {
    throw std::runtime_error("PostgreSQL could not be set up: " + child.output());
  }
  return child.output();
}

void hand_over(const std::filesystem::path& path) {
  if (geteuid() == 0 && chown(path.c_str(), nobody, nobody) != 0) {
    throw std::runtime_error("cannot give PostgreSQL " + path.string());
  }
}

}  // namespace

std::string free_port() {
  constexpr int first_port = 15000;
  constexpr int port_count = 15000;
  static int next = static_cast<int>(std::random_device()() % port_count);
  for (int tries = 0; tries < port_count; ++tries) {
    const int port = first_port + next++ % port_count;
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool is_free =
        bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    close(probe);
    if (is_free) {
      return std::to_string(port);
    }
  }
  throw std::runtime_error("no port is free");
}

RealPostgres::RealPostgres() {
  hand_over(folder_.path());
  run_to_end(postgres_program("initdb", {"--pgdata", folder_ / "data", "--username=orbcade",
                                         "--auth=trust", "--encoding=UTF8", "--no-sync"}));
  start();
}

RealPostgres::RealPostgres(StandbyOf source) {
  hand_over(folder_.path());
  run_to_end(postgres_program(
      "pg_basebackup",
      {"--pgdata", folder_ / "data", "--write-recovery-conf", "--no-sync", "--checkpoint=fast",
       "-h", "127.0.0.1", "-p", source.primary.port_, "-U", "orbcade"}));
  start();
}

std::string RealPostgres::run(const std::string& sql) const {
  return run_to_end(postgres_program(
      "psql", {"-XAt", "-h", "127.0.0.1", "-p", port_, "-U", "orbcade", "-c", sql, "postgres"}));
}

std::string RealPostgres::add_file(const std::string& name, std::string_view bytes) const {
  write_file_atomically(folder_ / name, bytes, Readers::owner);
  hand_over(folder_ / name);
  return folder_ / name;
}

void RealPostgres::start() {
  process_
      .emplace(postgres_program("postgres", {"-D", folder_ / "data", "-h", "127.0.0.1", "-p", port_,
                                             "-k", "", "-c", "shared_buffers=32MB"}))
      .wait_for("database system is ready to accept");
}

void RealPostgres::crash() {
  if (process_) {
    process_->signal(SIGQUIT);
    process_.reset();
  }
}

std::string RealPostgres::new_database() {
  const std::string name = "arcade" + std::to_string(++databases_);
  run_to_end(postgres_program("createdb", {"-h", "127.0.0.1", "-p", port_, "-U", "orbcade", name}));
  return fmt::format("postgresql://orbcade@127.0.0.1:{}/{}", port_, name);
}

}  // namespace orbcade::testing
