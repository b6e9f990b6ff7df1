#include "common/wire/invite.hpp"

#include <fmt/core.h>

#include <charconv>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace orbcade::wire {
namespace {

constexpr std::string_view scheme = "orbcade://";
constexpr std::size_t max_host_characters = 253;
constexpr std::size_t max_code_characters = 24;
constexpr std::size_t fingerprint_bytes = 32;

bool only_letters_digits_and(std::string_view text, std::string_view others) {
  return ascii_lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789" +
                                             std::string(others)) == std::string::npos;
}

std::uint16_t parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw BadInput(fmt::format("the port \"{:.20}\" is not a number from 0 to 65535", text));
  }
  return port;
}

// Removes and returns what follows the first `mark`.
std::string_view split_off(std::string_view& text, char mark) {
  const std::size_t position = text.find(mark);
  if (position == std::string_view::npos) {
    return {};
  }
  const std::string_view tail = text.substr(position + 1);
  text = text.substr(0, position);
  return tail;
}

}  // namespace

Address parse_address(std::string_view text, std::uint16_t usual_port) {
  text = trimmed(text);
  std::string_view host = text;
  std::string_view port;
  if (text.starts_with('[') && text.find(']') != std::string_view::npos) {
    host.remove_prefix(1);
    port = split_off(host, ']');
    port.remove_prefix(port.starts_with(':') ? 1 : 0);
  } else if (text.find(':') == text.rfind(':')) {
    port = split_off(host, ':');
  }
  if (host.empty()) {
    throw BadInput("the address names no host; write HOST or HOST:PORT");
  }
  if (host.size() > max_host_characters || !only_letters_digits_and(host, ".-_:%")) {
    throw BadInput(fmt::format("\"{:.60}\" is not a host name or address", host));
  }
  return {ascii_lower(host), port.empty() ? usual_port : parse_port(port)};
}

Invite parse_invite(std::string_view text) {
  text = trimmed(text);
  // Chat programs wrap links, and people paste the sentence around them.
  if (const std::size_t start = ascii_lower(text).find(scheme); start != std::string::npos) {
    text = text.substr(start + scheme.size());
    text = text.substr(0, text.find_first_of(" \t\r\n\"'<>),"));
    text.remove_suffix(text.ends_with('.') ? 1 : 0);
  } else if (text.find("://") != std::string_view::npos) {
    throw BadInput(fmt::format("\"{:.60}\" is not an invite, which starts with {}", text, scheme));
  } else if (text.size() > 1 && text.front() == text.back() && text.find_first_of("\"'") == 0) {
    text = text.substr(1, text.size() - 2);
  }
  Invite invite;
  invite.fingerprint = ascii_lower(split_off(text, '#'));
  if (!invite.fingerprint.empty() &&
      from_hex(invite.fingerprint).value_or("").size() != fingerprint_bytes) {
    throw BadInput("the invite's fingerprint, after the #, must be 64 hex digits; was it cut off?");
  }
  if (const std::string_view room = split_off(text, '/'); !room.empty()) {
    invite.room = parse_room_code(room);
  }
  invite.address = parse_address(text);
  return invite;
}

std::string parse_room_code(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text.size() > max_code_characters || !only_letters_digits_and(text, "-_")) {
    throw BadInput(fmt::format("the room code \"{:.40}\" must be 1 to {} letters, digits, - and _",
                               text, max_code_characters));
  }
  return ascii_upper(text);
}

std::string to_text(const Address& address) {
  return address.host.find(':') == std::string::npos
             ? fmt::format("{}:{}", address.host, address.port)
             : fmt::format("[{}]:{}", address.host, address.port);
}

std::string to_text(const Invite& invite) {
  return fmt::format("{}{}{}{}{}{}", scheme, to_text(invite.address),
                     invite.room.empty() ? "" : "/", invite.room,
                     invite.fingerprint.empty() ? "" : "#", invite.fingerprint);
}

}  // namespace orbcade::wire
