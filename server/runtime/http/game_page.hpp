// What the game's port answers over HTTP: the browser client's files, and the opening of its
// socket.
#pragma once

#include <filesystem>

#include "server/runtime/http/message.hpp"

namespace orbcade::server::http {

// Where an installed or built program has the page: share/orbcade/web, beside its bin.
std::filesystem::path usual_page_folder();

class GamePage {
 public:
  // The folder may be filled, or filled anew, while this serves.
  explicit GamePage(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // With 101 for a WebSocket that may open.
  Response answer(const Request& request);

 private:
  void load_if_changed();
  Response index(const Request& request) const;
  Response file(const Request& request) const;
  Response missing_page() const;

  std::filesystem::path folder_;
  std::filesystem::file_time_type loaded_;
  // By name. No request ever becomes a path.
  std::map<std::string, std::shared_ptr<const std::string>> files_;
};

}  // namespace orbcade::server::http
