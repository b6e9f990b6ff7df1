#include "common/games/blobs/bot/tactics.hpp"

#include "common/core/random.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/chains/resolve.hpp"
#include "common/games/blobs/rules/garbage.hpp"

namespace orbcade::blobs {
namespace {

// In cells of garbage.
constexpr int bearable_threat = 3;
constexpr int least_harassment = 9;
constexpr int buried_under = 12;
constexpr int max_jab_links = 3;

// A first move, played out.
struct Shot {
  Placement placement;
  Field after;
  Chain chain;
  int attack = 0;
};

using Shots = FixedList<Shot, max_placements>;

// One for each different board, by its shortest route. Moves that lose are left out.
Shots shots_in(const Situation& situation) {
  Shots shots;
  FixedList<Field, max_placements> seen;
  for (const Route& route : situation.routes) {
    Shot shot{route.placement, situation.own.field};
    place(shot.after, situation.own.pairs.front(), route.placement);
    if (std::find(seen.begin(), seen.end(), shot.after) != seen.end()) {
      continue;
    }
    seen.push_back(shot.after);
    shot.chain = resolve(shot.after);
    shot.attack = situation.own.attack_of(shot.chain);
    if (!is_topped_out(shot.after)) {
      shots.push_back(shot);
    }
  }
  return shots;
}

// The strongest chain that one or two more blobs of a colour would fire.
Chain chain_in_waiting(const Field& field) {
  Chain best;
  for_each_trigger(field, Joins(field), Reach(heights_of(field)), [&best](int, int, Field& primed) {
    const Chain chain = resolve(primed);
    best = chain.score > best.score ? chain : best;
  });
  return best;
}

int room_for_garbage(const Field& field) {
  return columns * (visible_rows - field.height(spawn_column));
}

// A short chain of at least `wanted` garbage that leaves the main one standing.
const Shot* find_jab(const Shots& shots, const Side& own, int wanted) {
  const int main_links = chain_in_waiting(own.field).links;
  const Shot* best = nullptr;
  for (const Shot& shot : shots) {
    if (shot.chain.links > 0 && shot.chain.links <= max_jab_links && shot.attack >= wanted &&
        (best == nullptr || shot.attack > best->attack) &&
        chain_in_waiting(shot.after).links >= main_links - 1) {
      best = &shot;
    }
  }
  return best;
}

class Tactician {
 public:
  Tactician(const Situation& situation, const Skill& skill, const Shots& shots, std::uint64_t seed)
      : situation_(situation),
        skill_(skill),
        shots_(shots),
        strongest_(*std::ranges::max_element(shots, {}, [](auto& s) { return s.chain.score; })),
        seed_(seed) {}

  Placement choose() const {
    if (skill_.counters && situation_.threat > bearable_threat) {
      return counter();
    }
    if (strongest_.chain.links >= links_worth_firing()) {
      return strongest_.placement;
    }
    if (skill_.presses && situation_.rival) {
      if (const Shot* shot = press(*situation_.rival)) {
        return shot->placement;
      }
    }
    return build(situation_.pairs_left.value_or(skill_.budget.depth));
  }

 private:
  // Less will do on a board that is buried or, with garbage about, nearly full.
  int links_worth_firing() const {
    const Field& field = situation_.own.field;
    if (!situation_.rival) {
      return skill_.fire_links;
    }
    const int buried = field.occupied().without(field.coloured()).count() / buried_under;
    const int crowding = std::max(field.occupied().count() - skill_.crowded_cells, 0) / 2;
    return std::max(skill_.fire_links - 2 * buried - crowding, std::min(skill_.fire_links, 2));
  }

  Placement counter() const {
    const int threat = situation_.threat;
    // Garbage falls after the first pair to land once it has arrived, so that pair counts too.
    const int pairs_left = 1 + situation_.ticks_to_threat / ticks_per_pair(skill_);
    if (const Shot* jab = find_jab(shots_, situation_.own, threat - bearable_threat)) {
      return jab->placement;
    }
    const bool slight = threat <= columns && room_for_garbage(situation_.own.field) > 4 * columns;
    if (slight && strongest_.chain.links < links_worth_firing() - 2) {
      return build(skill_.budget.depth);
    }
    const bool wins = strongest_.attack >= threat + 3 * max_garbage_per_fall;
    if (wins || (strongest_.attack >= threat && pairs_left <= 3)) {
      return strongest_.placement;
    }
    return build(pairs_left > 2 ? pairs_left - 1 : pairs_left);
  }

  const Shot* press(const Side& rival) const {
    if (situation_.threat < -max_garbage_per_fall) {
      return nullptr;
    }
    // While a long chain runs, the rival has time to add a link or two.
    Chain reply = chain_in_waiting(rival.field);
    reply.score += reply.score * strongest_.chain.links / 6;
    if (strongest_.attack >= rival.attack_of(reply) + room_for_garbage(rival.field)) {
      return &strongest_;
    }
    return find_jab(shots_, situation_.own, least_harassment);
  }

  // Heads for the best chain within `pairs` pairs. Garbage counts against a board, so this digs
  // too.
  Placement build(int pairs) const {
    FixedList<Placement, max_placements> moves;
    for (const Shot& shot : shots_) {
      moves.push_back(shot.placement);
    }
    SearchTask task{.field = situation_.own.field,
                    .pairs = situation_.own.pairs,
                    .first_moves = moves,
                    .colours = situation_.colours,
                    .budget = skill_.budget,
                    .weights = skill_.weights,
                    .seed = seed_};
    task.budget.depth = std::clamp(pairs, 1, task.budget.depth);
    const std::vector<Prospect> prospects = search(task);
    const auto better = [](const Prospect& one, const Prospect& other) { return one.beats(other); };
    return std::ranges::min_element(prospects, better)->placement;
  }

  const Situation& situation_;
  const Skill& skill_;
  const Shots& shots_;
  const Shot& strongest_;
  std::uint64_t seed_;
};

}  // namespace

Placement choose_placement(const Situation& situation, const Skill& skill, std::uint64_t seed) {
  const Shots shots = shots_in(situation);
  if (skill.at_random || shots.empty() || Random(~seed).below(100) < skill.blunders) {
    const int count = static_cast<int>(situation.routes.size());
    return situation.routes[Random(seed).below(count)].placement;
  }
  return Tactician(situation, skill, shots, seed).choose();
}

}  // namespace orbcade::blobs
