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
inline constexpr std::string_view deleted_name = "(deleted)";

struct Account {
  v1::Player player;
  std::map<std::string, double, std::less<>> ratings;  // by game
  v1::Contacts contacts;
  bool banned = false;
  bool muted = false;
};

struct PlayerReport {
  v1::Player player;  // both with their names at the time
  v1::Player reporter;
  std::string present_name;  // of `player`
  std::string reason;
  std::int64_t made = 0;
};

// The ids of those whom the host has banned or muted.
struct Sanctions {
  std::set<std::string> banned;
  std::set<std::string> muted;
};

// From three columns, starting at `first`: id, name, avatar.
v1::Player player_in(const Rows& rows, int first = 0);

class Accounts {
 public:
  explicit Accounts(Database& database) : database_(database) {}

  bool exists(const std::string& id);
  // Makes the account or renames it, if need be, but not for a banned player. `name` is clean.
  // An `avatar` of 0 keeps the account's.
  Account log_in(const std::string& id, const std::string& name, std::int64_t now,
                 std::uint32_t avatar = 0);

  // By id, or else by present name. Throws BadInput if there is nobody.
  v1::Player find(const std::string& player);
  // For the host's commands. A name also stands for whoever had it last or was reported under it,
  // and an id may be a deleted account's. Throws BadInput unless there is exactly one.
  v1::Player identify(const std::string& player);
  v1::Contacts contacts(const std::string& id);
  void set_hidden(const std::string& id, bool hidden);
  void relate(const std::string& id, const std::string& other, v1::Relate::Verb verb);
  // A later report by the same player replaces the earlier, which bounds the table.
  void report(const std::string& id, const std::string& other, const std::string& reason,
              std::int64_t now);
  // The newest thousand.
  std::vector<PlayerReport> reports();
  void set_banned(const std::string& id, bool banned);
  void set_muted(const std::string& id, bool muted);
  Sanctions sanctions();

  // From then on the account cannot log in, and results and tournaments are stored without it.
  void begin_erasing(const std::string& id);
  std::vector<std::string> being_erased();
  // Or being erased.
  bool is_erased(const std::string& id);

 private:
  std::string free_name(const std::string& id, const std::string& name);
  void take_name(const std::string& id, const std::string& name, std::int64_t now);

  Database& database_;
};

}  // namespace orbcade::server
