// A database in one file, for one machine.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/database.hpp"

struct sqlite3;

namespace orbcade::server {

class Sqlite final : public Database {
 public:
  enum class Access : bool { write, read };
  using Notify = std::function<void(std::string_view)>;

  // An empty path gives one in memory. The file has no NOTIFY, so `notify` carries notices.
  explicit Sqlite(const std::filesystem::path& file, Access access = Access::write,
                  Notify notify = {});

  Kind kind() const override { return Kind::sqlite; }
  void execute(std::string_view sql, SqlValues arguments, const EachRow& each) override;
  void run_script(const std::string& sql) override;
  // A transaction already has the whole file to itself.
  void lock(std::string_view /*name*/) override {}
  void notify(std::string_view bytes) override;

 private:
  void begin(Durability durability) override;
  void roll_back() noexcept override;
  void check(int status) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  Notify notify_;
};

}  // namespace orbcade::server
