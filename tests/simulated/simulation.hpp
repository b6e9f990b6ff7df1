// The real lobby, match, store and client link, on a fake clock and network. Minutes pass in
// milliseconds, and the same seed gives the same run.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <memory>

#include "client/link/bot_player.hpp"
#include "server/lobby/arcade.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

// Both directions of one connection.
struct Line {
  struct Packet {
    Instant due;
    link::TransportEvent event;
  };

  server::ConnectionId id{};
  std::deque<Packet> to_server;
  std::deque<Packet> to_client;
  bool silent = false;  // nothing passes, and neither side is told
};

struct SimulatedClient {
  SimulatedClient(Catalogue games, link::Dialer dialer, const link::Login& login)
      : identity(login.identity), session(games, std::move(dialer), login) {}

  std::string id() const { return identity.id(); }
  // These throw if there is none.
  link::LiveMatch& match() const;
  const v1::Room& room() const;
  Seat seat() const { return match().info().local_seats.front(); }
  const v1::ServerMessage& last(v1::ServerMessage::BodyCase body) const;

  int count(v1::ServerMessage::BodyCase body) const;
  std::string last_error() const { return last(v1::ServerMessage::kError).error().message(); }
  bool is_playing() const;
  bool has_result() const { return session.match() && session.match()->result(); }
  void let_bot_play(int level, std::uint64_t seed = 1) {
    bot.emplace(session, link::BotHabits{level, seed});
  }
  // Sends the request that `fill` writes.
  void ask(const std::function<void(v1::ClientMessage&)>& fill);

  wire::Identity identity;
  link::Session session;
  std::optional<link::BotPlayer> bot;
  std::vector<link::PlayedMatch> played;
  std::vector<v1::ServerMessage> messages;
  std::vector<link::FetchedReplay> replays;

  std::shared_ptr<Line> line;
  bool frozen = false;     // its program has hung
  bool unplugged = false;  // it cannot dial
  // For a dishonest client: changes what it sends, and sees all that it is sent.
  std::function<void(v1::ClientMessage&)> tamper;
  std::function<void(const std::string&)> eavesdrop;
};

class Simulation final : server::Connections, server::StoreQueue {
 public:
  explicit Simulation(Catalogue games, std::uint64_t seed = 1);
  ~Simulation() override;

  // It has logged in when this returns.
  SimulatedClient& join(const std::string& name, const wire::Identity& identity);
  SimulatedClient& join(const std::string& name) {
    return join(name, wire::Identity(random_bytes(32)));
  }
  SimulatedClient& dial(const link::Login& login);
  // Both are playing when this returns.
  void pair(SimulatedClient& one, SimulatedClient& other, std::string_view game,
            std::string_view mode = {});

  void run_for(Duration time);
  // Long enough for a request and its answer.
  void settle() { run_for(std::chrono::seconds(1)); }
  // Throws if it does not come true in time.
  void run_until(const std::function<bool()>& done, Duration limit = std::chrono::minutes(30));
  Instant now() const { return now_; }

  // Both sides notice at once.
  void cut(SimulatedClient& client);
  // Bytes on the client's connection that its session knows nothing of.
  void inject(SimulatedClient& client, std::string payload);
  // As kill -9 does: work that the store had not done is lost.
  void crash();
  // As SIGTERM does.
  void stop();
  void start();
  // While it is broken, no file can be read or written.
  void break_disk(bool broken);

  server::Store& store() { return *store_; }
  server::Arcade& arcade() { return *arcade_; }
  server::Context& context() { return *context_; }
  replay::Replay replay_of(const std::string& match);
  const std::filesystem::path& data() const { return folder_.path(); }

  Duration step_time = std::chrono::milliseconds(4);
  Thinker thinker = think_at_once;  // for the server's bots
  Duration one_way = std::chrono::milliseconds(10);
  Duration jitter{};  // either way, on each packet
  bool store_stalled = false;
  server::ArcadeOptions options;
  std::int64_t calendar_start = 1'800'000'000;

 private:
  class FakeTransport;
  struct StoreJob {
    Work work;
    Done done;
  };

  void send(server::ConnectionId connection, std::string_view payload) override;
  void close(server::ConnectionId connection) override;
  void post(Work work, Done done) override;
  std::size_t backlog() const override { return store_jobs_.size(); }

  std::string random_bytes(std::size_t count);
  void push(std::deque<Line::Packet>& queue, link::TransportEvent event);
  void step();
  void deliver_to_server(Line& line);
  void update(SimulatedClient& client);

  Catalogue games_;
  Random random_;
  ScratchFolder folder_;
  Instant now_;
  Instant last_frame_;
  std::uint64_t lines_made_ = 0;
  std::map<server::ConnectionId, std::shared_ptr<Line>> lines_;
  std::deque<StoreJob> store_jobs_;
  std::optional<server::Store> store_;
  std::unique_ptr<server::Context> context_;
  std::optional<server::Arcade> arcade_;
  std::list<SimulatedClient> clients_;
};

}  // namespace orbcade::testing
