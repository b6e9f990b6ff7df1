#include "server/store/tables/revocations.hpp"

#include <algorithm>
#include <ctime>

#include "common/core/text.hpp"
#include "common/protocol/crypto.hpp"

namespace orbcade::server {

std::string digest_of(const std::string& id) {
  return to_hex(protocol::sha256("former player " + id));
}

// The calendar keeps the order right across a restore, which a count would not.
void Revocations::note(std::string_view kind, const std::string& id, const std::string& detail) {
  database_.lock("revocations");
  put({std::string(kind), digest_of(id),
       std::max<std::int64_t>(last_position() + 1, std::time(nullptr)), detail});
}

void Revocations::put(const Revocation& entry) {
  if (entry.kind == Revocation::deleted) {
    database_.run("DELETE FROM revocations WHERE digest = ?", entry.digest);
  }
  database_.run(
      "INSERT INTO revocations VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (digest, kind) DO UPDATE SET position = ?3, detail = ?4",
      entry.kind, entry.digest, entry.position, entry.detail);
}

bool Revocations::has(const Revocation& entry) {
  return database_.count(
             "SELECT 1 FROM revocations WHERE digest = ? AND kind IN (?, ?) AND position >= ?",
             entry.digest, entry.kind, Revocation::deleted, entry.position) != 0;
}

std::int64_t Revocations::last_position() {
  return database_.count("SELECT coalesce(max(position), 0) FROM revocations");
}

std::vector<Revocation> Revocations::all() {
  std::vector<Revocation> entries;
  for (Rows rows = database_.query(
           "SELECT kind, digest, position, detail FROM revocations ORDER BY position");
       rows.next();) {
    entries.push_back({rows.text(0), rows.text(1), rows.integer(2), rows.text(3)});
  }
  return entries;
}

}  // namespace orbcade::server
