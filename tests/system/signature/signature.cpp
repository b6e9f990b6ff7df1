// Prints a hash of every tick of seeded bot matches in each mode. scripts/matrix.sh builds it with
// other compilers and for other processors, all of which must print the same. With --codecs, each
// second's view goes into the hash too, as bytes and as the state that they decode to.
#include <cinttypes>
#include <cstdio>
#include <vector>

#include "common/games/catalogue/catalogue.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/pool/stress.hpp"

int main(int count, char** words) {
  using namespace orbcade;
  const bool with_codecs = count > 1 && std::string_view(words[1]) == "--codecs";
  constexpr int two_minutes = 2 * 60 * ticks_per_second;
  for (const Game* game : catalogue()) {
    for (const Mode& mode : game->modes) {
      Setup setup{.game = std::string(game->name),
                  .mode = std::string(mode.name),
                  .seats = mode.max_seats,
                  .max_ticks = two_minutes};
      complete_setup(catalogue(), setup);
      Hasher signature;
      for (const int level : {1, 3}) {
        Selfplay match(mode, setup, expand_seed(level), std::vector(setup.seats, level));
        while (!match.world().outcome()) {
          match.play_tick();
          const World& world = match.world();
          signature.add(world.hash());
          if (with_codecs && number(world.tick()) % ticks_per_second == 0) {
            std::string view;
            world.encode(view);
            signature.add(hash_of(view, mode.decode(mode, setup, world.standing(), view)->hash()));
          }
        }
      }
      std::printf("%016" PRIx64 " %s %s\n", signature.result(), setup.game.c_str(),
                  setup.mode.c_str());
    }
  }
  for (int version = 1; version <= pool::newest_rules; ++version) {
    std::printf("%016" PRIx64 " pool's awkward shots, version %d\n",
                pool::stress::signature(version), version);
  }
}
