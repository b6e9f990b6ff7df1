// A running server's automatic backups, and the ledger beside them.
#pragma once

#include <atomic>
#include <thread>

#include "server/ops/config/config.hpp"
#include "server/store/backup/shelf.hpp"

namespace orbcade::server {

class Backups {
 public:
  Backups(const Config& config, const std::string& arcade, Host& host);

  int every_hours() const { return shelf_.plan().every_hours; }
  // Of the newest or, while there is none, since the start.
  std::int64_t age_seconds() const { return std::time(nullptr) - newest_; }

 private:
  Duration back_up_if_due(const std::stop_token& stop);
  Duration update_ledger();

  std::filesystem::path data_;
  std::string url_;
  Host& host_;
  Shelf shelf_;
  std::filesystem::path ledger_;
  std::atomic<std::int64_t> newest_;
  std::int64_t ledger_position_ = 0;
  std::string ledger_fault_;
  // Two, so that a long backup does not hold up the ledger.
  std::jthread backing_up_;
  std::jthread keeping_ledger_;
};

}  // namespace orbcade::server
