#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include <stdexcept>

namespace orbcade::server {
namespace {

void check(sqlite3* connection, int status) {
  if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
    const char* file = sqlite3_db_filename(connection, "main");
    throw std::runtime_error(std::string("cannot use the database ") +
                             (file != nullptr ? file : "") + ": " + sqlite3_errmsg(connection));
  }
}

}  // namespace

Rows::Rows(sqlite3* connection, std::string_view sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  check(connection, sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()),
                                       &statement, nullptr));
  statement_.reset(statement);
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  check(connection_, status);
  return status == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

void Rows::bind_integer(std::int64_t value) {
  check(connection_, sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Rows::bind_real(double value) {
  check(connection_, sqlite3_bind_double(statement_.get(), ++bound_, value));
}

// A null pointer would bind NULL rather than an empty value.
void Rows::bind_bytes(std::string_view text) {
  check(connection_,
        sqlite3_bind_text64(statement_.get(), ++bound_, text.empty() ? "" : text.data(),
                            text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind_bytes(Blob blob) {
  check(connection_,
        sqlite3_bind_blob64(statement_.get(), ++bound_, blob.bytes.empty() ? "" : blob.bytes.data(),
                            blob.bytes.size(), SQLITE_TRANSIENT));
}

Database::Database(const std::filesystem::path& file, Access access)
    : connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(
      file.empty() ? ":memory:" : file.c_str(), &connection,
      access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
      nullptr);
  connection_.reset(connection);
  if (status != SQLITE_OK) {
    throw std::runtime_error("cannot open the database " + file.string() + ": " +
                             sqlite3_errstr(status));
  }
  constexpr int busy_milliseconds = 2000;
  sqlite3_busy_timeout(connection, busy_milliseconds);
  if (access == Access::write) {
    run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; "
        "PRAGMA secure_delete = ON");
  }
}

void Database::run_script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::transaction(Durability durability, const std::function<void()>& work) {
  run_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                                 : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
  try {
    work();
    run_script("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace orbcade::server
