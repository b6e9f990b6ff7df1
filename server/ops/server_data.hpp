// A running server's hold on its data folder: its lock, its key, and its tidying.
#pragma once

#include "common/os/files.hpp"
#include "server/ops/config/config.hpp"
#include "server/store/upkeep/data_folder.hpp"

namespace orbcade::server {

// The one that the settings name, if they do.
std::optional<net::TlsContext> given_certificate(const Config& config);

class ServerData {
 public:
  // Throws if another server has the folder.
  explicit ServerData(const Config& config);

  // Both return the key to serve with, and throw if the folder, its database or its key is wrong.
  net::TlsContext open(const Config& config);
  net::TlsContext key(const Config& config) { return folder_.key(given_certificate(config)); }
  // Once it is open.
  const std::string& arcade() const { return folder_.label().value().arcade; }
  // Every few minutes. It only logs what goes wrong.
  void tidy(const Config& config, Host& host);

 private:
  void make_room(const Config& config) const;
  void check_not_lost(const Config& config) const;
  void keep_reserve() const;
  void prune(const Config& config, Host& host);

  FolderLock lock_;
  DataFolder folder_;
  Pruner pruner_;
  Instant started_ = Clock::now();
  Instant next_page_check_;
};

}  // namespace orbcade::server
