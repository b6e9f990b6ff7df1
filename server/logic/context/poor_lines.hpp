// The players whose lines have lately lost packets, so that their next match starts prepared.
#pragma once

#include <map>
#include <string>

#include "common/core/clock.hpp"

namespace orbcade::server {

class PoorLines {
 public:
  void note(const std::string& player, Instant until, Instant now) {
    if (until_.insert_or_assign(player, until).second) {
      std::erase_if(until_, [now](const auto& entry) { return entry.second <= now; });
    }
  }

  // In the past, for a good line.
  Instant until(const std::string& player) const {
    const auto found = until_.find(player);
    return found != until_.end() ? found->second : Instant{};
  }

 private:
  std::map<std::string, Instant> until_;
};

}  // namespace orbcade::server
