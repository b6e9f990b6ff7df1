// The players who are logged in.
#pragma once

#include <map>
#include <string>

#include "server/context/allowance.hpp"
#include "server/context/context.hpp"
#include "server/store/accounts.hpp"

namespace orbcade::server {

struct Visitor {
  ConnectionId connection{};
  Account account;
  // Chat, challenges and friend requests: whatever interrupts somebody else.
  Allowance messages_to_others{5, 0.5};

  const std::string& id() const { return account.player.id(); }
  const std::string& name() const { return account.player.name(); }
  double rating(std::string_view game) const;
  bool regards(const std::string& other, v1::Contacts::Relation relation) const;
};

class Directory {
 public:
  explicit Directory(Context& context) : context_(context) {}

  // Replaces an earlier login of the same player.
  Visitor& add(ConnectionId connection, Account account);
  void remove(const std::string& id) { visitors_.erase(id); }
  Visitor* find(const std::string& id);
  std::map<std::string, Visitor>& all() { return visitors_; }

  // Whether either has blocked the other, as far as those online show.
  bool at_odds(const std::string& one, const std::string& other);
  // Nothing happens if they are not online.
  void send(const std::string& id, const std::string& payload);

 private:
  Context& context_;
  std::map<std::string, Visitor> visitors_;
};

}  // namespace orbcade::server
