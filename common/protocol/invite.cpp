#include "common/protocol/invite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <exception>
#include <optional>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/pasted.hpp"

namespace orbcade::protocol {
namespace {

constexpr std::string_view scheme = "orbcade://";
constexpr std::size_t max_host_characters = 253;
constexpr std::size_t max_code_characters = 24;
constexpr std::size_t max_match_characters = 64;
constexpr std::size_t fingerprint_digits = 64;
constexpr std::string_view letters_and_digits = "abcdefghijklmnopqrstuvwxyz0123456789";
// A mail program breaks long lines, and marks those that it quotes.
constexpr std::string_view line_break = " \t\r\n>";

bool only_letters_digits_and(std::string_view text, std::string_view others) {
  return ascii_lower(text).find_first_not_of(std::string(letters_and_digits).append(others)) ==
         std::string::npos;
}

std::uint16_t parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw BadInput("the port \"{}\" is not a number from 0 to 65535", shortened(text, 20));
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

// The fingerprint that `text`, in lower case, starts with.
std::optional<std::string> leading_fingerprint(std::string_view text) {
  std::string digits;
  while (digits.size() < fingerprint_digits) {
    text.remove_prefix(std::min(text.find_first_not_of(line_break), text.size()));
    const std::string_view piece = text.substr(0, text.find_first_not_of(letters_and_digits));
    if (piece.empty()) {
      break;
    }
    digits += piece;
    text.remove_prefix(piece.size());
  }
  return digits.size() == fingerprint_digits && from_hex(digits) ? std::optional(digits)
                                                                 : std::nullopt;
}

// Where HOST:PORT/ROOM ends, in a sentence that gives it no fingerprint.
std::string_view leading_place(std::string_view text, bool in_underscores) {
  const std::size_t after_ipv6 = text.starts_with('[') ? text.find(']') + 1 : 0;
  text = text.substr(0, text.find_first_of("\"'`*~|<>()[],;!?", after_ipv6));
  text = unwrapped(text);
  return text.substr(0, text.find_last_not_of(in_underscores ? ".:_" : ".:") + 1);
}

Invite invite_at(std::string_view place, std::string fingerprint) {
  Invite invite{.fingerprint = std::move(fingerprint)};
  place = place.substr(0, place.find_last_not_of('/') + 1);
  if (const std::string_view room = split_off(place, '/'); !room.empty()) {
    invite.room = parse_room_code(room);
  }
  invite.address = parse_address(place);
  return invite;
}

// `text` starts at HOST. A fingerprint that is there is never passed over: without it, any key
// would be trusted.
Invite leading_invite(std::string_view text, bool in_underscores) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
  const std::size_t mark = text.find('#');
  const std::optional<std::string> fingerprint =
      mark == std::string_view::npos ? std::nullopt : leading_fingerprint(text.substr(mark + 1));
  if (fingerprint) {
    std::string place;
    for (std::string_view rest = text.substr(0, mark); !rest.empty();) {
      const std::string_view line = trimmed(take_line(rest));
      place += line.substr(std::min(line.find_first_not_of(line_break), line.size()));
    }
    return invite_at(place, *fingerprint);
  }
  if (mark < word.size()) {
    throw BadInput("the invite's fingerprint, after the #, must be 64 hex digits; was it cut off?");
  }
  return invite_at(leading_place(word, in_underscores), "");
}

// A link can hold an invite twice, the first time cut short: the whole one counts.
Invite invite_in_sentence(std::string_view text) {
  std::optional<Invite> unpinned;
  std::exception_ptr fault;
  for (std::size_t start = text.find(scheme); start != std::string_view::npos;) {
    const bool in_underscores = start > 0 && text[start - 1] == '_';
    const std::size_t host = start + scheme.size();
    start = text.find(scheme, host);
    try {
      Invite invite = leading_invite(text.substr(host, start - host), in_underscores);
      if (!invite.fingerprint.empty()) {
        return invite;
      }
      unpinned = unpinned.value_or(invite);
    } catch (const BadInput&) {
      fault = fault ? fault : std::current_exception();
    }
  }
  if (fault) {
    std::rethrow_exception(fault);
  }
  return *unpinned;
}

// What follows the # of a link. Parts that this release does not know are passed over.
void read_link_parts(std::string_view rest, Invite& invite) {
  while (!rest.empty()) {
    std::string_view name = rest;
    rest = split_off(name, '&');
    const std::string_view value = split_off(name, '=');
    name.remove_prefix(name.starts_with("amp;") ? 4 : 0);
    if (name == "join" || name == "watch") {
      invite.room = parse_room_code(value);
      invite.watch = name == "watch";
    } else if (name == "replay") {
      if (value.empty() || value.size() > max_match_characters ||
          !only_letters_digits_and(value, "-")) {
        throw BadInput("\"{}\" is not the id of a match", shortened(value, 40));
      }
      invite.replay = value;
    } else if (name == "pass") {
      if (value.empty() || value.size() > max_code_characters ||
          !only_letters_digits_and(value, "")) {
        throw BadInput("the link's secret must be 1 to {} letters and digits", max_code_characters);
      }
      invite.secret = value;
    } else if (name == "tick") {
      const auto [end, error] =
          std::from_chars(value.data(), value.data() + value.size(), invite.tick);
      if (error != std::errc{} || end != value.data() + value.size() || invite.tick < 0) {
        throw BadInput("the tick \"{}\" is not a whole number", shortened(value, 20));
      }
    }
  }
}

// `text` starts at a link's HOST, and may go on into a sentence.
Invite leading_link(std::string_view text) {
  std::string_view link = text.substr(0, text.find_first_of(" \t\r\n"));
  const std::string_view parts = split_off(link, '#');
  // With no port it may be a proxy's, and the game's own is then the usual one.
  Invite invite{parse_address(leading_place(link.substr(0, link.find_first_of("/?")), false))};
  read_link_parts(unwrapped(parts.substr(0, parts.find_first_of("\"'`*~|<>()[],!"))), invite);
  // From the whole text, since mail may have broken the line within the key.
  if (const std::size_t key = parts.find("key="); key != std::string_view::npos) {
    const auto fingerprint = leading_fingerprint(text.substr(parts.data() - text.data() + key + 4));
    if (!fingerprint) {
      throw BadInput("the link's key must be 64 hex digits; was it cut off?");
    }
    invite.fingerprint = *fingerprint;
  }
  return invite;
}

// Of the links in a text, the first with a key, or else the first.
std::optional<Invite> link_in_sentence(std::string_view text) {
  std::optional<Invite> first;
  for (std::size_t at = 0; (at = text.find("://", at)) != std::string_view::npos; at += 3) {
    if (text.substr(0, at).ends_with("http") || text.substr(0, at).ends_with("https")) {
      Invite invite = leading_link(text.substr(at + 3));
      if (!invite.fingerprint.empty()) {
        return invite;
      }
      first = first.value_or(invite);
    }
  }
  return first;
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
    throw BadInput("\"{}\" is not a host name or address", shortened(host, 60));
  }
  return {ascii_lower(host), port.empty() ? usual_port : parse_port(port)};
}

Invite parse_invite(std::string_view text) {
  std::string plain = ascii_lower(plain_form(text));
  // Some programs escape the # of a link that they do not know.
  if (const std::size_t mark = plain.rfind("%23");
      mark != std::string::npos && leading_fingerprint(plain.substr(mark + 3))) {
    plain.replace(mark, 3, "#");
  }
  if (plain.find(scheme) != std::string::npos) {
    return invite_in_sentence(plain);
  }
  if (const std::optional<Invite> link = link_in_sentence(plain)) {
    return *link;
  }
  if (plain.find("://") != std::string::npos) {
    throw BadInput("\"{}\" is not an invite, which starts with {}", shortened(trimmed(text), 60),
                   scheme);
  }
  const std::string_view bare = unwrapped(plain);
  // A link as it is read off a screen, without its scheme.
  if (const std::size_t mark = bare.find("/#");
      mark != std::string_view::npos && bare.find('=', mark) != std::string_view::npos) {
    return leading_link(bare);
  }
  return bare.find('#') == std::string_view::npos ? invite_at(bare, "")
                                                  : leading_invite(bare, false);
}

std::string parse_room_code(std::string_view typed) {
  const std::string plain = plain_form(typed);
  const std::string_view text = unwrapped(plain);
  if (text.empty() || text.size() > max_code_characters || !only_letters_digits_and(text, "-_")) {
    throw BadInput("the room code \"{}\" must be 1 to {} letters, digits, - and _",
                   shortened(text, 40), max_code_characters);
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

std::string to_link(const Invite& invite, std::string_view page) {
  std::string parts;
  if (!invite.replay.empty()) {
    parts = fmt::format("&replay={}&tick={}", invite.replay, invite.tick);
  } else if (!invite.room.empty()) {
    parts = fmt::format("&{}={}", invite.watch ? "watch" : "join", invite.room);
  }
  parts += invite.secret.empty() ? "" : "&pass=" + invite.secret;
  parts += invite.fingerprint.empty() ? "" : "&key=" + invite.fingerprint;
  const std::string origin = page.empty() ? "http://" + to_text(invite.address) : std::string(page);
  return origin + "/" + (parts.empty() ? "" : "#" + parts.substr(1));
}

}  // namespace orbcade::protocol
