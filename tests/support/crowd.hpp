// Players on real sockets, all run from the test's thread.
#pragma once

#include <fmt/core.h>

#include <deque>
#include <thread>

#include "client/network/network.hpp"
#include "client/session/bot_player.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {

using Body = v1::ServerMessage;
using Request = v1::ClientMessage;

struct Guest {
  Guest(const session::Dialer& dialer, const session::Login& login,
        const session::BotHabits& habits)
      : identity(login.identity), session(catalogue(), dialer, login), bot(session, habits) {}

  void update() {
    if (std::optional<session::PlayedMatch> ended = bot.update(Clock::now())) {
      played.push_back(std::move(*ended));
    }
    while (std::optional<session::Event> event = session.next_event()) {
      if (auto* message = std::get_if<Body>(&*event)) {
        history += fmt::format("{}:{}{}{}{}{} ", static_cast<int>(message->body_case()),
                               message->welcome().match(), message->room().match(),
                               message->match_start().match(), message->match_end().match(),
                               message->error().message());
        last[message->body_case()] = std::move(*message);
      } else if (const auto* replay = std::get_if<session::FetchedReplay>(&*event)) {
        replays[replay->match] = replay->bytes;
      }
    }
  }
  void ask(const std::function<void(Request&)>& fill) {
    Request request;
    fill(request);
    session.send(request);
  }

  bool is_online() const { return session.status() == session::Status::online; }
  bool is_playing() const {
    const std::shared_ptr<session::LiveMatch> match = session.match();
    return is_online() && match && !match->result() && !match->paused();
  }
  std::string match_id() const { return session.match() ? session.match()->info().id : ""; }
  std::string error() { return last[Body::kError].error().message(); }

  protocol::Identity identity;
  session::Session session;
  session::BotPlayer bot;
  std::vector<session::PlayedMatch> played;
  std::map<Body::BodyCase, Body> last;
  std::map<std::string, std::string> replays;
  // Each message's field number, and the match that it names: to explain a failure.
  std::string history;
};

struct Crowd {
  Guest& dial(const std::string& invite, const std::string& name,
              const protocol::Identity& identity = protocol::Identity::generate(),
              Tick resign_at = never) {
    const protocol::Invite parsed = protocol::parse_invite(invite);
    // Every other one comes as a browser does.
    session::Network& way = guests.size() % 2 == 0 ? network : browsers;
    return guests.emplace_back(way.dialer(parsed.address),
                               session::Login{identity, name, parsed.fingerprint},
                               session::BotHabits{1, guests.size(), resign_at});
  }

  // Waking for every packet of a crowd would take a core.
  void play_frame() {
    std::this_thread::sleep_for(std::chrono::milliseconds(guests.size() > 100 ? 30 : 4));
    for (Guest& guest : guests) {
      guest.update();
    }
  }
  void run_until(std::string_view what, const std::function<bool()>& done) {
    const Instant give_up = Clock::now() + patience;
    while (!done()) {
      if (Clock::now() > give_up) {
        FAIL("this never came true: " << what << "\n" << (describe ? describe() : ""));
      }
      play_frame();
    }
  }
  void run_until_all(std::string_view what, const std::function<bool(Guest&)>& holds) {
    run_until(what, [&] { return std::all_of(guests.begin(), guests.end(), holds); });
  }

  Duration patience = std::chrono::seconds(90);
  std::function<std::string()> describe;
  session::Network network;
  session::Network browsers{session::Network::Carrier{true}};
  std::deque<Guest> guests;
};

}  // namespace orbcade::testing
