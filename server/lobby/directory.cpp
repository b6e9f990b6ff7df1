#include "server/lobby/directory.hpp"

#include <algorithm>

#include "server/store/glicko.hpp"

namespace orbcade::server {

double Visitor::rating(std::string_view game) const {
  const auto found = account.ratings.find(game);
  return found == account.ratings.end() ? Glicko{}.rating : found->second;
}

bool Visitor::regards(const std::string& other, v1::Contacts::Relation relation) const {
  const auto& contacts = account.contacts.contacts();
  return std::any_of(contacts.begin(), contacts.end(), [&](const v1::Contacts::Contact& contact) {
    return contact.relation() == relation && contact.player().id() == other;
  });
}

Visitor& Directory::add(ConnectionId connection, Account account) {
  Visitor& visitor = visitors_[account.player.id()];
  visitor.connection = connection;
  visitor.account = std::move(account);
  return visitor;
}

Visitor* Directory::find(const std::string& id) {
  const auto found = visitors_.find(id);
  return found == visitors_.end() ? nullptr : &found->second;
}

bool Directory::at_odds(const std::string& one, const std::string& other) {
  const auto blocks = [this](const std::string& blocker, const std::string& blocked) {
    const Visitor* visitor = find(blocker);
    return visitor != nullptr && visitor->regards(blocked, v1::Contacts::RELATION_BLOCKED);
  };
  return blocks(one, other) || blocks(other, one);
}

void Directory::send(const std::string& id, const std::string& payload) {
  if (const Visitor* visitor = find(id)) {
    context_.connections.send(visitor->connection, payload);
  }
}

}  // namespace orbcade::server
