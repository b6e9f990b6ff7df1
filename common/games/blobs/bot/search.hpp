// Beam search for long chains, over the pairs in view and several guesses at the rest.
#pragma once

#include <span>
#include <vector>

#include "common/core/fixed_list.hpp"
#include "common/games/blobs/bot/evaluate.hpp"

namespace orbcade::blobs {

// A search looks at no more than 22 x guesses x depth x width boards.
struct Budget {
  int guesses = 1;
  int depth = 1;
  int width = 1;
};

// What a first move leads to.
struct Prospect {
  Placement placement;
  bool survives = false;
  int value = 0;    // of the board just after it
  int promise = 0;  // the best chain found beyond it, summed over the guesses

  bool beats(const Prospect& other) const;
};

struct SearchTask {
  Field field;
  std::span<const Pair> pairs;  // in view, the one in hand first
  std::span<const Placement> first_moves;
  int colours = 4;
  Budget budget;
  Weights weights;
  std::uint64_t seed = 0;
};

// One prospect for each first move, in their order.
std::vector<Prospect> search(const SearchTask& task);

struct Move {
  Pair pair;
  Placement placement;
};

inline constexpr std::size_t max_plan_moves = 12;

struct Plan {
  FixedList<Move, max_plan_moves> moves;
  Chain chain;  // that the last of them fires
};

// The top level's search, with every pair known: the way to the longest chain that it finds or,
// if it finds none, to the most promising board.
Plan plan_chain(const Field& field, std::span<const Pair> pairs);

}  // namespace orbcade::blobs
