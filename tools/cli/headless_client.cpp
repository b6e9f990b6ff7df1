#include "tools/cli/headless_client.hpp"

#include <fmt/core.h>

#include "common/games/catalogue/catalogue.hpp"
#include "tools/cli/pins.hpp"

namespace orbcade::cli {
namespace {

session::Login login_for(const ServerChoice& server, const protocol::Invite& invite,
                         std::string_view role) {
  const protocol::Identity identity =
      server.profile.empty() ? protocol::Identity::generate()
                             : protocol::Identity::load_or_create(
                                   std::filesystem::path(server.profile) / "identity.key");
  return {identity,
          server.name.empty() ? fmt::format("{} {:.4}", role, identity.id()) : server.name,
          invite.fingerprint, password_for(server)};
}

}  // namespace

HeadlessClient::HeadlessClient(const ServerChoice& server, std::string_view role,
                               session::BotHabits habits)
    : invite_(pinned_invite(server)),
      network_(session::Network::Carrier{server.websocket}),
      session_(catalogue(), network_.dialer(invite_.address), login_for(server, invite_, role)),
      player_(session_, with_thinking_thread(std::move(habits))) {
  for (session_.update(Clock::now()); session_.status() != session::Status::online;
       session_.update(Clock::now())) {
    check_connection();
    network_.wait(std::chrono::milliseconds(50));
  }
  pin(server, invite_.address, session_.welcome().server_name(), session_.fingerprint());
}

session::BotHabits HeadlessClient::with_thinking_thread(session::BotHabits habits) {
  habits.slow_thinker = [this](std::function<void()> job) {
    thinking_ = std::async(std::launch::async, std::move(job));
  };
  return habits;
}

session::PlayedMatch HeadlessClient::finish_match(
    const std::function<void(const v1::Error&)>& refused, const std::function<void()>& idle) {
  for (;;) {
    const std::optional<session::PlayedMatch> played = player_.update(Clock::now());
    while (const std::optional<session::Event> event = session_.next_event()) {
      const auto* message = std::get_if<v1::ServerMessage>(&*event);
      if (message != nullptr && message->has_error() &&
          message->error().code() != v1::Error::CODE_INPUT_REFUSED &&
          message->error().code() != v1::Error::CODE_RESULT_DELAYED) {
        refused(message->error());
      }
      if (message != nullptr && message->queue_state().held_seconds() > 0) {
        complain(fmt::format("several matches were left unplayed, so the search starts in {} s",
                             message->queue_state().held_seconds()));
      }
    }
    if (played) {
      return *played;
    }
    check_connection();
    const std::shared_ptr<session::LiveMatch> match = session_.match();
    const bool playing = match && !match->result();
    if (!playing && session_.status() == session::Status::online) {
      idle();
    }
    network_.wait(std::chrono::milliseconds(playing ? 4 : 50));
  }
}

void HeadlessClient::check_connection() {
  if (session_.status() != session::Status::failed) {
    return;
  }
  if (session_.failure().kind == session::Failure::Kind::certificate_changed) {
    throw std::runtime_error(changed_key_message(invite_, session_.fingerprint()));
  }
  if (session_.failure().kind != session::Failure::Kind::lost || retries_left_-- == 0) {
    throw std::runtime_error(session_.failure().message.text());
  }
  session_.retry();
}

}  // namespace orbcade::cli
