// The changes that a restore must not take back. Only the latest of a kind is kept for each id,
// and the id only as a digest.
#pragma once

#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace orbcade::server {

// It shows that an id was an account's only to somebody who has that id.
std::string digest_of(const std::string& id);

struct Revocation {
  static constexpr std::string_view deleted = "deleted";
  static constexpr std::string_view role = "role";          // the new one
  static constexpr std::string_view key = "key";            // the new key's exposure, and its id
  static constexpr std::string_view recovery = "recovery";  // whether it is exposed, and its digest
  static constexpr std::string_view device = "device";      // it was removed

  std::string kind;
  std::string digest;
  // Later ones have greater.
  std::int64_t position = 0;
  std::string detail;
};

class Revocations {
 public:
  explicit Revocations(Database& database) : database_(database) {}

  // In the transaction that makes the change.
  void note(std::string_view kind, const std::string& id, const std::string& detail = {});
  void put(const Revocation& entry);

  // Or a later one that takes its place.
  bool has(const Revocation& entry);
  std::int64_t last_position();
  std::vector<Revocation> all();

 private:
  Database& database_;
};

}  // namespace orbcade::server
