#include <numeric>

#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/match.hpp"

namespace orbcade::blobs {
namespace {

constexpr std::uint32_t pair_purpose = 1;
constexpr std::uint32_t scatter_purpose = 2;

constexpr int bag_cells_per_colour = 64;
constexpr int opening_pairs = 2;
constexpr int opening_colours = 3;
// After the opening, one pair in this many has a ghost for its partner, and one a brick.
constexpr int special_pair_odds = 10;

// Drawing by what is left in the bag is the same as dealing from a shuffled bag.
Cell draw_from_bag(Supply& supply, int colours, SecretStream& stream) {
  const auto left_in_bag = [&] {
    return std::accumulate(supply.bag.begin(), supply.bag.begin() + colours, 0);
  };
  if (left_in_bag() == 0) {
    supply.bag.fill(bag_cells_per_colour);
  }
  int pick = stream.below(left_in_bag());
  int colour = 0;
  while (pick >= supply.bag[colour]) {
    pick -= supply.bag[colour++];
  }
  --supply.bag[colour];
  return blob(colour);
}

// It depends on the round and the count alone, so every seat gets the same pairs.
Pair draw_pair(const State& state, Supply& supply, const Dealer& dealer) {
  const int position = supply.pairs_dealt++;
  SecretStream stream = dealer.stream(pair_purpose, static_cast<std::uint64_t>(state.round) << 32 |
                                                        static_cast<unsigned>(position));
  const bool opening = position < opening_pairs;
  const int colours = opening ? opening_colours : colours_in_play(state);
  if (state.options.style == Style::arcade) {
    // A colour that joins part-way through a bag would otherwise flood the board.
    supply.bag.fill(bag_cells_per_colour);
  }
  Pair pair;
  pair.pivot = draw_from_bag(supply, colours, stream);
  pair.partner = draw_from_bag(supply, colours, stream);
  const int special = opening ? -1 : stream.below(special_pair_odds);
  if (special == 0 && state.options.ghosts) {
    pair.partner = ghost(colour_of(pair.partner));
  } else if (special == 1 && state.options.bricks) {
    pair.partner = Cell::brick;
  }
  return pair;
}

}  // namespace

bool deal(State& state, const Dealer& dealer) {
  const std::size_t pairs_needed =
      state.exercise > 0
          ? 0
          : previews + (state.delay.ticks + quickest_turn_ticks - 1) / quickest_turn_ticks;
  const bool has_garbage = state.options.seats > 1 || state.options.style == Style::tutorial;
  bool revealed = false;
  for (std::uint64_t seat = 0; seat < state.boards.size(); ++seat) {
    Supply& supply = state.boards[seat].supply;
    while (supply.pairs.size() < pairs_needed) {
      supply.pairs.push_back(draw_pair(state, supply, dealer));
      revealed = true;
    }
    while (has_garbage && !supply.scatters.full()) {
      const std::uint64_t position = seat << 32 | static_cast<unsigned>(supply.scatters_dealt++);
      supply.scatters.push_back(
          static_cast<std::uint32_t>(dealer.stream(scatter_purpose, position).next()));
      revealed = true;
    }
  }
  return revealed;
}

}  // namespace orbcade::blobs
