// A database that many nodes share. It connects again by itself after a failure.
#pragma once

#include <map>
#include <memory>
#include <stop_token>
#include <string>

#include "common/core/clock.hpp"
#include "server/store/database.hpp"
#include "server/store/postgres/remote.hpp"

struct pg_conn;
struct pg_result;

namespace orbcade::server {

// Every call has a deadline, after which the connection is dropped.
class Postgres final : public Database {
 public:
  // A node must not sit on a lock for long; a copy of everything needs one snapshot and its time.
  enum class Use : bool { node, copy };

  // After `stop`, it waits for no answer longer than a second.
  explicit Postgres(std::string url, Use use = Use::node, std::stop_token stop = {});

  Kind kind() const override { return Kind::postgres; }
  void execute(std::string_view sql, SqlValues arguments, const EachRow& each) override;
  void run_script(const std::string& sql) override;
  void lock(std::string_view name) override;
  void notify(std::string_view bytes) override;
  void allow_long_work() override;

  // The notices sent since the first call, waiting up to `patience` if there is none.
  std::vector<std::string> notices(std::chrono::milliseconds patience);

 private:
  using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void begin(Durability durability) override;
  void commit() override;
  void roll_back() noexcept override;
  void connect();
  bool is_away() const;
  void stay_connected();
  const std::string& prepared(std::string_view sql, SqlValues arguments);
  // `sent` is what one of libpq's PQsend functions returned.
  void read_rows(int sent, const EachRow& each = {});
  Answer next_answer();
  [[noreturn]] void fail(std::string_view reason) const;

  std::string url_;
  Use use_;
  std::stop_token stop_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::map<std::string, std::string, std::less<>> statement_names_;
  Instant next_attempt_;
  Instant last_heard_;
  bool listening_ = false;
  bool long_work_ = false;
};

}  // namespace orbcade::server
