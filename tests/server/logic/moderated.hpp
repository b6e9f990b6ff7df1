// A simulation in which Meg is a moderator, alone or over two nodes.
#pragma once

#include "server/store/moderation/desk.hpp"
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {

using Do = v1::Moderate;

inline v1::Moderate order_of(Do::Verb verb, const std::string& target = {},
                             const std::string& reason = {}, std::uint32_t seconds = 0) {
  v1::Moderate order;
  order.set_verb(verb);
  order.set_target(target);
  order.set_reason(reason);
  order.set_seconds(seconds);
  return order;
}

struct Moderated : TwoPlayers {
  explicit Moderated(bool as_cluster = false)
      : TwoPlayers(tally::catalogue(),
                   as_cluster ? Layout{Layout::Disk::fake, 2, server::Lease::fenced} : Layout{}) {
    appoint(meg, v1::ROLE_MODERATOR);
  }

  // Nobody is told, as if the notice were lost.
  void appoint(const SimulatedClient& client, v1::Role role) {
    world.store().accounts().set_role(client.id(), role);
  }

  // Its answer is then all that the client has heard.
  void ask(SimulatedClient& client, const std::function<void(Request&)>& fill) {
    client.messages.clear();
    client.ask(fill);
    world.settle();
  }

  void order(SimulatedClient& client, const v1::Moderate& what) {
    ask(client, [&](Request& request) { *request.mutable_moderate() = what; });
  }

  v1::Action act(const v1::Moderate& what) {
    order(meg, what);
    INFO((meg.count(Body::kError) > 0 ? meg.last_error() : ""));
    REQUIRE(meg.count(Body::kAction) == 1);
    return meg.last(Body::kAction).action();
  }

  void undo(const v1::Action& action) { act(order_of(Do::VERB_UNDO, std::to_string(action.id()))); }

  v1::Desk look(SimulatedClient& client, v1::Consult::Page page, const std::string& text = {}) {
    ask(client, [&](Request& request) {
      request.mutable_consult()->set_page(page);
      request.mutable_consult()->set_text(text);
    });
    return client.count(Body::kDesk) > 0 ? client.last(Body::kDesk).desk() : v1::Desk();
  }

  void manage(SimulatedClient& client, v1::ManageAccount::Verb verb, const std::string& code = {},
              std::int64_t position = 0) {
    ask(client, [&](Request& request) {
      request.mutable_manage_account()->set_verb(verb);
      request.mutable_manage_account()->set_code(code);
      request.mutable_manage_account()->set_position(position);
    });
  }

  bool can_chat(SimulatedClient& client) {
    ask(client, [](Request& request) { request.mutable_chat()->set_text("hello"); });
    return client.count(Body::kChat) > 0;
  }

  // It may have been refused.
  SimulatedClient& knock(const session::Login& login, const std::string& address = {},
                         bool is_secure = true) {
    SimulatedClient& client = world.dial(login);
    client.origin = address;
    client.is_secure = is_secure;
    world.settle();
    return client;
  }

  protocol::Identity new_key() { return protocol::Identity(world.random_bytes(32)); }

  void lose_rated_match(SimulatedClient& loser, SimulatedClient& winner) {
    world.pair(loser, winner, "tally");
    play_a_little(loser, winner);
    loser.match().resign();
    finish(loser, winner);
    loser.session.leave_room();
    winner.session.leave_room();
    world.settle();
  }

  SimulatedClient& meg = world.join("Meg");
};

inline bool is_in(const SimulatedClient& client) {
  return client.session.status() == session::Status::online;
}

inline std::string refusal_of(const SimulatedClient& client) {
  return is_in(client) ? "" : client.session.failure().message.text();
}

}  // namespace orbcade::testing
