#include "client/session/login.hpp"

#include <algorithm>

#include "common/core/version.hpp"
#include "common/protocol/limits.hpp"

namespace orbcade::session {

v1::ClientMessage Login::hello(std::string_view binding, Catalogue games) const {
  v1::ClientMessage message;
  v1::Hello& body = *message.mutable_hello();
  body.set_protocol(protocol::protocol_version);
  body.set_release(std::string(version()));
  body.set_public_key(identity.public_key());
  body.set_signature(identity.sign_login(binding));
  body.set_name(name);
  body.set_password(password);
  body.set_avatar(avatar);
  body.set_recovery(recovery);
  for (const Game* game : games) {
    (*body.mutable_rules())[std::string(game->name)] = game->rules_version;
  }
  return message;
}

void set_ping(v1::ClientMessage& message, Instant now) {
  message.mutable_ping()->set_token(static_cast<std::uint64_t>(now.time_since_epoch().count()));
}

Duration round_trip_of(const v1::Ping& pong, Instant now) {
  const Instant sent(Duration(static_cast<Duration::rep>(pong.token() & INT64_MAX)));
  return std::clamp<Duration>(now - sent, {}, std::chrono::seconds(1));
}

}  // namespace orbcade::session
