// A party's rounds, votes and standings.

#include <set>

#include "server/logic/rooms/party.hpp"
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {
namespace {

using Action = v1::PartyAction;

struct AtParty : TwoPlayers {
  explicit AtParty(const Layout& layout = {}, Catalogue all = tally::catalogue(),
                   const Setup& setup = {.game = "tally", .seats = 2})
      : TwoPlayers(all, layout) {
    open_room(setup, [](v1::CreateRoom& room) { room.set_party(true); });
    bob.session.join_room("CLUB");
    world.settle();
  }

  SimulatedClient& arrive(const std::string& name) {
    SimulatedClient& guest = *guests.emplace_back(&world.join(name));
    guest.session.join_room("CLUB");
    world.settle();
    return guest;
  }

  void act(SimulatedClient& client, Action::Verb verb, const std::string& vote = "") {
    client.ask([&](Request& request) {
      request.mutable_party_action()->set_verb(verb);
      request.mutable_party_action()->set_vote(vote);
      request.mutable_party_action()->set_voting(true);
      request.mutable_party_action()->set_bot_level(1);
    });
    world.settle();
  }

  const v1::Party& party() const { return ann.room().party(); }

  const v1::Party::Guest& row_of(const SimulatedClient& client) const {
    const auto found = std::ranges::find_if(
        party().guests(), [&](const auto& guest) { return guest.player().id() == client.id(); });
    REQUIRE(found != party().guests().end());
    return *found;
  }

  // At each table, whoever came first wins; a bot does, where there is one.
  void end_round() {
    for (const v1::Party::Table& table : party().tables()) {
      for (auto last = guests.rbegin(); last != guests.rend(); ++last) {
        if (SimulatedClient* guest = *last;
            guest->is_playing() && guest->match().info().id == table.match()) {
          guest->match().resign();
          break;
        }
      }
    }
    world.run_until([&] { return party().stage() == v1::Party::STAGE_BETWEEN_ROUNDS; }, 30s);
  }

  void play_round() {
    act(ann, Action::VERB_START);
    world.run_for(3s);
    end_round();
  }

  std::vector<SimulatedClient*> guests{&ann, &bob};
};

TEST_CASE_METHOD(AtParty, "a party seats everyone at once, with a bot in the odd seat") {
  for (const char* name : {"Cat", "Dan", "Eve"}) {
    arrive(name);
  }
  for (SimulatedClient* guest : guests) {
    CHECK(party().round() == 0);
    guest->session.set_ready(true);
    world.settle();
  }
  world.run_until([&] { return std::ranges::all_of(guests, &SimulatedClient::is_playing); }, 10s);
  REQUIRE(party().tables_size() == 3);
  int bots = 0;
  for (const v1::Party::Table& table : party().tables()) {
    bots += std::ranges::count_if(table.players(), &v1::Player::has_bot_level);
  }
  CHECK(bots == 1);
  end_round();
  std::uint32_t points = 0;
  for (SimulatedClient* guest : guests) {
    const bool won = guest->session.last_played()->result()->outcome.winner == guest->seat();
    CHECK(row_of(*guest).points() == (won ? 3 : 0));
    CHECK(row_of(*guest).place() == (won ? 1 : 3));
    points += row_of(*guest).points();
  }
  CHECK(points == 6);
}

TEST_CASE_METHOD(AtParty,
                 "a latecomer plays the next round, and a leaver finds their points again") {
  act(ann, Action::VERB_START);
  SimulatedClient& cat = arrive("Cat");
  world.run_for(3s);
  CHECK_FALSE(cat.session.match());
  ann.session.leave_room();
  world.settle();
  CHECK(bob.room().owner() == bob.id());
  bob.session.leave_room();
  world.settle();
  for (SimulatedClient* back : {&bob, &ann}) {
    back->session.join_room("CLUB");
  }
  world.settle();
  CHECK(row_of(bob).points() == 3);
  CHECK(row_of(ann).played() == 1);
  act(ann, Action::VERB_SIT_OUT);
  act(cat, Action::VERB_START);
  world.run_for(3s);
  CHECK(cat.match().info().id == bob.match().info().id);
  CHECK_FALSE(ann.is_playing());
}

TEST_CASE_METHOD(AtParty, "only the owner leads a party, to its podium and on") {
  act(bob, Action::VERB_START);
  CHECK_THAT(bob.last_error(), ContainsSubstring("owner"));
  act(bob, Action::VERB_VOTE, "tally:turns");
  CHECK(bob.last_error() == "the party's owner picks the next game");
  play_round();
  act(ann, Action::VERB_START);
  act(ann, Action::VERB_FINISH);
  CHECK(ann.last_error() == "that has to wait until the round is over");
  act(ann, Action::VERB_CUT_SHORT);
  act(ann, Action::VERB_FINISH);
  CHECK(party().stage() == v1::Party::STAGE_PODIUM);
  CHECK((row_of(ann).points() == 3 && row_of(ann).played() == 1));
  ann.session.set_ready(true);
  bob.session.set_ready(true);
  world.settle();
  CHECK(party().stage() == v1::Party::STAGE_PODIUM);
  act(ann, Action::VERB_START_OVER);
  CHECK((party().round() == 0 && row_of(ann).points() == 0));
}

TEST_CASE_METHOD(AtParty, "the vote picks the game, and the last vote starts it") {
  SimulatedClient& cat = arrive("Cat");
  act(ann, Action::VERB_ARRANGE);
  act(ann, Action::VERB_VOTE, "tally:boards");
  act(bob, Action::VERB_VOTE, "chess:blitz");
  CHECK_THAT(bob.last_error(), ContainsSubstring("chess"));
  act(bob, Action::VERB_VOTE, "tally:turns");
  CHECK(party().round() == 0);
  act(cat, Action::VERB_VOTE, "tally:turns");
  CHECK(party().round() == 1);
  CHECK(party().played().mode() == "turns");
}

TEST_CASE_METHOD(AtParty,
                 "a big screen is shown every table, round after round, and a player none") {
  arrive("Cat");
  arrive("Dan");
  SimulatedClient& screen = world.join("Screen");
  screen.session.join_room("CLUB", true);
  for (SimulatedClient* client : {&screen, &bob}) {
    client->ask([](Request& request) { request.mutable_watch_tables()->set_watching(true); });
  }
  for (int round = 0; round < 2; ++round) {
    act(ann, Action::VERB_START);
    world.run_for(5s);
    REQUIRE(party().tables_size() == 2);
    for (const v1::Party::Table& table : party().tables()) {
      REQUIRE(screen.session.table(table.match()));
      CHECK(screen.session.table(table.match())->confirmed().tick() > Tick{60});
      const auto beside = bob.session.table(table.match());
      CHECK((!beside || beside->confirmed().tick() == Tick{0}));
    }
    end_round();
    world.settle();
    CHECK(screen.session.table(party().tables(0).match())->result());
  }
}

TEST_CASE("a party and every table of its round outlive a crash") {
  AtParty evening(GENERATE(Layout{}, Layout{Layout::Disk::fake, 2, server::Lease::fenced}));
  evening.arrive("Cat");
  evening.arrive("Dan");
  evening.play_round();
  evening.act(evening.ann, Action::VERB_START);
  evening.world.run_for(GENERATE(0s, 4s));
  const std::string before = evening.party().SerializeAsString();
  evening.world.crash();
  evening.world.start();
  evening.world.run_until(
      [&] {
        return std::ranges::all_of(evening.guests, [](SimulatedClient* guest) {
          return guest->session.reconnects() > 0 && guest->is_playing() &&
                 guest->match().countdown() == 0;
        });
      },
      30s);
  CHECK(evening.party().SerializeAsString() == before);
  evening.end_round();
  CHECK((evening.row_of(evening.ann).points() == 6 && evening.row_of(evening.bob).played() == 2));
}

TEST_CASE_METHOD(AtParty, "a phone that has slept for minutes finds its way back to the party") {
  play_round();
  bob.unplugged = true;
  world.cut(bob);
  world.run_for(5min);
  CHECK(ann.room().members_size() == 1);
  bob.unplugged = false;
  world.run_until([&] { return ann.room().members_size() == 2; }, 30s);
  CHECK(row_of(bob).played() == 1);
}

TEST_CASE_METHOD(AtParty, "a big screen keeps its party while it reconnects") {
  SimulatedClient& screen = world.join("TV");
  screen.session.join_room("CLUB", true);
  world.settle();
  screen.delay = 200ms;
  const int welcomes = screen.count(Body::kWelcome);
  world.cut(screen);
  bool was_shown = true;
  world.run_until([&] {
    was_shown = was_shown && screen.session.room() != nullptr;
    return screen.count(Body::kWelcome) > welcomes;
  });

  SECTION("and goes on watching") {
    act(ann, Action::VERB_START);
    world.run_for(3s);
    CHECK(was_shown);
    CHECK(screen.room().party().stage() == v1::Party::STAGE_PLAYING);
  }
  SECTION("unless it leaves meanwhile") {
    screen.session.leave_room();
    world.run_for(3s);
    CHECK(screen.session.room() == nullptr);
    CHECK(ann.room().spectators() == 0);
  }
  SECTION("unless the party ends meanwhile") {
    ann.session.leave_room();
    bob.session.leave_room();
    world.run_for(3s);
    CHECK(screen.session.room() == nullptr);
  }
}

TEST_CASE_METHOD(AtParty, "a big screen that leaves with no connection does not become a guest") {
  SimulatedClient& screen = world.join("TV");
  screen.session.join_room("CLUB", true);
  world.settle();
  screen.unplugged = true;
  world.cut(screen);
  world.settle();
  screen.session.leave_room();
  const int rooms = screen.count(Body::kRoom);
  screen.unplugged = false;
  world.run_for(5s);
  CHECK(screen.session.room() == nullptr);
  CHECK(screen.count(Body::kRoom) <= rooms + 1);
  CHECK(party().guests_size() == 2);
}

TEST_CASE("both of a winning team score") {
  const auto [game, mode] = GENERATE(table<std::string, std::string>(
      {{"blobs", "teams"}, {"bubbles", "teams"}, {"pool", "doubles"}}));
  AtParty evening({}, catalogue(), {game, mode});
  evening.arrive("Cat");
  evening.arrive("Dan");
  evening.act(evening.ann, Action::VERB_START);
  evening.world.run_for(4s);
  const Seat loser = evening.ann.seat();
  for (SimulatedClient* guest : evening.guests) {
    if (team_of(guest->seat()) == team_of(loser)) {
      guest->match().resign();
    }
  }
  evening.world.run_until(
      [&] { return evening.party().stage() == v1::Party::STAGE_BETWEEN_ROUNDS; }, 30s);
  for (SimulatedClient* guest : evening.guests) {
    CHECK(evening.row_of(*guest).points() == (team_of(guest->seat()) == team_of(loser) ? 0 : 3));
  }
  CHECK(evening.verified_result(evening.ann).outcome.teams);
}

TEST_CASE("opponents rotate, and so does the seat beside a bot") {
  const int people = GENERATE(range(3, 33));
  const int seats = GENERATE(2, 4);
  CAPTURE(people, seats);
  v1::Room room;
  room.mutable_setup()->set_seats(seats);
  room.mutable_party()->set_bot_level(1);
  for (int number = 0; number < people; ++number) {
    v1::Player player;
    player.set_id(std::to_string(number));
    room.add_members()->set_id(player.id());
    room.mutable_members(number)->set_online(true);
    server::party::add_guest(room, player);
  }
  Random random(people);
  // As many as can surely be played with nobody meeting twice.
  const int rounds = seats == 2 ? people / 2 : people >= 24 ? 3 : 1;
  for (int round = 0; round < rounds; ++round) {
    server::party::begin_round(room, tally::game().modes[0], random);
    std::multiset<std::string> seated;
    for (const v1::Party::Table& table : room.party().tables()) {
      CHECK(std::ranges::count_if(table.players(), &v1::Player::has_bot_level) <= 1);
      for (const v1::Player& player : table.players()) {
        seated.insert(player.id());
      }
    }
    for (const v1::Member& member : room.members()) {
      CHECK(seated.count(member.id()) == 1);
    }
  }
  for (const v1::Party::Guest& guest : room.party().guests()) {
    CHECK(std::ranges::max(guest.met()) <= 1);
    CHECK((seats > 2 || guest.bots_met() <= 1));
  }
}

}  // namespace
}  // namespace orbcade::testing
