#include "common/games/blobs/match.hpp"
#include "tests/server/scenario.hpp"

namespace orbcade::testing {
namespace {

// How often one seat attacked while the other's attack was still in the air.
int crossed_attacks(const replay::Replay& played) {
  std::array<Tick, 2> last_attack{Tick{-1000}, Tick{-1000}};
  int crossed = 0;
  for (replay::Playback playback(catalogue(), played); !playback.at_end();) {
    playback.step();
    for (const Mark& mark : playback.world().marks()) {
      if (mark.kind == "attack") {
        last_attack.at(index(mark.seat)) = playback.tick();
        const int gap = playback.tick() - last_attack.at(1 - index(mark.seat));
        crossed += gap < played.header.setup.delay ? 1 : 0;
      }
    }
  }
  return crossed;
}

void use_a_poor_network(Simulation& world) {
  world.one_way = 75ms;
  world.jitter = 30ms;
}

TEST_CASE("at 150 ms with 30 ms of jitter, twenty matches need no correction") {
  const std::string game = GENERATE("blobs", "bubbles");
  Simulation world(catalogue());
  use_a_poor_network(world);
  std::vector<SimulatedClient*> clients;
  for (int player = 0; player < 40; ++player) {
    clients.push_back(&world.join("Player " + std::to_string(player)));
    clients.back()->let_bot_play(2, player);
    clients.back()->session.quick_match(game);
  }
  world.run_until([&] {
    return std::all_of(clients.begin(), clients.end(),
                       [](auto* one) { return !one->played.empty(); });
  });

  int crossed = 0;
  for (const SimulatedClient* client : clients) {
    CHECK(client->match().corrections() == 0);
    CHECK(client->match().stalled() == 0s);
    CHECK(client->count(Body::kError) == 0);
    CHECK(client->played[0].result.outcome.reason == Reason::played);
    crossed +=
        client->seat() == Seat{0} ? crossed_attacks(world.replay_of(client->match().info().id)) : 0;
  }
  UNSCOPED_INFO(game << ": " << crossed << " attacks crossed");
  CHECK(crossed >= 10);
}

TEST_CASE_METHOD(RealGames, "a planted divergence is counted, and play goes on") {
  use_a_poor_network(world);
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, GENERATE("blobs", "bubbles"));
  world.run_for(10s);
  REQUIRE(ann.match().corrections() == 0);
  ann.tamper = [planted = false](Request& request) mutable {
    for (int position = 0; position < request.inputs().inputs_size() && !planted; ++position) {
      v1::Input& input = *request.mutable_inputs()->mutable_inputs(position);
      const bool gesture = input.tick() == request.inputs().confirmed();
      if (!gesture && request.inputs().confirmed() > 0) {
        input.set_tick(input.tick() + 10);
        planted = true;
      }
    }
  };
  world.run_for(10s);
  CHECK(ann.match().corrections() >= 1);
  CHECK(bob.match().corrections() == 0);
  const link::Correction correction = ann.match().last_correction().value();
  CHECK(correction.predicted->tick() == correction.corrected->tick());

  const int so_far = ann.match().corrections();
  finish();
  CHECK(ann.match().corrections() == so_far);
}

TEST_CASE_METHOD(RealGames, "a key press changes the player's own board before the next frame") {
  use_a_poor_network(world);
  world.pair(ann, bob, "blobs");
  world.run_for(1s);
  const Seat seat = ann.seat();
  const auto column = [&] {
    return state_of<blobs::State>(ann.match().predicted()).boards[index(seat)].piece.column;
  };
  const int before = column();
  REQUIRE_FALSE(ann.match().send(seat, {blobs::kind::press, {static_cast<int>(blobs::Key::left)}}));
  CHECK(column() == before - 1);
}

TEST_CASE_METHOD(RealGames,
                 "the opponent's board advances smoothly, and exactly as it was played") {
  use_a_poor_network(world);
  ann.let_bot_play(2);
  bob.let_bot_play(2, 2);
  world.pair(ann, bob, "blobs");
  world.run_for(3s);
  std::map<Tick, std::uint64_t> seen;
  Tick previous = ann.match().confirmed().tick();
  int longest_jump = 0;
  for (int frame = 0; frame < 1200; ++frame) {
    world.run_for(16ms);
    const World& shown = ann.match().confirmed();
    longest_jump = std::max(longest_jump, shown.tick() - std::exchange(previous, shown.tick()));
    seen[shown.tick()] = shown.seat_hash(bob.seat());
  }
  CHECK(longest_jump <= 2);
  CHECK(seen.size() > 1050);

  ann.match().resign();
  finish();
  const replay::Replay played = world.replay_of(ann.match().info().id);
  replay::Playback playback(games, played);
  int wrong = 0;
  for (const auto& [tick, hash] : seen) {
    playback.run_to(tick);
    wrong += playback.world().seat_hash(bob.seat()) == hash ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE_METHOD(RealGames, "pool and ripple are predicted without correction on a poor network") {
  world.one_way = 75ms;
  world.jitter = 15ms;
  world.run_for(10s);
  ann.let_bot_play(1);
  bob.let_bot_play(1, 2);
  world.pair(ann, bob, GENERATE("pool", "ripple"));
  CHECK(finish().outcome.reason == Reason::played);
  CHECK(ann.match().corrections() + bob.match().corrections() == 0);
}

}  // namespace
}  // namespace orbcade::testing
