// A running server's hold on its data folder: its lock, its key, and its tidying.
#pragma once

#include "common/core/files.hpp"
#include "server/ops/config.hpp"

namespace orbcade::server {

// The one that the settings name.
wire::TlsContext load_given_certificate(const Config& config);

class ServerData {
 public:
  // Throws if the folder cannot be used.
  explicit ServerData(const Config& config);

  wire::TlsContext tls(const Config& config);
  // It only logs what goes wrong.
  void tidy(const Config& config, Host& host);

 private:
  FolderLock lock_;
};

}  // namespace orbcade::server
