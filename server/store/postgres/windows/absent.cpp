// The Windows programs are built without PostgreSQL.
#include "common/core/error.hpp"
#include "server/store/postgres/remote.hpp"

namespace orbcade::server {

void check_database_url(const std::string& /*url*/) {
  throw BadInput(std::string("PostgreSQL needs a Linux server; on Windows, leave this out"));
}

Remote postgres_at(const std::string& url) {
  if (!url.empty()) {
    check_database_url(url);
  }
  return nullptr;
}

Storage storage_for_copy(const std::string& url, const std::stop_token& /*stop*/) {
  check_database_url(url);
  return {};
}

}  // namespace orbcade::server
