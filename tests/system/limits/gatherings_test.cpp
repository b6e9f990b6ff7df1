// Parties, invitations, leagues and the lobby's front.
#include "server/logic/rooms/party.hpp"
#include "tests/system/limits/limited.hpp"

namespace orbcade::testing {
namespace {

TEST_CASE_METHOD(Limited, "a party holds 32 members and 32 spectators") {
  open_room({"tally"}, [](v1::CreateRoom& room) { room.set_party(true); });
  const bool watches = GENERATE(false, true);
  for (SimulatedClient* guest : crowd(watches ? 32 : 31)) {
    CHECK(complaint(*guest, [&] { guest->session.join_room("CLUB", watches); }).empty());
  }
  CHECK_THAT(complaint(bob, [&] { bob.session.join_room("CLUB", watches); }),
             ContainsSubstring("full"));
}

TEST_CASE("a party remembers 96 guests, and then forgets the one with the least who has left") {
  v1::Room room;
  for (int number = 0; number < 97; ++number) {
    v1::Player player;
    player.set_id(std::to_string(number));
    server::party::add_guest(room, player);
    server::party::find_guest(*room.mutable_party(), player.id())->set_points(number == 40 ? 0 : 3);
  }
  CHECK(room.party().guests_size() == 96);
  CHECK(server::party::find_guest(*room.mutable_party(), "40") == nullptr);
}

TEST_CASE_METHOD(Limited,
                 "a round robin has 16 places, a Swiss 9 rounds, and a start is within a week") {
  const auto create = [&](v1::Format format, int capacity, int rounds, int seconds) {
    return answer(*crowd(1).front(), [&](Request& request) {
      v1::CreateTournament& creation = *request.mutable_create_tournament();
      creation.set_name("Cup");
      creation.mutable_setup()->set_game("tally");
      creation.set_format(format);
      creation.set_capacity(capacity);
      creation.set_rounds(rounds);
      creation.set_starts_in_seconds(seconds);
    });
  };
  check_edge(16, "3 to 16 players",
             [&](int size) { return create(v1::FORMAT_ROUND_ROBIN, size, 0, 0); });
  check_edge(9, "at most 9 rounds",
             [&](int size) { return create(v1::FORMAT_SWISS, 64, size, 0); });
  check_edge(604'800, "within a week",
             [&](int size) { return create(v1::FORMAT_SWISS, 64, 0, size); });
}

TEST_CASE_METHOD(Limited, "the lobby names 60 people, and is sent to 250 a second") {
  const std::vector<SimulatedClient*> guests = crowd(300);
  for (SimulatedClient* guest : guests) {
    guest->ask([](Request& request) { request.mutable_watch_lobby()->set_watching(true); });
  }
  world.run_for(3s);
  const auto told = [&guests] {
    return std::ranges::count_if(guests, [](SimulatedClient* guest) {
      return !guest->last(Body::kLobby).lobby().waiting().empty();
    });
  };
  CHECK(guests[0]->last(Body::kLobby).lobby().online() == 302);
  CHECK(guests[0]->last(Body::kLobby).lobby().people_size() == 60);
  ann.session.quick_match("tally");
  world.run_until([&] { return told() > 0; }, 2s);
  world.run_for(500ms);
  CHECK(told() == 250);
  world.run_for(1s);
  CHECK(told() == 300);
}

TEST_CASE_METHOD(Limited, "a newcomer is sent 20 lines of chat") {
  for (SimulatedClient* guest : crowd(21)) {
    guest->ask([](Request& request) { request.mutable_chat()->set_text("hi"); });
  }
  world.settle();
  CHECK(crowd(1).front()->last(Body::kRecentChat).recent_chat().lines_size() == 20);
}

}  // namespace
}  // namespace orbcade::testing
