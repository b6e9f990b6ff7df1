// Waits on PostgreSQL for notices, on a thread and a connection of its own.
#pragma once

#include <functional>
#include <thread>

#include "server/store/postgres/postgres.hpp"

namespace orbcade::server {

class NoticeListener {
 public:
  // It is listening when this returns. Throws std::runtime_error.
  NoticeListener(const std::string& url, std::function<void(std::string_view)> heard);

 private:
  void listen(const std::stop_token& stop);

  Postgres database_;
  std::function<void(std::string_view)> heard_;
  std::jthread thread_;
};

}  // namespace orbcade::server
