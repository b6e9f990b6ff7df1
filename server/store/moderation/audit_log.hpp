// Everything that a moderator or the host has done, and which of it still holds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orbcade/v1/moderation.pb.h"
#include "server/store/database.hpp"

namespace orbcade::server {

using Verb = v1::Moderate::Verb;

// As on the command line: "ban-address", "moderator".
std::string verb_name(Verb verb);
std::string role_name(v1::Role role);
// Whether it can be undone while it holds.
bool is_lasting(Verb verb);

class AuditLog {
 public:
  explicit AuditLog(Database& database) : database_(database) {}

  // These two need the lock "moderation". `subject` is an address, or an invitation's digest.
  std::int64_t next_id();
  void add(const v1::Action& action, const std::string& subject);
  void end(std::int64_t id);

  // Each list is newest first.
  std::optional<v1::Action> find(std::int64_t id);
  std::vector<v1::Action> before(std::int64_t id, int count);
  std::vector<v1::Action> about(const std::string& player, int count);
  // Bans, mutes, forced names, address bans, unused invitations and the members-only switch.
  std::vector<v1::Action> in_force(std::int64_t now, int count);
  std::optional<v1::Action> in_force_on(Verb verb, const std::string& target, std::int64_t now);
  std::optional<v1::Action> in_force_for(Verb verb, const std::string& subject, std::int64_t now);

  // Oldest first, and without their actors.
  std::vector<v1::Action> notices_for(const std::string& player);
  void acknowledge(const std::string& player, std::int64_t up_to);

  // For one who has been deleted. The entries stay, without them.
  void forget_player(const std::string& id);

 private:
  std::vector<v1::Action> where(std::string_view condition, const auto&... values);

  Database& database_;
};

}  // namespace orbcade::server
