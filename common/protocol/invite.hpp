// Where a server is and how to recognise it: orbcade://HOST:PORT/ROOM#FINGERPRINT, or a link to
// its page, as in http://HOST:PORT/#join=ROOM&key=FINGERPRINT.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orbcade::protocol {

inline constexpr std::uint16_t default_port = 7480;

struct Address {
  std::string host;  // an IPv6 address is held without its brackets
  std::uint16_t port = default_port;

  bool operator==(const Address&) const = default;
};

struct Invite {
  Address address;
  std::string room;
  // The SHA-256 of the server's public key, in hex. Empty: trust whichever key it shows.
  std::string fingerprint;
  // Only a link says these: to watch the room, or to open a finished match at a tick.
  bool watch = false;
  std::string replay;
  int tick = 0;
  // The password of a hosted game that is open to the internet. A host's own is never in a link.
  std::string secret;

  bool operator==(const Invite&) const = default;
};

// These throw BadInput. HOST and HOST:PORT are invites too; spaces, quotes and case are forgiven.
Address parse_address(std::string_view text, std::uint16_t usual_port = default_port);
Invite parse_invite(std::string_view text);
// In capitals: 1 to 24 letters, digits, - and _.
std::string parse_room_code(std::string_view text);

std::string to_text(const Address& address);
std::string to_text(const Invite& invite);
// `page` is where the server's page is published; by default, plain HTTP at its address.
std::string to_link(const Invite& invite, std::string_view page = {});

}  // namespace orbcade::protocol
