#include "server/store/postgres/notice_listener.hpp"

namespace orbcade::server {

NoticeListener::NoticeListener(const std::string& url, std::function<void(std::string_view)> heard)
    : database_(url), heard_(std::move(heard)) {
  database_.notices({});
  thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
}

void NoticeListener::listen(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds patience{200};
  while (!stop.stop_requested()) {
    try {
      for (const std::string& notice : database_.notices(patience)) {
        heard_(notice);
      }
    } catch (const std::exception&) {
      // The renewal of the lease fails too, and reports it.
      std::this_thread::sleep_for(patience);
    }
  }
}

}  // namespace orbcade::server
