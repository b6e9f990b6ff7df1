#include "server/logic/context/directory.hpp"

#include <algorithm>

#include "server/logic/cluster/cluster.hpp"
#include "server/store/tables/glicko.hpp"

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

v1::Traveller traveller_of(const Visitor& visitor) {
  v1::Traveller traveller;
  *traveller.mutable_player() = visitor.account.player;
  for (const auto& [game, rating] : visitor.account.ratings) {
    (*traveller.mutable_ratings())[game] = rating;
  }
  *traveller.mutable_contacts() = visitor.account.contacts;
  traveller.set_muted(visitor.account.muted);
  traveller.set_login(visitor.login);
  return traveller;
}

Visitor& Directory::add(ConnectionId connection, const v1::Traveller& traveller) {
  Visitor& visitor = visitors_[traveller.player().id()];
  visitor.connection = connection;
  visitor.login = traveller.login();
  visitor.account = {traveller.player(), {}, traveller.contacts(), false, traveller.muted()};
  for (const auto& [game, rating] : traveller.ratings()) {
    visitor.account.ratings[game] = rating;
  }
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

void Directory::send_anywhere(const std::string& id, const v1::ServerMessage& message) {
  if (context_.cluster == nullptr || find(id) != nullptr) {
    send(id, message.SerializeAsString());
    return;
  }
  v1::Notice notice;
  notice.mutable_letter()->set_player(id);
  notice.mutable_letter()->set_frame(message.SerializeAsString());
  tell_nodes(context_, notice);
}

}  // namespace orbcade::server
