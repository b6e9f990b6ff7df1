// The limits on how long a server waits, and on how much may wait in it.
#include "tests/system/limits/limited.hpp"

namespace orbcade::testing {
namespace {

struct LimitedNodes : Limited {
  LimitedNodes() : Limited(tally::catalogue(), {Layout::Disk::fake, 2, server::Lease::fenced}) {}

  // Its owner is gone, and no node knows its rules.
  void ask_for_room_with_no_owner() {
    world.store().database().run(
        "INSERT INTO rooms (code, node, body, game, rules) VALUES ('LIMBO', 99, '', 'tally', 99)");
    ann.session.join_room("LIMBO");
  }
};

// When the match's clock was at 0, from the last snapshot that a frozen client was sent.
Instant clock_start(const SimulatedClient& client) {
  Instant start;
  for (const Line::Packet& packet : client.line->to_client) {
    if (Body message; message.ParseFromString(std::get<session::Arrived>(packet.event).payload) &&
                      message.has_snapshot()) {
      start = packet.due + 1ms * message.snapshot().hold_milliseconds() -
              from_seconds(message.snapshot().clock() / 16.0 / ticks_per_second);
    }
  }
  return start;
}

// Nobody confirms a tick, and Ann's one input comes so many ticks late.
bool keeps_its_tick(const Setup& setup, bool between_people, int late) {
  // The last before an update, so that rounding to whole updates adds nothing.
  constexpr Tick stamped{59};
  Limited test;
  Simulation& world = test.world;
  world.one_way = 0s;
  world.step_time = 1ms;
  test.ann.frozen = test.bob.frozen = true;
  test.open_room(setup, [&](v1::CreateRoom& room) {
    room.set_own_seats(between_people ? 1 : 2);
    room.set_ready(true);
  });
  if (between_people) {
    test.bob.session.join_room("CLUB");
    test.bob.session.set_ready(true);
    world.settle();
  }
  const std::string match = world.arcade().rooms().find("CLUB")->state().match();
  world.run_for(clock_start(test.ann) - world.now() +
                from_seconds((number(stamped) + late + 0.5) / ticks_per_second));
  test.ann.ask([&](Request& request) {
    to_message({stamped, Seat{0}, {tally::add, {1}}}, *request.mutable_inputs()->add_inputs());
  });
  world.settle();
  test.ann.session.leave_room();
  world.settle();
  const TimedInput played = world.replay_of(match).inputs.at(0);
  REQUIRE(played.input.kind == tally::add);
  return played.tick == stamped;
}

TEST_CASE("a late input keeps its tick for only so long") {
  const auto check = [](int limit, const Setup& setup, bool between_people) {
    check_edge(limit, "moved", [&](int late) {
      return keeps_its_tick(setup, between_people, late) ? "" : "moved";
    });
  };
  check(40, {.game = "tally", .seats = 2, .delay = 50}, false);
  check(40, {.game = "tally", .seats = 2, .delay = 60}, true);
  check(30, {.game = "tally", .seats = 2, .delay = 50}, true);
  check(24, {.game = "tally", .mode = "turns", .seats = 2}, true);
}

TEST_CASE_METHOD(Limited, "a seat is kept for sixty seconds") {
  const Duration away = GENERATE(59'000ms, 60'100ms);
  open_room({.game = "tally"});
  start_in_room();
  world.cut(ann);
  world.run_for(20ms);
  ann.frozen = true;
  world.run_for(away);
  CHECK(bob.has_result() == (away > 60s));
}

TEST_CASE_METHOD(Limited, "a match pauses for a player twice, and for sixty seconds in all") {
  const auto [away, expected] =
      GENERATE(table<Duration, std::array<double, 3>>({{2s, {2, 2, 0}}, {40s, {40, 20, 0}}}));
  world.pair(ann, bob, "tally");
  for (const double seconds : expected) {
    ann.unplugged = true;
    world.cut(ann);
    Duration paused{};
    for (const Instant back = world.now() + away; world.now() < back;) {
      world.run_for(100ms);
      paused += bob.match().paused() ? 100ms : 0ms;
    }
    // She dials again within 0.4 s, and that counts too.
    CHECK(to_seconds(paused) == Approx(seconds).margin(0.6));
    CHECK(bob.match().absence(ann.seat()));
    ann.unplugged = false;
    world.run_until([&] { return ann.is_playing(); }, 5s);
  }
}

TEST_CASE("a daily challenge ends after five minutes") {
  Limited test(catalogue());
  test.world.step_time = 50ms;
  test.ann.ask([](Request& request) {
    request.mutable_get_daily()->set_game("pool");
    request.mutable_get_daily()->set_mode("practice");
    request.mutable_get_daily()->set_play(true);
  });
  test.world.run_until([&] { return test.ann.has_result(); }, 6min);
  CHECK(test.ann.match().result()->outcome.reason == Reason::limit);
  CHECK(test.ann.match().result()->ticks == Tick{5 * 60 * 60});
}

TEST_CASE_METHOD(Limited, "a tie waits five minutes for another match, and one for its players") {
  world.step_time = 50ms;
  world.pair(ann, bob, "tally", "turns");
  SimulatedClient& cat = world.join("Cat");
  answer(cat, [](Request& request) {
    request.mutable_create_tournament()->set_name("Cup");
    request.mutable_create_tournament()->set_capacity(3);
    request.mutable_create_tournament()->mutable_setup()->set_game("tally");
  });
  const auto cup = [&cat] { return cat.last(Body::kTournament).tournament(); };
  for (SimulatedClient* entrant : {&ann, &bob}) {
    answer(*entrant, [&](Request& request) {
      request.mutable_tournament_action()->set_tournament(cup().id());
      request.mutable_tournament_action()->set_verb(v1::TournamentAction::VERB_ENTER);
    });
  }
  world.run_for(5min - 500ms);
  CHECK(cup().ties(1).room().empty());
  world.run_until([&] { return !cup().ties(1).room().empty(); }, 1s);
  world.run_for(60s - 500ms);
  CHECK_FALSE(cup().ties(1).has_winner());
  world.settle();
  CHECK(cup().ties(1).has_winner());
}

TEST_CASE_METHOD(Limited, "with too much work waiting for the store, only matches go on") {
  world.pair(ann, bob, "tally");
  world.store_stalled = true;
  world.one_way = 0s;
  server::StoreQueue& store = world.context().store;
  check_edge(10'000, "cannot keep up", [&](int position) {
    // A journal's first write takes its place in the queue, and the later ones wait for it.
    world.settle();
    while (static_cast<int>(store.backlog()) < position - 1) {
      store.ask([](server::Store&) {}, [](const auto&) {});
    }
    return answer(ann, [](Request& request) { request.mutable_list_tournaments(); });
  });
  const SimulatedClient& cat = world.dial({protocol::Identity::generate(), "Cat"});
  ann.match().send(ann.seat(), {tally::add, {1}});
  world.settle();
  CHECK(cat.session.failure().code == v1::Error::CODE_STORAGE);
  CHECK(score_in(bob.match().confirmed(), ann.seat()) > 0);
}

TEST_CASE("only so many messages are held for a player between nodes") {
  check_edge(256, "too fast", [](int count) {
    LimitedNodes test;
    test.ask_for_room_with_no_owner();
    while (--count > 0) {
      test.ann.ask([](Request& request) { request.mutable_inputs(); });
    }
    test.world.run_for(100ms);
    return test.ann.session.failure().message.text();
  });
}

TEST_CASE_METHOD(LimitedNodes, "messages are held for twenty seconds") {
  ask_for_room_with_no_owner();
  world.run_for(19'900ms);
  CHECK(ann.session.status() == session::Status::online);
  world.run_for(400ms);
  CHECK_THAT(ann.session.failure().message.text(), ContainsSubstring("cannot reach that room"));
}

TEST_CASE_METHOD(LimitedNodes, "a node that is cut off keeps its players for forty seconds") {
  world.nodes[0]->faults.away = true;
  world.run_until([&] { return world.context().cut_off; }, 5s);
  world.run_for(39'900ms);
  CHECK(world.upheavals == 0);
  world.run_for(500ms);
  CHECK(world.upheavals == 1);
}

TEST_CASE_METHOD(Limited, "a session holds only so many requests and unread messages") {
  const int extra = GENERATE(0, 1);
  SimulatedClient& cat = world.dial({protocol::Identity::generate(), "Cat"});
  for (int count = 0; count < 32 + extra; ++count) {
    cat.ask([](Request& request) { request.mutable_list_tournaments(); });
  }
  world.settle();
  CHECK(cat.count(Body::kTournamentList) == 32);

  cat.messages.clear();
  for (int number = 0; number < 1000 + extra; ++number) {
    Body line;
    line.mutable_chat()->set_text(std::to_string(number));
    world.context().send(cat.line->id, line);
  }
  world.settle();
  CHECK(cat.messages.size() == 1000);
  CHECK(cat.messages.at(0).chat().text() == std::to_string(extra));
}

}  // namespace
}  // namespace orbcade::testing
