// duel GAME FILE: plays a level 1 bot against a level 3 bot, and saves the replay.
#include <fstream>
#include <iostream>

#include <orbcade/rules.hpp>

int main(int argc, char** argv) try {
  using namespace orbcade::rules;
  if (argc != 3) {
    std::cerr << "usage: duel GAME FILE.orbreplay\n";
    return 2;
  }
  Setup setup;
  setup.game = argv[1];
  setup.seats = 2;
  setup.seed = 1;
  Match match(setup);
  Bot weak(match, 0, 1);
  Bot strong(match, 1, 3);

  while (!match.result()) {
    // Both decide first, so that neither sees the other's move.
    const std::vector<Input> moves[] = {weak.decide(match), strong.decide(match)};
    for (int seat = 0; seat < 2; ++seat) {
      for (const Input& input : moves[seat]) {
        match.apply(seat, input);
      }
    }
    match.step();
  }

  const std::optional<int> winner = match.result()->winner;
  std::cout << (winner ? "seat " + std::to_string(*winner) + " wins" : "a draw") << " at tick "
            << match.tick() << "\n";
  if (!(std::ofstream(argv[2], std::ios::binary) << match.replay() << std::flush)) {
    std::cerr << "duel: cannot write " << argv[2] << "\n";
    return 2;
  }
  return 0;
} catch (const orbcade::rules::Error& error) {
  std::cerr << "duel: " << error.what() << "\n";
  return 2;
}
