#include "server/logic/tournaments/bracket.hpp"

#include <vector>

namespace orbcade::server::bracket {

void draw(v1::Tournament& tournament) {
  const auto entrants = static_cast<std::uint32_t>(tournament.entrants_size());
  // Doubling the field gives each seed the weakest of the newcomers that it has not passed.
  std::vector<std::uint32_t> order{0};
  while (order.size() < entrants) {
    std::vector<std::uint32_t> doubled;
    for (const std::uint32_t seed : order) {
      doubled.push_back(seed);
      doubled.push_back(static_cast<std::uint32_t>(2 * order.size()) - 1 - seed);
    }
    order = std::move(doubled);
  }
  std::uint32_t round = 0;
  for (std::size_t ties = order.size() / 2; ties > 0; ties /= 2, ++round) {
    for (std::size_t tie = 0; tie < ties; ++tie) {
      tournament.add_ties()->set_round(round);
    }
  }
  for (int tie = 0; tie < static_cast<int>(order.size()) / 2; ++tie) {
    const std::uint32_t better = order[2 * tie];
    const std::uint32_t worse = order[2 * tie + 1];
    tournament.mutable_ties(tie)->set_first(better);
    if (worse < entrants) {
      tournament.mutable_ties(tie)->set_second(worse);
    } else {
      decide(tournament, tie, better);
    }
  }
}

void decide(v1::Tournament& tournament, int tie, std::uint32_t winner) {
  if (tournament.ties(tie).has_winner()) {
    return;
  }
  tournament.mutable_ties(tie)->set_winner(winner);
  if (tie == tournament.ties_size() - 1) {
    tournament.set_champion(winner);
    return;
  }
  v1::Tie& next = *tournament.mutable_ties((tournament.ties_size() + 1) / 2 + tie / 2);
  tie % 2 == 0 ? next.set_first(winner) : next.set_second(winner);
}

bool is_playable(const v1::Tie& tie) {
  return tie.has_first() && tie.has_second() && !is_over(tie);
}

bool is_over(const v1::Tie& tie) {
  return tie.has_winner() || tie.drawn() || tie.forfeit();
}

}  // namespace orbcade::server::bracket
