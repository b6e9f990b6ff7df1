// SQL as both SQLite and PostgreSQL take it. Values are always bound, never spliced into SQL.
// Everything here throws std::runtime_error, naming the database and the reason.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace orbcade::server {

// The database is gone from its place or is damaged, which only the host can mend.
class DatabaseDamaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;
using SqlValues = std::span<const SqlValue>;

// A whole answer, so that other statements can run while it is read.
class Rows {
 public:
  void add(SqlValues row);

  bool next() { return ++current_ <= rows_.size(); }
  std::int64_t integer(int column) const { return std::get<std::int64_t>(cell(column)); }
  double real(int column) const { return std::get<double>(cell(column)); }
  // Or a blob's bytes.
  const std::string& text(int column) const { return std::get<std::string>(cell(column)); }
  bool is_null(int column) const { return std::holds_alternative<std::monostate>(cell(column)); }

 private:
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  const Cell& cell(int column) const { return rows_.at(current_ - 1).at(column); }

  std::vector<std::vector<Cell>> rows_;
  std::size_t current_ = 0;
};

// Whether a transaction must survive a power cut, or only a crash of the process.
enum class Durability : bool { process, power_cut };

class Database {
 public:
  enum class Kind : bool { sqlite, postgres };
  // The values last only as long as the call.
  using EachRow = std::function<void(SqlValues)>;

  virtual ~Database() = default;

  virtual Kind kind() const = 0;
  // Arguments are `?`, or `?1`, `?2` and so on. `each` may be empty, and must not use this
  // database.
  virtual void execute(std::string_view sql, SqlValues arguments, const EachRow& each) = 0;
  virtual void run_script(const std::string& sql) = 0;
  // Until the transaction ends, others who ask for the same name wait.
  virtual void lock(std::string_view name) = 0;
  // To every node, this one included. Call it outside any transaction.
  virtual void notify(std::string_view bytes) = 0;
  // Lifts the time limits until the transaction ends.
  virtual void allow_long_work() {}
  // Drops the old pages that a log beside the database holds. False if a reader is in the way.
  virtual bool empty_log() { return true; }

  Rows query(std::string_view sql, const auto&... values) {
    Rows rows;
    execute(sql, std::array<SqlValue, sizeof...(values)>{bound(values)...},
            [&rows](SqlValues row) { rows.add(row); });
    return rows;
  }
  void run(std::string_view sql, const auto&... values) {
    execute(sql, std::array<SqlValue, sizeof...(values)>{bound(values)...}, {});
  }
  // The first column of the first row, or 0 if there is none.
  std::int64_t count(std::string_view sql, const auto&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }
  // Inside another, it is part of that one.
  void transaction(Durability durability, const std::function<void()>& work);

 protected:
  virtual void begin(Durability durability) = 0;
  virtual void commit() = 0;
  // After a failed commit too.
  virtual void roll_back() noexcept = 0;
  bool in_transaction() const { return in_transaction_; }

 private:
  template <class T>
  static SqlValue bound(const T& value) {
    if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, Blob>) {
      return value;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return static_cast<std::int64_t>(value);
    } else {
      return std::string_view(value);
    }
  }

  bool in_transaction_ = false;
};

// The first column.
inline std::vector<std::string> texts_in(Rows rows) {
  std::vector<std::string> texts;
  while (rows.next()) {
    texts.push_back(rows.text(0));
  }
  return texts;
}

// The messages in the first column.
template <class Message>
std::vector<Message> messages_in(Rows rows) {
  std::vector<Message> messages;
  while (rows.next()) {
    messages.emplace_back().ParseFromString(rows.text(0));
  }
  return messages;
}

}  // namespace orbcade::server
