#include "server/logic/tournaments/league.hpp"

#include <algorithm>
#include <bit>

#include "server/logic/tournaments/bracket.hpp"
#include "server/logic/tournaments/standings.hpp"
#include "server/logic/tournaments/swiss.hpp"

namespace orbcade::server::league {
namespace {

// One entrant stays put while the others go round. With an odd number, that place is the rest.
void pair_round_robin(v1::Tournament& tournament, std::uint32_t round) {
  const std::uint32_t circle = tournament.rounds();
  const auto add = [&](std::uint32_t first, std::uint32_t second) {
    v1::Tie& tie = *tournament.add_ties();
    tie.set_round(round);
    tie.set_first(first);
    tie.set_second(second);
  };
  if (static_cast<int>(circle) < tournament.entrants_size()) {
    round % 2 == 0 ? add(round, circle) : add(circle, round);
  }
  for (std::uint32_t step = 1; step <= circle / 2; ++step) {
    const std::uint32_t ahead = (round + step) % circle;
    const std::uint32_t behind = (round + circle - step) % circle;
    step % 2 == 1 ? add(ahead, behind) : add(behind, ahead);
  }
}

bool pair_round(v1::Tournament& tournament, std::uint32_t round) {
  if (tournament.format() == v1::FORMAT_SWISS) {
    return swiss::pair_round(tournament, round);
  }
  pair_round_robin(tournament, round);
  return true;
}

}  // namespace

void begin(v1::Tournament& tournament) {
  const auto entrants = static_cast<std::uint32_t>(tournament.entrants_size());
  const std::uint32_t all_play_all = entrants - 1 + entrants % 2;
  const std::uint32_t asked =
      tournament.rounds() > 0 ? tournament.rounds() : std::bit_width(entrants - 1);
  tournament.set_rounds(tournament.format() == v1::FORMAT_SWISS ? std::min(asked, all_play_all)
                                                                : all_play_all);
  advance(tournament);
}

void advance(v1::Tournament& tournament) {
  standings::rank(tournament);
  if (tournament.has_champion() || std::ranges::any_of(tournament.ties(), bracket::is_playable)) {
    return;
  }
  const std::uint32_t next =
      tournament.ties().empty() ? 0 : tournament.ties().rbegin()->round() + 1;
  if (next < tournament.rounds() && pair_round(tournament, next)) {
    standings::rank(tournament);
  } else {
    tournament.set_rounds(next);
    tournament.set_champion(tournament.standings(0).entrant());
  }
}

bool has_withdrawn(const v1::Tournament& tournament, std::uint32_t entrant) {
  return std::ranges::count(tournament.withdrawn(), entrant) > 0 ||
         tournament.entrants(static_cast<int>(entrant)).id().empty();
}

void set_withdrawn(v1::Tournament& tournament, std::uint32_t entrant, bool withdrawn) {
  auto& list = *tournament.mutable_withdrawn();
  list.erase(std::remove(list.begin(), list.end(), entrant), list.end());
  if (withdrawn) {
    list.Add(entrant);
  }
}

}  // namespace orbcade::server::league
