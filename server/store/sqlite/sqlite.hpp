// A database in one file, for one machine.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "server/store/database.hpp"

namespace orbcade::server {

class Sqlite final : public Database {
 public:
  enum class Access : bool { write, read };
  using Notify = std::function<void(std::string_view)>;

  // An empty path gives one in memory. The file has no NOTIFY, so `notify` carries notices.
  explicit Sqlite(const std::filesystem::path& file, Access access = Access::write,
                  Notify notify = {});

  // For another thread. Writers take turns on one connection, because SQLite before 3.51.3 can
  // corrupt a file on which two connections write and checkpoint at once. A reader has its own.
  std::unique_ptr<Sqlite> share(Access access) const;

  Kind kind() const override { return Kind::sqlite; }
  void execute(std::string_view sql, SqlValues arguments, const EachRow& each) override;
  void run_script(const std::string& sql) override;
  // A transaction already has the whole file to itself.
  void lock(std::string_view /*name*/) override {}
  void notify(std::string_view bytes) override;
  bool empty_log() override;

  // Reads every page, and holds up no writer. After it has thrown DatabaseDamaged, so do they.
  void check_pages() const;

 private:
  struct Connection;
  struct Health;

  Sqlite(std::shared_ptr<Connection> connection, std::shared_ptr<Health> health, Notify notify);

  void begin(Durability durability) override;
  void commit() override;
  void roll_back() noexcept override;
  void watched(const std::function<void()>& work);
  void check_file();
  void check(int status) const;

  std::shared_ptr<Connection> connection_;
  std::shared_ptr<Health> health_;
  Notify notify_;
  std::unique_lock<std::recursive_mutex> transaction_;
};

}  // namespace orbcade::server
