#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include <stdexcept>

namespace orbcade::server {
namespace {

// A null pointer would bind NULL rather than an empty value.
const char* never_null(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

int bind_value(sqlite3_stmt* statement, int position, const SqlValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, position, *whole);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return sqlite3_bind_double(statement, position, *real);
  }
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, position, never_null(*text), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value)) {
    return sqlite3_bind_blob64(statement, position, never_null(blob->bytes), blob->bytes.size(),
                               SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, position);
}

SqlValue column_value(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) {
    return {};
  }
  if (type == SQLITE_INTEGER) {
    return std::int64_t{sqlite3_column_int64(statement, column)};
  }
  if (type == SQLITE_FLOAT) {
    return sqlite3_column_double(statement, column);
  }
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement, column));
  const std::string_view bytes(start == nullptr ? "" : start,
                               sqlite3_column_bytes(statement, column));
  return type == SQLITE_TEXT ? SqlValue(bytes) : SqlValue(Blob{bytes});
}

}  // namespace

Sqlite::Sqlite(const std::filesystem::path& file, Access access, Notify notify)
    : connection_(nullptr, sqlite3_close), notify_(std::move(notify)) {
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
  constexpr int busy_milliseconds = 5000;
  sqlite3_busy_timeout(connection, busy_milliseconds);
  if (access == Access::write) {
    run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; "
        "PRAGMA secure_delete = ON");
  }
}

void Sqlite::check(int status) const {
  if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
    const char* file = sqlite3_db_filename(connection_.get(), "main");
    throw std::runtime_error(std::string("cannot use the database ") +
                             (file != nullptr ? file : "") + ": " +
                             sqlite3_errmsg(connection_.get()));
  }
}

void Sqlite::execute(std::string_view sql, SqlValues arguments, const EachRow& each) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement,
                           nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int position = 0;
  for (const SqlValue& argument : arguments) {
    check(bind_value(statement, ++position, argument));
  }
  std::vector<SqlValue> row(sqlite3_column_count(statement));
  int status = sqlite3_step(statement);
  for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = column_value(statement, static_cast<int>(column));
    }
    if (each) {
      each(row);
    }
  }
  check(status);
}

void Sqlite::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::notify(std::string_view bytes) {
  if (notify_) {
    notify_(bytes);
  }
}

void Sqlite::begin(Durability durability) {
  run_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                                 : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
}

void Sqlite::roll_back() noexcept {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace orbcade::server
