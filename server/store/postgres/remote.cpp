#include "server/store/postgres/remote.hpp"

#include "server/store/postgres/notice_listener.hpp"
#include "server/store/postgres/table_replay_storage.hpp"

namespace orbcade::server {
namespace {

class RemotePostgres final : public RemoteDatabase {
 public:
  explicit RemotePostgres(std::string url) : url_(std::move(url)) {}

  Storage connect(const std::filesystem::path& copies) const override {
    Storage storage{std::make_unique<Postgres>(url_)};
    storage.replays = std::make_unique<TableReplayStorage>(*storage.database, copies);
    return storage;
  }

  std::shared_ptr<void> listen(std::function<void(std::string_view)> heard) const override {
    return std::make_shared<NoticeListener>(url_, std::move(heard));
  }

 private:
  std::string url_;
};

}  // namespace

Remote postgres_at(const std::string& url) {
  return url.empty() ? nullptr : std::make_shared<RemotePostgres>(url);
}

Storage storage_for_copy(const std::string& url, const std::stop_token& stop) {
  Storage storage{std::make_unique<Postgres>(url, Postgres::Use::copy, stop)};
  storage.replays =
      std::make_unique<TableReplayStorage>(*storage.database, std::filesystem::path());
  return storage;
}

}  // namespace orbcade::server
