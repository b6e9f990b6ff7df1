// What a hosted game writes down, so that it can go on after a crash as it was.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/protocol/invite.hpp"

namespace orbcade::client {

struct HostingNote {
  // One that is missing or cannot be read is as new.
  static HostingNote read(const std::filesystem::path& data);
  // Throws FileError.
  void write(const std::filesystem::path& data) const;

  bool is_running = false;
  std::uint16_t port = protocol::default_port;
  std::string secret;
  // Until then, in seconds since 1970, the router may still be forwarding the port.
  std::int64_t open_until = 0;
  bool wants_port_open = false;
};

}  // namespace orbcade::client
