#include "tests/support/real_server.hpp"

#include <fmt/core.h>

#include <csignal>

namespace orbcade::testing {

RealServer::RealServer(Words flags) : flags_(std::move(flags)) {
  start("127.0.0.1:0");
}

void RealServer::start(const std::string& address) {
  Words command{
      program("orbcade-server"), "--listen", address, "--http", "127.0.0.1:0", "--data", data()};
  command.insert(command.end(), flags_.begin(), flags_.end());
  const std::string ready = process_.emplace(command).wait_for("ready game=");
  invite_ = field_of(ready, "invite");
  address_ = field_of(ready, "game");
  http_ = field_of(ready, "http");
}

std::string RealServer::invite_to(std::string_view room) const {
  return std::string(invite_).insert(invite_.find('#'), fmt::format("/{}", room));
}

std::string RealServer::get(const std::string& path) const {
  Child curl({"curl", "--silent", "--noproxy", "*", "--write-out", "\nHTTP %{http_code}\n",
              "http://" + http_ + path});
  curl.finish();
  return curl.output();
}

void RealServer::kill() {
  process_->signal(SIGKILL);
  process_->finish();
}

void RealServer::restart(bool afresh) {
  process_.reset();
  if (afresh) {
    std::filesystem::remove_all(data());
  }
  start(address_);
}

}  // namespace orbcade::testing
