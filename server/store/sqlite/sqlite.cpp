#include "server/store/sqlite/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <optional>
#include <stdexcept>

#include "server/store/sqlite/file_watch.hpp"

namespace orbcade::server {
namespace {

constexpr int busy_milliseconds = 5000;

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

struct Sqlite::Connection {
  Connection(const std::filesystem::path& path, Access access) : file(path) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(
        file.empty() ? ":memory:" : file.string().c_str(), &opened,
        access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
        nullptr);
    handle.reset(opened);
    if (status != SQLITE_OK) {
      throw std::runtime_error(
          fmt::format("cannot open the database {}: {}", file.string(), sqlite3_errstr(status)));
    }
    sqlite3_busy_timeout(opened, busy_milliseconds);
  }

  std::filesystem::path file;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle{nullptr, sqlite3_close};
  std::recursive_mutex turn;
  // Of the writer alone.
  std::optional<FileWatch> watch;
};

// Damage that any connection has met. It lasts until the file is opened again.
struct Sqlite::Health {
  [[noreturn]] void fail(const std::filesystem::path& file, std::string_view sign) {
    const std::scoped_lock lock(mutex);
    damage = fmt::format("the database {} is damaged ({}); restore it from a backup", file.string(),
                         sign);
    throw DatabaseDamaged(damage);
  }
  void check() {
    if (const std::scoped_lock lock(mutex); !damage.empty()) {
      throw DatabaseDamaged(damage);
    }
  }

  std::mutex mutex;
  std::string damage;
};

Sqlite::Sqlite(std::shared_ptr<Connection> connection, std::shared_ptr<Health> health,
               Notify notify)
    : connection_(std::move(connection)), health_(std::move(health)), notify_(std::move(notify)) {}

Sqlite::Sqlite(const std::filesystem::path& file, Access access, Notify notify)
    : Sqlite(std::make_shared<Connection>(file, access), std::make_shared<Health>(),
             std::move(notify)) {
  if (access == Access::read) {
    return;
  }
  // The last statement creates the write-ahead log, which must exist before FileWatch looks.
  run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; "
      "PRAGMA secure_delete = ON; PRAGMA user_version");
  if (!file.empty()) {
    connection_->watch.emplace(sqlite3_db_filename(connection_->handle.get(), "main"));
  }
}

std::unique_ptr<Sqlite> Sqlite::share(Access access) const {
  const bool is_apart = access == Access::read && !connection_->file.empty();
  return std::unique_ptr<Sqlite>(
      new Sqlite(is_apart ? std::make_shared<Connection>(connection_->file, access) : connection_,
                 health_, notify_));
}

void Sqlite::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
    return;
  }
  const char* reason = sqlite3_errmsg(connection_->handle.get());
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    health_->fail(connection_->file, reason);
  }
  throw std::runtime_error(
      fmt::format("cannot use the database {}: {}", connection_->file.string(), reason));
}

// On a new connection, since an old one has pages in its cache.
void Sqlite::check_pages() const {
  const std::unique_ptr<Sqlite> fresh = share(Access::read);
  Rows verdict = fresh->query("PRAGMA quick_check(1)");
  if (!verdict.next() || verdict.text(0) != "ok") {
    health_->fail(connection_->file, "one of its pages is wrong");
  }
  if (fresh->count("PRAGMA page_count") == 0 && !connection_->file.empty()) {
    health_->fail(connection_->file, "it has been emptied");
  }
}

void Sqlite::check_file() {
  health_->check();
  const FileWatch::State state = connection_->watch.value().state();
  if (state == FileWatch::State::gone) {
    throw DatabaseDamaged(
        fmt::format("the database {} or its log has been deleted or replaced; put it back, or "
                    "restore it from a backup",
                    connection_->file.string()));
  }
  if (state == FileWatch::State::written_to) {
    check_pages();
  }
}

// Reads are checked too: one that finds a result would confirm it.
void Sqlite::watched(const std::function<void()>& work) {
  const std::scoped_lock lock(connection_->turn);
  std::optional<FileWatch>& watch = connection_->watch;
  if (!watch || transaction_) {
    work();
    return;
  }
  check_file();
  try {
    work();
  } catch (...) {
    watch->accept_changes();
    throw;
  }
  watch->accept_changes();
}

void Sqlite::execute(std::string_view sql, SqlValues arguments, const EachRow& each) {
  watched([&] {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_->handle.get(), sql.data(), static_cast<int>(sql.size()),
                             &statement, nullptr));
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
  });
}

void Sqlite::run_script(const std::string& sql) {
  watched([&] {
    check(sqlite3_exec(connection_->handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
  });
}

void Sqlite::notify(std::string_view bytes) {
  if (notify_) {
    notify_(bytes);
  }
}

void Sqlite::begin(Durability durability) {
  std::unique_lock turn(connection_->turn);
  run_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                                 : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
  transaction_ = std::move(turn);
}

void Sqlite::commit() {
  run_script("COMMIT");
  if (connection_->watch) {
    connection_->watch->accept_changes();
    check_file();
  }
  transaction_ = {};
}

void Sqlite::roll_back() noexcept {
  sqlite3_exec(connection_->handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  if (connection_->watch) {
    connection_->watch->accept_changes();
  }
  transaction_ = {};
}

bool Sqlite::empty_log() {
  // Do not wait for readers here: every writer would be held up meanwhile.
  const std::scoped_lock lock(connection_->turn);
  sqlite3_busy_timeout(connection_->handle.get(), 0);
  const std::shared_ptr<sqlite3> waits_again(connection_->handle.get(), [](sqlite3* handle) {
    sqlite3_busy_timeout(handle, busy_milliseconds);
  });
  return count("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

}  // namespace orbcade::server
