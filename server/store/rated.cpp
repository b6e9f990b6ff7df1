#include "server/store/rated.hpp"

namespace orbcade::server {

bool moves_ratings(const replay::Replay& played) {
  const Reason reason = played.result.value().outcome.reason;
  return played.header.rated &&
         (reason == Reason::played || reason == Reason::resigned || reason == Reason::timeout);
}

}  // namespace orbcade::server
