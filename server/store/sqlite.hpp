// A thin, owning wrapper of SQLite. Values are always bound, never spliced into SQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

struct sqlite3;
struct sqlite3_stmt;

namespace orbcade::server {

struct Blob {
  std::string_view bytes;
};

// Everything here throws std::runtime_error, naming the database and the reason.
class Rows {
 public:
  Rows(sqlite3* connection, std::string_view sql);

  bool next();
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;  // or a blob's bytes
  bool is_null(int column) const;

  template <class T>
  void bind(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      bind_real(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(static_cast<std::int64_t>(value));
    } else {
      bind_bytes(value);
    }
  }

 private:
  void bind_integer(std::int64_t value);
  void bind_real(double value);
  void bind_bytes(std::string_view text);
  void bind_bytes(Blob blob);

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  int bound_ = 0;
};

// Whether a transaction must survive a power cut, or only a crash of the process.
enum class Durability : bool { process, power_cut };

class Database {
 public:
  enum class Access : bool { write, read };

  // An empty path gives one in memory.
  explicit Database(const std::filesystem::path& file, Access access = Access::write);

  Rows query(std::string_view sql, const auto&... values) {
    Rows rows(connection_.get(), sql);
    (rows.bind(values), ...);
    return rows;
  }
  void run(std::string_view sql, const auto&... values) { query(sql, values...).next(); }
  // The first column of the first row, or 0 if there is none.
  std::int64_t count(std::string_view sql, const auto&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }
  void run_script(const std::string& sql);
  void transaction(Durability durability, const std::function<void()>& work);

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace orbcade::server
