// Players, their names, and how they stand with each other.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "orbcade/v1/community.pb.h"
#include "server/store/database.hpp"

namespace orbcade::server {

inline constexpr int max_contacts = 200;

struct Account {
  v1::Player player;
  std::map<std::string, double, std::less<>> ratings;  // by game
  v1::Contacts contacts;
  bool banned = false;
  bool muted = false;
};

struct PlayerReport {
  std::string player;  // both are names
  std::string reporter;
  std::string reason;
  std::int64_t made = 0;
};

// The ids of those whom the host has banned or muted.
struct Sanctions {
  std::set<std::string> banned;
  std::set<std::string> muted;
};

class Accounts {
 public:
  explicit Accounts(Database& database) : database_(database) {}

  bool exists(const std::string& id);
  // Makes the account or renames it, if need be. `name` is clean.
  Account log_in(const std::string& id, const std::string& name, std::int64_t now);

  // By id or by name. Throws BadInput if there is nobody.
  v1::Player find(const std::string& player);
  v1::Contacts contacts(const std::string& id);
  void relate(const std::string& id, const std::string& other, v1::Relate::Verb verb);
  // A later report by the same player replaces the earlier, which bounds the table.
  void report(const std::string& id, const std::string& other, const std::string& reason,
              std::int64_t now);
  // The newest thousand.
  std::vector<PlayerReport> reports();
  void set_banned(const std::string& id, bool banned);
  void set_muted(const std::string& id, bool muted);
  Sanctions sanctions();

 private:
  std::string free_name(const std::string& id, const std::string& name);

  Database& database_;
};

}  // namespace orbcade::server
