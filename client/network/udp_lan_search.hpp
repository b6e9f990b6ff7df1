// Finds servers by asking the whole LAN over UDP.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/session/lan_search.hpp"

namespace orbcade::session {

// The broadcast address of each network that this computer is on; or, if the variable
// ORBCADE_LAN_SEARCH is set, the IPv4 addresses that it lists, with commas between.
std::vector<std::string> lan_search_targets();

class UdpLanSearch final : public LanSearch {
 public:
  explicit UdpLanSearch(std::vector<std::string> targets = lan_search_targets());
  ~UdpLanSearch() override;

  // It asks every two seconds, and forgets a server that stops answering.
  void update(Instant now) override;
  // At most 64.
  const std::vector<LanServer>& servers() const override { return servers_; }

 private:
  struct Socket;

  void note(std::string_view answer, const std::string& host, Instant now);

  std::vector<std::string> targets_;
  std::unique_ptr<Socket> socket_;
  Instant asked_;
  std::vector<LanServer> servers_;
};

}  // namespace orbcade::session
