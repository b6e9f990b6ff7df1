// A dishonest client of our own, against the real server.
#include "common/games/blobs/rules/state.hpp"
#include "common/protocol/limits.hpp"
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {
namespace {

void send_raw(SimulatedClient& client, const TimedInput& timed, int times = 1) {
  client.ask([&](Request& request) {
    for (int copy = 0; copy < times; ++copy) {
      to_message(timed, *request.mutable_inputs()->add_inputs());
    }
  });
}

TEST_CASE_METHOD(RealGames, "nothing that a client is sent holds the key or a distant piece") {
  std::string heard;
  std::size_t most_pairs_known = 0;
  ann.eavesdrop = [&](const std::string& payload) { heard += payload; };
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, "blobs");
  const std::string match = ann.match().info().id;
  ann.session.fetch_replay(match);
  for (int look = 0; look < 300; ++look) {
    world.run_for(100ms);
    for (const auto& board : state_of<blobs::State>(ann.match().confirmed()).boards) {
      most_pairs_known = std::max(most_pairs_known, board.supply.pairs.size());
    }
  }
  CHECK_THAT(ann.last_error(), ContainsSubstring("no finished match"));
  // Two of preview, and those that could come within one delay.
  CHECK(most_pairs_known <= 6);
  const std::string while_playing = heard;

  bob.match().resign();
  finish();
  const MatchKey key = world.replay_of(match).header.key;
  CHECK(while_playing.find(std::string(key.begin(), key.begin() + 6)) == std::string::npos);
}

TEST_CASE_METHOD(TwoPlayers, "inputs that a client may not make are refused and change nothing") {
  world.pair(ann, bob, "tally");
  world.run_for(2s);
  const Tick now = ann.match().predicted().tick();
  const Input add{tally::add, {1}};
  const auto [timed, complaint] = GENERATE_REF(table<TimedInput, std::string>({
      {{now, bob.seat(), add}, "is not yours"},
      {{now, bob.seat(), {input_kind::resign}}, "is not yours"},
      {{now - 30, ann.seat(), add}, "already confirmed"},
      {{now + 600, ann.seat(), add}, "too far in the future"},
      {{now, ann.seat(), {tally::add, {99}}}, "out of range"},
      {{now, ann.seat(), {200}}, "no such input"},
      {{now, ann.seat(), {input_kind::halt, {3}}}, "only the server"},
      {{Tick{-1}, ann.seat(), add}, "no match has a tick -1"},
  }));
  send_raw(ann, timed);
  world.run_for(12s);
  CHECK_THAT(ann.last_error(), ContainsSubstring(complaint));
  bob.match().resign();
  finish();
  CHECK(world.replay_of(ann.match().info().id).inputs.size() == 1);
}

TEST_CASE_METHOD(TwoPlayers, "a move out of turn, and one from a spectator, are refused") {
  world.pair(ann, bob, "tally", "turns");
  SimulatedClient& waiting = ann.seat() == Seat{1} ? ann : bob;
  SimulatedClient& cat = world.join("Cat");
  cat.session.join_room(ann.room().code(), true);
  send_raw(cat, {Tick{5}, Seat{0}, {tally::add, {1}}});
  send_raw(waiting, {Tick{5}, Seat{1}, {tally::add, {1}}});
  waiting.ask([](Request& request) { request.mutable_pause()->set_paused(true); });
  world.settle();
  CHECK(cat.last_error() == "you have no seat in this match");
  CHECK(waiting.last_error() == "it is not your turn");
  CHECK_FALSE(ann.match().paused());
  CHECK(score_in(cat.match().confirmed(), Seat{0}) + score_in(cat.match().confirmed(), Seat{1}) ==
        0);
}

TEST_CASE_METHOD(TwoPlayers, "a client's clock, slow or fast, does not move the match's") {
  world.pair(ann, bob, "tally");
  const double factor = GENERATE(0.25, 50.0);
  ann.tamper = [factor](Request& request) {
    if (request.has_inputs()) {
      request.mutable_inputs()->set_confirmed(
          static_cast<int>(request.inputs().confirmed() * factor));
    }
  };
  bob.tamper = factor > 1 ? ann.tamper : nullptr;
  world.run_for(20s);
  const int tick = number(world.arcade().rooms().room_of(ann.id())->match()->tick());
  CHECK(tick <= 1200);
  CHECK(tick >= 1200 - protocol::lag_bound_ticks - 2 * protocol::update_ticks);
  CHECK(bob.match().stalled() == 0s);
}

TEST_CASE_METHOD(TwoPlayers, "a flood of inputs is cut down to sixty a second") {
  open_room({.game = "tally", .settings = {{"goal", 1000}}});
  start_in_room();
  send_raw(ann, {ann.match().predicted().tick() + 6, ann.seat(), {tally::add, {1}}}, 65);
  world.settle();
  CHECK(ann.last_error() == "a message may hold 64 inputs");
  for (int burst = 0; burst < 7; ++burst) {
    send_raw(ann, {ann.match().predicted().tick() + 6, ann.seat(), {tally::add, {1}}}, 64);
  }
  world.run_for(2s);
  CHECK(ann.last_error() == "inputs are coming too fast");
  bob.match().resign();
  finish();
  CHECK(world.replay_of(ann.match().info().id).inputs.size() <= protocol::input_burst + 60);
}

TEST_CASE_METHOD(TwoPlayers, "another player's login cannot be replayed") {
  SimulatedClient& honest = world.dial({protocol::Identity::generate(), "Cat"});
  Request recorded;
  honest.tamper = [&](Request& request) { recorded = request.has_hello() ? request : recorded; };
  world.settle();
  SimulatedClient& thief = world.dial({protocol::Identity::generate(), "Thief"});
  thief.tamper = [&](Request& request) { request = request.has_hello() ? recorded : request; };
  world.settle();
  CHECK(thief.session.failure().code == v1::Error::CODE_LOGIN_REFUSED);
  CHECK(honest.session.status() == session::Status::online);
}

TEST_CASE_METHOD(TwoPlayers, "a flood of messages is slowed, and then cut off") {
  for (int request = 0; request <= protocol::request_burst; ++request) {
    ann.ask([](Request& message) { message.mutable_list_rooms(); });
  }
  world.settle();
  CHECK(ann.count(Body::kRoomList) == protocol::request_burst);
  CHECK(ann.last(Body::kError).error().code() == v1::Error::CODE_TOO_FAST);
  for (int ping = 0; ping <= protocol::message_burst; ++ping) {
    ann.ask([](Request& message) { message.mutable_ping(); });
  }
  world.run_until([&] { return ann.session.status() != session::Status::online; }, 1s);
  CHECK(ann.session.failure().message.text() == "messages are coming too fast");
}

TEST_CASE("a password keeps out those without it, and a changed key is sent nothing") {
  Simulation world(tally::catalogue());
  world.context().options.password = "open sesame";
  const auto& without = world.dial({protocol::Identity::generate(), "Ann"});
  const auto& with =
      world.dial({protocol::Identity::generate(), "Bob", "fingerprint", "open sesame"});
  auto& wary = world.dial({protocol::Identity::generate(), "Cat", "another", "open sesame"});
  int sent = 0;
  wary.tamper = [&](Request&) { ++sent; };
  world.settle();
  CHECK(without.session.failure().code == v1::Error::CODE_PASSWORD);
  CHECK(with.session.status() == session::Status::online);
  CHECK(wary.session.failure().kind == session::Failure::Kind::certificate_changed);
  CHECK(sent == 0);
}

}  // namespace
}  // namespace orbcade::testing
