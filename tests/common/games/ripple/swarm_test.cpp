#include <algorithm>

#include "common/core/fields.hpp"
#include "tests/common/games/ripple/all_pairs.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::ripple {
namespace {

Sandbox clicked_sandbox(const Sliders& sliders, Point place) {
  Sandbox sandbox{.tick = Tick{40}, .scatter = {.seed = 9, .sliders = sliders}};
  apply(sandbox, Seat{0}, click_at(place));
  return sandbox;
}

std::uint64_t signature(const Swarm& swarm) {
  Hasher hasher;
  for (const Swarm::Hit& hit : swarm.hits()) {
    hasher.add(hash_of(hit.centre, hit.born, hit.depth, hit.id));
  }
  for (const Swarm::Drifter& dot : swarm.drifting()) {
    hasher.add(dot.id);
  }
  return hasher.result();
}

std::uint64_t signature_afresh(const Sandbox& sandbox) {
  Swarm swarm;
  swarm.follow(sandbox);
  return signature(swarm);
}

TEST_CASE("the grid finds exactly the hits of testing all pairs") {
  const Sliders sliders = GENERATE(Sliders{100, 300, 500}, Sliders{700, 100, 100},
                                   Sliders{900, 30, 500}, Sliders{500, 170, 0});
  Sandbox sandbox = clicked_sandbox(sliders, {0, 0});
  apply(sandbox, Seat{0}, click_at({field_width - 1, field_height - 1}));
  Swarm swarm;
  swarm.follow(sandbox);
  for (int tick = 0; tick < 260; ++tick) {
    if (tick == 30) {
      apply(sandbox, Seat{0}, click_at({field_width / 2, field_height / 3}));
    }
    const std::vector<Swarm::Hit> expected = next_hits_by_all_pairs(swarm, sandbox);
    const std::size_t before = swarm.hits().size();
    step(sandbox);
    const std::size_t allocations = testing::allocations_on_this_thread();
    swarm.follow(sandbox);
    const bool allocated = testing::allocations_on_this_thread() != allocations;
    if (allocated || !std::ranges::equal(swarm.hits().subspan(before), expected)) {
      FAIL("tick " << tick << (allocated ? " allocated" : " differs"));
    }
  }
  CHECK(swarm.hits().size() > 50);
  CHECK(static_cast<int>(swarm.hits().size() + swarm.drifting().size()) == sliders.dots);
}

TEST_CASE("a swarm that seeks about equals one that played straight through") {
  Random random(4);
  Sandbox sandbox = clicked_sandbox({2000, 35, 200}, {500'000, 200'000});
  std::vector<Sandbox> history;
  for (int tick = 0; tick < 1500; ++tick) {
    if (tick % 170 == 0) {
      const int x = random.below(field_width);
      apply(sandbox, Seat{0}, click_at({x, random.below(field_height)}));
    } else if (tick == 900) {
      apply(sandbox, Seat{0}, tune_to({2500, 60, 50}));
    } else if (tick == 1300) {
      apply(sandbox, Seat{0}, {scatter_input});
    }
    step(sandbox);
    history.push_back(sandbox);
  }
  Swarm swarm;
  for (int seek = 0; seek < 40; ++seek) {
    const Sandbox& wanted = history[random.below(static_cast<int>(history.size()))];
    while (!swarm.follow(wanted, 50)) {
    }
    REQUIRE(swarm.tick() == wanted.tick);
    REQUIRE(signature(swarm) == signature_afresh(wanted));
  }
}

TEST_CASE("a click that the server moves to a later tick is played again from there") {
  Sandbox sandbox = clicked_sandbox({2000, 100, 100}, {500'000, 200'000});
  sandbox.tick = Tick{100};
  Swarm swarm;
  swarm.follow(sandbox);
  const std::uint64_t predicted = signature(swarm);
  sandbox.clicks[0].born = Tick{55};
  swarm.follow(sandbox);
  CHECK(signature(swarm) != predicted);
  CHECK(signature(swarm) == signature_afresh(sandbox));
}

// The conformance test's random inputs soon include `finish`, so they never get this far.
TEST_CASE("a sandbox takes 32 clicks a scatter, survives its codec, and ends when it is finished") {
  Sandbox sandbox = clicked_sandbox({}, {});
  while (!apply(sandbox, Seat{0}, click_at({number(sandbox.tick), 5}))) {
    step(sandbox);
  }
  CHECK(sandbox.ripples == 32);
  std::string view;
  encode(sandbox, view);
  Sandbox decoded;
  decode(view, decoded);
  CHECK(hash_of(decoded) == hash_of(sandbox));
  CHECK_FALSE(broken(decoded));

  apply(sandbox, Seat{0}, {scatter_input});
  CHECK_FALSE(apply(sandbox, Seat{0}, click_at({})));
  apply(sandbox, Seat{0}, {finish_input});
  step(sandbox);
  CHECK(outcome(sandbox) == Outcome{});
}

TEST_CASE("moving a slider makes no dot jump") {
  Sandbox sandbox = clicked_sandbox({}, {});
  const Travel before = travel(sandbox.scatter, sandbox.tick);
  apply(sandbox, Seat{0}, tune_to({1000, 50, 400}));
  CHECK(travel(sandbox.scatter, sandbox.tick) == before);
  CHECK(sandbox.clicks.empty());
}

// A replay's hashes cover only the recipe, so this is what keeps old sandbox replays looking alike.
TEST_CASE("200,000 dots react the same in every release, from a view of a few bytes") {
  Sandbox sandbox = clicked_sandbox({200'000, 100, 100}, {500'000, 200'000});
  sandbox.tick = Tick{240};
  std::string view;
  encode(sandbox, view);
  CHECK(view.size() < 64);
  CHECK(signature_afresh(sandbox) == 0xed6cf19aa347dc31);
}

}  // namespace
}  // namespace orbcade::ripple
