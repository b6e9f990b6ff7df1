// A whole evening on real servers. Every other guest comes by WebSocket.
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "tests/system/cluster/three_nodes.hpp"

namespace orbcade::testing {
namespace {

struct Evening : ThreeNodes {
  explicit Evening(bool on_postgres) : ThreeNodes(on_postgres) {
    arrive().ask([](Request& request) {
      request.mutable_create_room()->set_party(true);
      request.mutable_create_room()->set_code("NIGHT");
      request.mutable_create_room()->mutable_setup()->set_game("pool");
    });
    crowd.run_until("a party", [&] { return owner().session.room() != nullptr; });
  }

  Guest& owner() { return crowd.guests.front(); }
  const v1::Room& room() { return *owner().session.room(); }

  // Each gives up at a time of their own, if the match lasts that long.
  Guest& arrive() {
    const auto number = static_cast<int>(crowd.guests.size());
    return join(fmt::format("Guest {}", number), protocol::Identity::generate(),
                Tick{1200 + number * 5 % 12 * 40});
  }

  void enter(Guest& guest) {
    const int before = room().members_size();
    guest.session.join_room("NIGHT");
    crowd.run_until("an arrival", [&] { return room().members_size() > before; });
  }

  void lead(v1::PartyAction::Verb verb) {
    owner().ask([verb](Request& request) { request.mutable_party_action()->set_verb(verb); });
  }

  void play_round(const char* game, const char* mode, int seats,
                  const std::function<void()>& meanwhile) {
    crowd.run_until("everyone",
                    [&] { return std::ranges::all_of(room().members(), &v1::Member::online); });
    owner().ask([&](Request& request) {
      v1::Setup& setup = *request.mutable_configure_room()->mutable_setup();
      setup.set_game(game);
      setup.set_mode(mode);
      setup.set_seats(seats);
    });
    const int people = room().members_size();
    const std::string before = owner().match_id();
    lead(v1::PartyAction::VERB_START);
    crowd.run_until("play", [&] {
      return owner().match_id() != before && owner().session.match() &&
             owner().session.match()->confirmed().tick() > Tick{60};
    });
    CHECK(owner().session.match()->info().setup.game == game);
    CHECK(room().party().tables_size() == (people + seats - 1) / seats);
    meanwhile();
    crowd.run_until("the round's end",
                    [&] { return room().party().stage() == v1::Party::STAGE_BETWEEN_ROUNDS; });
    for (const v1::Party::Table& table : room().party().tables()) {
      matches.push_back(table.match());
    }
  }

  void kill_servers() {
    std::ranges::for_each(servers, &RealServer::kill);
    for (RealServer& server : servers) {
      server.restart();
    }
  }

  // Through one of its players, who alone may have it.
  replay::Replay replay_of(const std::string& match) {
    Guest* player = nullptr;
    crowd.run_until("a player of " + match, [&] {
      for (Guest& guest : crowd.guests) {
        const bool played = std::ranges::any_of(
            guest.played, [&](const auto& one) { return one.info.id == match; });
        player = played ? &guest : player;
      }
      return player != nullptr;
    });
    player->session.fetch_replay(match);
    crowd.run_until("a replay", [&] { return player->replays.contains(match); });
    return replay::decode(player->replays[match]);
  }

  std::vector<std::string> matches;
};

TEST_CASE(
    "a party of twelve plays all four games, and its standings equal a recount from the replays") {
  Evening evening(GENERATE(false, true));
  std::deque<Guest>& guests = evening.crowd.guests;
  while (guests.size() < 9) {
    evening.enter(evening.arrive());
  }
  evening.play_round("pool", "", 2, [&] {
    evening.enter(evening.arrive());
    evening.enter(evening.arrive());
  });
  evening.play_round("bubbles", "teams", 4, [&] { guests[4].session.leave_room(); });
  evening.enter(evening.arrive());
  evening.play_round("blobs", "versus", 2, [&] { evening.kill_servers(); });
  evening.enter(guests[4]);
  evening.play_round("ripple", "versus", 4, [&] { guests[7].session.leave_room(); });
  evening.lead(v1::PartyAction::VERB_FINISH);
  evening.crowd.run_until(
      "the podium", [&] { return evening.room().party().stage() == v1::Party::STAGE_PODIUM; });
  CHECK(evening.owner().session.reconnects() > 0);

  // Points, wins and matches played.
  std::map<std::string, std::array<std::uint32_t, 3>> recount;
  REQUIRE(evening.matches.size() == 5 + 3 + 6 + 3);
  for (const std::string& match : evening.matches) {
    const replay::Replay played = evening.replay_of(match);
    CHECK(replay::verify(catalogue(), played).error.empty());
    const Outcome& outcome = played.result->outcome;
    CHECK((outcome.reason == Reason::played || outcome.reason == Reason::resigned));
    for (int seat = 0; seat < played.header.setup.seats; ++seat) {
      if (const Player& player = played.header.players[seat]; !player.bot_level) {
        auto& [points, wins, count] = recount[player.id];
        wins += outcome.is_won_by(seat_at(seat)) ? 1 : 0;
        points += outcome.is_won_by(seat_at(seat)) ? 3 : outcome.winner ? 0 : 1;
        ++count;
      }
    }
  }
  decltype(recount) standings;
  for (const v1::Party::Guest& guest : evening.room().party().guests()) {
    standings[guest.player().id()] = {guest.points(), guest.wins(), guest.played()};
  }
  CHECK(standings.size() == 12);
  CHECK((standings == recount));
}

}  // namespace
}  // namespace orbcade::testing
