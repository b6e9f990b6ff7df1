#include "server/logic/context/directory.hpp"

#include <algorithm>

#include "server/store/tables/glicko.hpp"

namespace orbcade::server {

double Session::rating(std::string_view ladder) const {
  const auto found = account.ratings.find(ladder);
  return found == account.ratings.end() ? Glicko{}.rating : found->second;
}

bool Session::runs(std::string_view game, int rules_version) const {
  const auto found = rules.find(game);
  return rules.empty() || (found != rules.end() && found->second >= rules_version);
}

bool Session::regards(const std::string& other, v1::Contacts::Relation relation) const {
  const auto& contacts = account.contacts.contacts();
  return std::any_of(contacts.begin(), contacts.end(), [&](const v1::Contacts::Contact& contact) {
    return contact.relation() == relation && contact.player().id() == other;
  });
}

bool Session::listens_to(const std::string& other) const {
  return !regards(other, v1::Contacts::RELATION_MUTED) &&
         !regards(other, v1::Contacts::RELATION_BLOCKED);
}

v1::SessionTransfer transfer_of(const Session& session) {
  v1::SessionTransfer transfer;
  *transfer.mutable_player() = session.account.player;
  for (const auto& [game, rating] : session.account.ratings) {
    (*transfer.mutable_ratings())[game] = rating;
  }
  *transfer.mutable_contacts() = session.account.contacts;
  transfer.set_muted(session.account.muted);
  *transfer.mutable_mute() = session.account.mute;
  transfer.set_key(session.account.key);
  transfer.set_trusted(session.account.trusted);
  transfer.set_has_news(session.account.has_news);
  transfer.set_login(session.login);
  transfer.mutable_rules()->insert(session.rules.begin(), session.rules.end());
  return transfer;
}

Session& Directory::add(ConnectionId connection, const v1::SessionTransfer& transfer) {
  Session& session = sessions_[transfer.player().id()];
  session.connection = connection;
  session.login = transfer.login();
  session.arrived = context_.now;
  session.rules = {transfer.rules().begin(), transfer.rules().end()};
  session.account = {.player = transfer.player(),
                     .contacts = transfer.contacts(),
                     .muted = transfer.muted(),
                     .mute = transfer.mute(),
                     .key = transfer.key(),
                     .trusted = transfer.trusted()};
  for (const auto& [game, rating] : transfer.ratings()) {
    session.account.ratings[game] = rating;
  }
  return session;
}

Session* Directory::find(const std::string& id) {
  const auto found = sessions_.find(id);
  return found == sessions_.end() ? nullptr : &found->second;
}

bool Directory::at_odds(const std::string& one, const std::string& other) {
  const auto blocks = [this](const std::string& blocker, const std::string& blocked) {
    const Session* session = find(blocker);
    return session != nullptr && session->regards(blocked, v1::Contacts::RELATION_BLOCKED);
  };
  return blocks(one, other) || blocks(other, one);
}

void Directory::send(const std::string& id, const std::string& payload) {
  if (const Session* session = find(id)) {
    context_.connections.send(session->connection, payload);
  }
}

void Directory::send_anywhere(const std::string& id, const v1::ServerMessage& message,
                              const std::string& from) {
  v1::Notice notice;
  notice.mutable_letter()->set_player(id);
  notice.mutable_letter()->set_frame(message.SerializeAsString());
  notice.mutable_letter()->set_from(from);
  find(id) != nullptr ? deliver(notice.letter()) : context_.peers->tell(notice);
}

void Directory::deliver(const v1::Notice::Letter& letter) {
  const Session* session = find(letter.player());
  const std::string& from = letter.from();
  if (session != nullptr &&
      (from.empty() || (session->is_hidden() ? session->regards(from, v1::Contacts::RELATION_FRIEND)
                                             : session->listens_to(from)))) {
    context_.connections.send(session->connection, letter.frame());
  }
}

}  // namespace orbcade::server
