#include "common/games/blobs/bot/search.hpp"

#include <tuple>
#include <utility>

#include "common/core/random.hpp"
#include "common/games/blobs/bot/routes.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/chains/cpu.hpp"

namespace orbcade::blobs {
namespace {

// A longer chain is an end in itself; the search does not build on what it leaves.
constexpr int max_links_on_the_way = 2;

struct Node {
  Field field;
  int cost = 0;  // of the splits and the waste on the way here
  int first_move = 0;
  // Five bits a move after a leading 1: the column, whether it lies flat, and whether the pair was
  // swapped.
  std::uint64_t moves = 1;
};

constexpr int bits_per_move = 5;
constexpr int plan_width = 160;

// A pair that was swapped is the same pair facing the other way.
Placement placement_from(std::uint64_t code) {
  const int column = static_cast<int>(code >> 2 & 7);
  const bool flat = (code & 2) != 0;
  if ((code & 1) == 0) {
    return {column, flat ? Facing::right : Facing::up};
  }
  return flat ? Placement{column + 1, Facing::left} : Placement{column, Facing::down};
}

using Promises = std::array<int, max_placements>;

class Beam {
 public:
  explicit Beam(const SearchTask& task)
      : weights_(task.weights),
        width_(task.budget.width),
        seen_(std::bit_ceil(4 * max_placements * width_)) {
    children_.reserve(max_placements * std::max(width_, max_placements));
    ranks_.reserve(children_.capacity());
  }

  // The first layer keeps every move, so that each gets a value.
  std::vector<Node> open(const SearchTask& task, std::vector<Prospect>& prospects,
                         Promises& promises) {
    begin_layer();
    for (const Placement placement : task.first_moves) {
      const Node root{task.field, 0, static_cast<int>(prospects.size())};
      const std::optional<int> value = grow(root, task.pairs[0], placement, promises, true);
      prospects.push_back({placement, value.has_value(), value.value_or(0)});
    }
    std::vector<Node> nodes;
    keep_best(nodes, max_placements);
    return nodes;
  }

  void advance(std::vector<Node>& nodes, Pair pair, Promises& promises) {
    begin_layer();
    run_on(best_code_path(), [&] {
      for (const Node& node : nodes) {
        grow_every_way(node, pair, promises);
      }
    });
    keep_best(nodes, width_);
  }

  // The longest chain that any move has fired, and the moves to it.
  const Chain& best_chain() const { return best_chain_; }
  std::uint64_t best_moves() const { return best_moves_; }

 private:
  void begin_layer() {
    children_.clear();
    ranks_.clear();
    std::fill(seen_.begin(), seen_.end(), 0);
  }

  // Lossy, which costs only a board looked at twice.
  [[gnu::always_inline]] bool seen_before(const Field& field) {
    std::uint64_t hash = 0;
    for (int plane = 0; plane < 3; ++plane) {
      hash = scramble(hash + field.planes[plane].word(0)) + field.planes[plane].word(1);
    }
    hash = scramble(hash);
    return std::exchange(seen_[hash & (seen_.size() - 1)], hash) == hash;
  }

  [[gnu::always_inline]] void grow_every_way(const Node& node, Pair pair, Promises& promises) {
    const Reach reach(heights_of(node.field));
    const int orders = pair.pivot == pair.partner ? 1 : 2;
    for (int order = 0; order < orders; ++order) {
      for (int move = 2 * reach.first; move <= 2 * reach.last; ++move) {
        Node child = node;
        child.moves = node.moves << bits_per_move | static_cast<unsigned>(2 * move + order);
        grow(child, pair, {move / 2, move % 2 == 0 ? Facing::up : Facing::right}, promises, false);
      }
      std::swap(pair.pivot, pair.partner);
    }
  }

  // Returns the child's value, or nothing for one that loses or was seen before.
  [[gnu::always_inline]] std::optional<int> grow(Node child, Pair pair, Placement placement,
                                                 Promises& promises, bool is_first) {
    const int other_column = placement.column + across(placement.facing);
    if (child.field.height(placement.column) != child.field.height(other_column)) {
      child.cost += weights_.split;
    }
    place(child.field, pair, placement);
    if (!is_first && seen_before(child.field)) {
      return std::nullopt;
    }
    Chain chain;
    if (Joins(child.field).cores().any()) {
      const int before = child.field.coloured().count();
      chain = run_chain<Scoring::count>(child.field);
      child.cost += (before - child.field.coloured().count()) * weights_.wasted_blob;
    }
    if (is_topped_out(child.field)) {
      return std::nullopt;
    }
    // Links come first, and points settle ties.
    promises[child.first_move] =
        std::max(promises[child.first_move], chain.links * 1000 + chain.score / 200);
    if (std::tie(chain.links, chain.score) > std::tie(best_chain_.links, best_chain_.score)) {
      best_chain_ = chain;
      best_moves_ = child.moves;
    }
    if (chain.links > max_links_on_the_way) {
      return child.cost;
    }
    const int value = child.cost + evaluate(child.field, Joins(child.field), weights_);
    // No two ranks are equal, so any sort gives one order.
    ranks_.push_back(-std::int64_t{value} * rank_scale + std::ssize(children_));
    children_.push_back(child);
    return value;
  }

  void keep_best(std::vector<Node>& nodes, std::size_t count) {
    const auto last = ranks_.begin() + static_cast<std::ptrdiff_t>(std::min(count, ranks_.size()));
    std::nth_element(ranks_.begin(), last, ranks_.end());
    std::sort(ranks_.begin(), last);
    nodes.clear();
    for (auto rank = ranks_.begin(); rank != last; ++rank) {
      nodes.push_back(children_[*rank & (rank_scale - 1)]);
    }
  }

  static constexpr std::int64_t rank_scale = 1 << 20;

  Weights weights_;
  std::size_t width_;
  std::vector<std::uint64_t> seen_;
  std::vector<Node> children_;
  std::vector<std::int64_t> ranks_;
  Chain best_chain_;
  std::uint64_t best_moves_ = 1;
};

// Made-up pairs that go round the colours, so that no guess is kinder than real pairs are. Each
// guess starts with another two colours.
std::vector<std::vector<Pair>> make_guesses(int colours, int length, Random& random) {
  std::vector<std::vector<Pair>> guesses;
  for (int first = 0; first < colours; ++first) {
    for (int second = 0; second < first; ++second) {
      std::vector<Cell> cycle{blob(first), blob(second)};
      for (int other = 0; other < colours; ++other) {
        if (other != first && other != second) {
          cycle.push_back(blob(other));
        }
      }
      std::vector<Pair>& pairs = guesses.emplace_back();
      for (int pair = 0; pair < length; ++pair) {
        pairs.push_back({cycle[2 * pair % colours], cycle[(2 * pair + 1) % colours]});
      }
    }
  }
  random.shuffle(guesses);
  return guesses;
}

}  // namespace

bool Prospect::beats(const Prospect& other) const {
  return std::tie(survives, promise, value) > std::tie(other.survives, other.promise, other.value);
}

std::vector<Prospect> search(const SearchTask& task) {
  Beam beam(task);
  std::vector<Prospect> prospects;
  Promises certain{};
  std::vector<Node> shared = beam.open(task, prospects, certain);
  const int known = std::min(static_cast<int>(task.pairs.size()), task.budget.depth);
  for (int depth = 1; depth < known; ++depth) {
    beam.advance(shared, task.pairs[depth], certain);
  }

  Random random(task.seed);
  auto guesses = make_guesses(task.colours, task.budget.depth - known, random);
  guesses.resize(std::min<std::size_t>(guesses.size(), task.budget.guesses));
  for (const std::vector<Pair>& guess : guesses) {
    Promises promises = certain;
    std::vector<Node> nodes = shared;
    for (const Pair pair : guess) {
      beam.advance(nodes, pair, promises);
    }
    for (std::size_t move = 0; move < prospects.size(); ++move) {
      prospects[move].promise += promises[move];
    }
  }
  return prospects;
}

Plan plan_chain(const Field& field, std::span<const Pair> pairs) {
  Beam beam({.budget = {.width = plan_width}, .weights = {.split = 0}});
  std::vector<Node> nodes{{field}};
  Promises promises{};
  std::uint64_t most_promising = 1;
  for (const Pair pair : pairs.first(std::min(pairs.size(), max_plan_moves))) {
    beam.advance(nodes, pair, promises);
    most_promising = nodes.empty() ? most_promising : nodes.front().moves;
  }
  const std::uint64_t moves = beam.best_chain().links > 0 ? beam.best_moves() : most_promising;
  Plan plan{.chain = beam.best_chain()};
  for (int shift = static_cast<int>(std::bit_width(moves)) - 1; shift > 0;) {
    shift -= bits_per_move;
    plan.moves.push_back({pairs[plan.moves.size()], placement_from(moves >> shift)});
  }
  return plan;
}

}  // namespace orbcade::blobs
