// Giving back the rating that a cheat took. Call these in a transaction.
#pragma once

#include <set>
#include <string>

#include "server/store/database.hpp"

namespace orbcade::server {

inline constexpr int max_refunded_matches = 5000;

struct Refunded {
  std::set<std::string> players;
  double points = 0;
};

// What each opponent lost to `cheat` in matches begun from `since`. No loss is given back twice.
Refunded refund(Database& database, std::int64_t action, const std::string& cheat,
                std::int64_t since);
Refunded take_refund_back(Database& database, std::int64_t action);

}  // namespace orbcade::server
