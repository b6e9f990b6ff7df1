// Links to the server's replays, and who may open each.
#pragma once

#include <map>

#include "client/screens/online_screen.hpp"

namespace orbcade::client::community {

bool can_fetch(const v1::ReplayAccess& access);

class ReplaySharing final : public ReplayLinks {
 public:
  explicit ReplaySharing(const Online& online) : online_(online) {}

  void clear() { known_.clear(); }
  void hear(const v1::ServerMessage& message);
  void ask_about(const std::string& match) { send(match, v1::ShareReplay::VERB_LOOK); }

  bool has_link(const std::string& match) override;
  bool can_withdraw(const std::string& match) override;
  void copy_link(const std::string& match, Tick tick) override;
  void withdraw(const std::string& match) override;

 private:
  const v1::ReplayAccess& access_to(const std::string& match);
  void send(const std::string& match, v1::ShareReplay::Verb verb) const;

  Online online_;
  std::map<std::string, v1::ReplayAccess> known_;
};

}  // namespace orbcade::client::community
