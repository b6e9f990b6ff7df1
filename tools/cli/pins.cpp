#include "tools/cli/pins.hpp"

#include <fmt/core.h>

#include "client/documents/known_servers.hpp"
#include "common/core/error.hpp"
#include "common/os/files.hpp"
#include "server/ops/config/variables.hpp"

namespace orbcade::cli {
namespace {

struct Pins {
  std::filesystem::path file;
  std::string text;
  client::KnownServers servers;
};

Pins read_pins(const std::filesystem::path& profile) {
  Pins pins{profile / client::servers_file};
  try {
    pins.text = exists(pins.file) ? read_file(pins.file, client::max_document_bytes) : "";
    client::Complaints complaints;
    client::from_toml(pins.text, pins.servers, complaints);
    if (!complaints.empty()) {
      throw BadInput(complaints.front());
    }
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", pins.file.string(), fault.what()));
  }
  return pins;
}

}  // namespace

std::string password_for(const ServerChoice& server) {
  const std::string secret = protocol::parse_invite(server.invite).secret;
  return !server.password.empty() ? server.password
         : !secret.empty()
             ? secret
             : server::variable_value(server::environment(), "ORBCADE_PASSWORD", true).value_or("");
}

protocol::Invite pinned_invite(const ServerChoice& server) {
  protocol::Invite invite = protocol::parse_invite(server.invite);
  invite.room = server.room.empty() ? invite.room : protocol::parse_room_code(server.room);
  if (invite.fingerprint.empty() && !server.profile.empty()) {
    invite.fingerprint =
        client::pinned_fingerprint(read_pins(server.profile).servers, to_text(invite.address));
  }
  return invite;
}

void pin(const ServerChoice& server, const protocol::Address& address, const std::string& name,
         const std::string& fingerprint) {
  if (server.profile.empty()) {
    return;
  }
  try {
    const Pins pins = read_pins(server.profile);
    if (client::pinned_fingerprint(pins.servers, to_text(address)) == fingerprint) {
      return;
    }
    if (client::is_of_later_format(pins.text)) {
      throw BadInput(pins.file.string() + " is from a later release");
    }
    client::KnownServers servers = pins.servers;
    client::remember(servers, {to_text(address), name, fingerprint});
    write_file_atomically(pins.file, client::revise_toml(pins.text, pins.servers, servers));
  } catch (const std::runtime_error& fault) {
    complain(fmt::format("the server's key is not pinned: {}", fault.what()));
  }
}

std::string changed_key_message(const protocol::Invite& invite, const std::string& shown) {
  return fmt::format(
      "the server's certificate is not the one expected: it has been reinstalled, or somebody is "
      "posing as it. No password was sent. If its host confirms the new key, use --server '{}'",
      to_text(protocol::Invite{invite.address, invite.room, shown}));
}

}  // namespace orbcade::cli
