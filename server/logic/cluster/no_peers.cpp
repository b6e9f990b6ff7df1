#include "server/logic/cluster/no_peers.hpp"

namespace orbcade::server {
namespace {

// The range of ratings widens while players wait.
constexpr std::chrono::milliseconds pairing_interval{500};

}  // namespace

NoPeers::NoPeers(Context& context, Lobby lobby)
    : context_(context),
      lobby_(std::move(lobby)),
      pairing_alarm_(context.alarms, [this] { call_for_pairing(); }) {}

Peers::LoginRecorder NoPeers::login_recorder() const {
  return [](Store&, const std::string&) { return std::int64_t{0}; };
}

void NoPeers::tell_friends(const v1::Contacts& contacts) {
  v1::Notice notice;
  for (const v1::Contacts::Contact& contact : contacts.contacts()) {
    if (contact.relation() == v1::Contacts::RELATION_FRIEND) {
      notice.mutable_contacts_changed()->add_ids(contact.player().id());
    }
  }
  tell(notice);
}

void NoPeers::locate(std::function<Place(Store&)> /*search*/,
                     std::function<void(const Place&, bool failed)> then) {
  then(std::nullopt, false);
}

void NoPeers::put_ticket(const std::string& player, std::optional<v1::Ticket> ticket, Done done) {
  if (ticket) {
    tickets_[player] = std::move(*ticket);
    pairing_alarm_.set(context_.now);
  } else {
    tickets_.erase(player);
  }
  done(true);
}

void NoPeers::take_tickets(Presence::Choose choose, Done done) {
  std::vector<v1::Ticket> waiting;
  for (const auto& [player, ticket] : tickets_) {
    if (!lobby_.is_playing_people(player)) {
      waiting.push_back(ticket);
    }
  }
  choose(waiting);
  done(true);
}

void NoPeers::call_for_pairing() {
  if (tickets_.size() > 1) {
    pairing_alarm_.set(context_.now + pairing_interval);
    v1::Notice notice;
    notice.set_queue_changed(static_cast<std::int64_t>(self()));
    tell(notice);
  }
}

}  // namespace orbcade::server
