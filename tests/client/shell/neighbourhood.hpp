// A server in memory with other players on it, all on the test's clock.
#pragma once

#include <list>

#include "client/app/launch.hpp"
#include "client/offline/offline_server.hpp"
#include "client/session/session.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "tests/client/shell/fake_platform.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

class Neighbourhood {
 public:
  static protocol::Invite invite() { return {{"club.test", protocol::default_port}}; }
  static client::Launch launch() { return {.name = "Tester", .invite = invite()}; }

  session::Dialer dialer() { return server_.dialer(); }
  Instant now() const { return platform_.time; }
  server::Store& store() { return server_.store(); }

  session::Session& move_in(std::string name) {
    return neighbours_.emplace_back(
        catalogue(), dialer(),
        session::Login{protocol::Identity(platform_.random_bytes(32)), std::move(name)});
  }

  // Each sends this, in the order in which they moved in.
  void all_send(const v1::ClientMessage& message) {
    for (session::Session& neighbour : neighbours_) {
      neighbour.send(message);
    }
  }

  void all_resign() {
    for (session::Session& neighbour : neighbours_) {
      if (const auto match = neighbour.match(); match && !match->result()) {
        match->resign();
      }
    }
  }

  // Runs the server and the other players up to `time`.
  void update(Instant time) {
    platform_.time = time;
    server_.update(time);
    for (session::Session& neighbour : neighbours_) {
      neighbour.update(time);
    }
  }

  void run_until(const std::function<bool()>& done) {
    for (const Instant limit = now() + std::chrono::minutes(1); !done();
         update(now() + std::chrono::milliseconds(16))) {
      if (now() > limit) {
        throw std::runtime_error("the neighbourhood is stuck");
      }
    }
  }

 private:
  ScratchFolder folder_;
  FakePlatform platform_;
  session::OfflineServer server_{
      catalogue(),
      {folder_.path(), std::nullopt, run_at_once,
       std::bind_front(&FakePlatform::random_bytes, &platform_),
       std::bind_front(&FakePlatform::calendar_seconds, &platform_), "Club"},
      now()};
  std::list<session::Session> neighbours_;
};

}  // namespace orbcade::testing
