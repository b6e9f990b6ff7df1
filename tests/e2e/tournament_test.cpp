#include <deque>

#include "client/link/bot_player.hpp"
#include "client/link/network.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "tests/e2e/programs.hpp"

namespace orbcade::testing {
namespace {

// A real connection that the test can break.
class Breakable final : public link::Transport {
 public:
  Breakable(std::unique_ptr<link::Transport> real, bool& broken)
      : real_(std::move(real)), broken_(broken) {}

  void send(std::string payload) override { real_->send(std::move(payload)); }
  std::optional<link::TransportEvent> receive() override {
    return std::exchange(broken_, false) ? link::Closed{"dropped"} : real_->receive();
  }

 private:
  std::unique_ptr<link::Transport> real_;
  bool& broken_;
};

struct Guest {
  Guest(const link::Dialer& dialer, int number)
      : session(catalogue(),
                [this, dialer] { return std::make_unique<Breakable>(dialer(), broken); },
                {wire::Identity::generate(), "Guest " + std::to_string(number)}),
        bot(session, {1 + number % 2, static_cast<std::uint64_t>(number)}) {}

  void update() {
    if (const std::optional<link::PlayedMatch> played = bot.update(Clock::now())) {
      seen[played->info.id] = played->result.hash;
    }
    while (const std::optional<link::Event> event = session.next_event()) {
      const auto& message = std::get<v1::ServerMessage>(*event);
      cup = message.has_tournament() ? message.tournament() : cup;
      profile = message.has_profile() ? message.profile() : profile;
    }
  }

  void act(const std::string& tournament, v1::TournamentAction::Verb verb) {
    v1::ClientMessage message;
    message.mutable_tournament_action()->set_tournament(tournament);
    message.mutable_tournament_action()->set_verb(verb);
    session.send(message);
  }

  bool broken = false;
  link::Session session;
  link::BotPlayer bot;
  v1::Tournament cup;
  v1::Profile profile;
  std::map<std::string, std::uint64_t> seen;
};

struct Cup {
  static constexpr int players = 8;

  Cup() {
    const link::Dialer dialer = network.dialer(wire::parse_address(server.address()));
    for (int number = 0; number < players + 3; ++number) {
      guests.emplace_back(dialer, number);
    }
  }

  void run_until(const std::function<bool()>& done) {
    const Instant give_up = Clock::now() + std::chrono::minutes(3);
    while (!done()) {
      if (Clock::now() > give_up) {
        FAIL("the tournament is stuck: " << server.process().output());
      }
      network.wait(std::chrono::milliseconds(4));
      for (Guest& guest : guests) {
        guest.update();
      }
    }
  }

  bool all(const std::function<bool(const Guest&)>& holds) const {
    return std::all_of(guests.begin(), guests.end(), holds);
  }

  // The bracket as whoever has heard most of it knows it.
  const v1::Tournament& bracket() const {
    return std::max_element(guests.begin(), guests.end(),
                            [](const Guest& one, const Guest& other) {
                              return one.cup.ByteSizeLong() < other.cup.ByteSizeLong();
                            })
        ->cup;
  }

  // Returns once that tie is well under way, with the spectators watching it.
  void watch_tie(int position) {
    run_until(
        [&] { return bracket().ties_size() > 0 && !bracket().ties(position).room().empty(); });
    const std::string room = bracket().ties(position).room();
    for (std::size_t spectator = players; spectator < guests.size(); ++spectator) {
      guests[spectator].session.join_room(room, true);
    }
    run_until([&] {
      const link::Session& last = guests.back().session;
      return last.room() != nullptr && last.room()->code() == room && last.match() &&
             last.match()->confirmed().tick() > Tick{300};
    });
  }

  RealServer server{{"--clock-speed", "20", "--max-per-address", "0"}};
  link::Network network;
  std::deque<Guest> guests;
};

TEST_CASE_METHOD(Cup, "eight bots play a tournament through two kills and random drops") {
  v1::ClientMessage message;
  message.mutable_create_tournament()->set_name("Cup");
  message.mutable_create_tournament()->mutable_setup()->set_game("bubbles");
  message.mutable_create_tournament()->set_capacity(players);
  guests[0].session.send(message);
  run_until([&] { return !bracket().id().empty(); });
  for (int player = 1; player < players; ++player) {
    guests[player].act(bracket().id(), v1::TournamentAction::VERB_ENTER);
  }
  Random random(1);
  for (const int tie : {0, 4, 6}) {
    watch_tie(tie);
    if (tie != 6) {
      server.kill();
      server.restart();
    }
    for (int drop = 0; drop < 4; ++drop) {
      Guest& victim = guests[random.below(static_cast<int>(guests.size()))];
      const int before = victim.session.reconnects();
      victim.broken = true;
      run_until([&] { return victim.session.reconnects() > before; });
    }
  }
  guests.back().act(bracket().id(), v1::TournamentAction::VERB_FOLLOW);
  run_until([&] {
    return bracket().has_champion() && guests.back().seen.contains(bracket().ties(6).match());
  });

  const Finished verified = run_cli({"replay", "verify", server.data() / "replays"});
  CHECK(verified.status == 0);
  CHECK(verified.lines.size() >= players - 1);
  message.mutable_get_profile();
  for (Guest& guest : guests) {
    guest.session.send(message);
  }
  run_until([&] { return all([](const Guest& guest) { return guest.profile.has_player(); }); });
  std::size_t rating_changes = 0;
  int unbeaten = 0;
  for (int player = 0; player < players; ++player) {
    const v1::Profile& profile = guests[player].profile;
    const v1::Rating& rating = profile.ratings(0);
    CHECK(static_cast<int>(rating.wins() + rating.losses() + rating.draws()) ==
          profile.history_size());
    CHECK(rating.graph_size() == profile.history_size());
    rating_changes += rating.graph().size();
    unbeaten += rating.losses() == 0 ? 1 : 0;
    CHECK(
        (rating.losses() == 0) ==
        (profile.player().id() == bracket().entrants(static_cast<int>(bracket().champion())).id()));
  }
  CHECK(unbeaten == 1);
  CHECK(rating_changes == 2 * verified.lines.size());
}

}  // namespace
}  // namespace orbcade::testing
