// Carries out what a moderator or the host asks for, and enters it in the audit log. The role is
// read in the transaction that acts, so one that has just been taken away is worth nothing.
#pragma once

#include <string>
#include <vector>

#include "server/store/moderation/door.hpp"

namespace orbcade::server {

inline constexpr int invitation_characters = 16;
inline constexpr std::uint32_t usual_invitation_seconds = 7 * 24 * 3600;

struct Actor {
  std::string id;  // empty: the host
  bool trusted = true;
};

// The actor's role. Throws Forbidden for one who may not moderate.
v1::Role require_moderator(Store& store, const Actor& actor);

struct Order {
  Actor actor;
  v1::Moderate request;
  std::int64_t now = 0;
  // For VERB_INVITE: a new secret, or nothing on a server with a password.
  std::string invitation;
  // For the host's VERB_BAN_ADDRESS, in place of a player.
  std::string address;
};

struct Verdict {
  v1::Action action;
  // For every node.
  std::vector<v1::Notice> notices;
};

// Throws BadInput or Forbidden, and then has changed nothing.
Verdict moderate(Store& store, const Order& order);

// Leaves out what that role may not see, and says whether it may undo it.
v1::Action as_seen_by(v1::Role role, v1::Action action, std::int64_t now);

}  // namespace orbcade::server
