#include "client/screens/community/feeds.hpp"

namespace orbcade::client::community {

const v1::Lobby& Feeds::lobby() {
  wanted_.lobby = true;
  return lobby_;
}

void Feeds::hear(const v1::ServerMessage& message) {
  if (message.has_lobby()) {
    lobby_ = message.lobby();
  }
  const bool has_moved =
      message.has_room() && std::exchange(room_, message.room().code()) != message.room().code();
  must_repeat_ |= has_moved || message.has_welcome() || message.has_match_end();
}

void Feeds::end_frame(session::Session& session) {
  const Wishes wanted = std::exchange(wanted_, {});
  if (session.status() != session::Status::online) {
    return;
  }
  v1::ClientMessage message;
  if (wanted.lobby != told_.lobby || (wanted.lobby && must_repeat_)) {
    message.mutable_watch_lobby()->set_watching(wanted.lobby);
    session.send(message);
  }
  if (wanted.tables != told_.tables || (wanted.tables && must_repeat_)) {
    message.mutable_watch_tables()->set_watching(wanted.tables);
    session.send(message);
  }
  told_ = wanted;
  must_repeat_ = false;
}

}  // namespace orbcade::client::community
