// The host's private line to a running server: a socket named in its data folder, which only its
// own user can use. One JSON object goes in, and one comes back.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "common/replay/json_fields.hpp"

namespace orbcade::server {

class AdminSocket {
 public:
  using Answer = std::function<replay::Json(const replay::Json& request)>;

  // What `answer` throws goes back as {"error": ...}.
  AdminSocket(const std::filesystem::path& data, Answer answer);
  ~AdminSocket();

 private:
  struct Listening;
  std::unique_ptr<Listening> listening_;
};

// Throws FileError if no server answers there.
replay::Json ask_server(const std::filesystem::path& data, const replay::Json& request);

}  // namespace orbcade::server
