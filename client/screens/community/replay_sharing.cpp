#include "client/screens/community/replay_sharing.hpp"

namespace orbcade::client::community {

using Access = v1::ReplayAccess;

bool can_fetch(const Access& access) {
  return access.state() == Access::STATE_SHARED || access.state() == Access::STATE_PUBLIC ||
         (access.state() == Access::STATE_PRIVATE && access.yours());
}

void ReplaySharing::hear(const v1::ServerMessage& message) {
  if (message.has_welcome()) {
    clear();  // a question may have been lost with the connection
  } else if (const auto asked = known_.find(message.replay_access().match());
             message.has_replay_access() && asked != known_.end()) {
    asked->second = message.replay_access();
  }
}

void ReplaySharing::send(const std::string& match, v1::ShareReplay::Verb verb) const {
  v1::ClientMessage message;
  message.mutable_share_replay()->set_match(match);
  message.mutable_share_replay()->set_verb(verb);
  online_.connections.online()->session->send(message);
}

const Access& ReplaySharing::access_to(const std::string& match) {
  const auto [entry, is_new] = known_.try_emplace(match);
  if (is_new) {
    ask_about(match);
  }
  return entry->second;
}

bool ReplaySharing::has_link(const std::string& match) {
  const Access& access = access_to(match);
  return can_fetch(access) || access.state() == Access::STATE_WAITS_FOR_DAYS_END;
}

bool ReplaySharing::can_withdraw(const std::string& match) {
  const Access& access = access_to(match);
  return access.yours() && access.state() == Access::STATE_SHARED;
}

void ReplaySharing::copy_link(const std::string& match, Tick tick) {
  const Connection& server = *online_.connections.online();
  protocol::Invite place = server.invite_to();
  place.secret.clear();  // a replay gets posted where an invitation would not
  place.replay = match;
  place.tick = number(tick);
  const std::string link = server.link_to(place, online_.shell.platform());
  online_.shell.ui().clipboard.write(link);
  online_.shell.log(fmt::format("link {}", link));

  const Access& access = access_to(match);
  const bool shares = access.yours() && access.state() <= Access::STATE_SHARED;
  if (shares) {
    send(match, v1::ShareReplay::VERB_SHARE);
  }
  online_.shell.toast(
      std::string(shares ? tr("Link copied. Whoever has it can see this match, but not its chat.")
                  : access.state() == Access::STATE_WAITS_FOR_DAYS_END
                      ? tr("Link copied. It opens once the day's challenge is over.")
                      : tr("Link copied.")));
}

void ReplaySharing::withdraw(const std::string& match) {
  send(match, v1::ShareReplay::VERB_WITHDRAW);
  online_.shell.toast(std::string(tr("The match is private again.")));
}

}  // namespace orbcade::client::community
