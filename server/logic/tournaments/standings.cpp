#include "server/logic/tournaments/standings.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "server/logic/tournaments/bracket.hpp"

namespace orbcade::server::standings {
namespace {

// One entrant's round. As it stands, they were not paired.
struct Round {
  bool is_paired = false;
  bool is_over = true;
  bool is_played = false;
  std::optional<std::uint32_t> opponent;
  double points = 0;

  bool is_missed() const { return is_over && !is_played && points == 0; }
};

using Card = std::vector<Round>;

std::vector<Card> cards_of(const v1::Tournament& tournament) {
  const std::size_t rounds =
      tournament.ties().empty() ? 0 : tournament.ties().rbegin()->round() + 1;
  std::vector<Card> cards(tournament.entrants_size(), Card(rounds));
  for (const v1::Tie& tie : tournament.ties()) {
    const auto note = [&](std::uint32_t entrant, std::optional<std::uint32_t> opponent) {
      const bool won = tie.has_winner() && tie.winner() == entrant;
      cards.at(entrant).at(tie.round()) = {true, !bracket::is_playable(tie),
                                           opponent && !tie.forfeit(), opponent,
                                           won           ? 1.0
                                           : tie.drawn() ? 0.5
                                                         : 0.0};
    };
    note(tie.first(), tie.has_second() ? std::optional(tie.second()) : std::nullopt);
    if (tie.has_second()) {
      note(tie.second(), tie.first());
    }
  }
  return cards;
}

double points_of(const Card& card) {
  double points = 0;
  for (const Round& round : card) {
    points += round.points;
  }
  return points;
}

// What they are worth to their opponents: the rounds after they left for good count as draws.
double worth_of(const Card& card) {
  double worth = points_of(card);
  for (auto round = card.rbegin(); round != card.rend() && round->is_missed(); ++round) {
    worth += round->is_paired ? 0 : 0.5;
  }
  return worth;
}

// An unplayed round counts as one against somebody with the entrant's own points. The round that is
// cut is the least of those that they missed, if they missed any.
void break_swiss_ties(const std::vector<Card>& cards, v1::Standing& row) {
  std::optional<std::pair<bool, double>> cut;
  for (const Round& round : cards[row.entrant()]) {
    if (round.is_over) {
      const double worth = round.is_played ? worth_of(cards[*round.opponent]) : row.points();
      row.set_buchholz(row.buchholz() + worth);
      row.set_sonneborn_berger(row.sonneborn_berger() + worth * round.points);
      const std::pair candidate(!round.is_missed(), worth);
      cut = std::min(cut.value_or(candidate), candidate);
    }
  }
  row.set_buchholz_cut(row.buchholz() - (cut ? cut->second : 0));
}

// Here a forfeit counts as a game like any other.
void break_round_robin_ties(const std::vector<Card>& cards, v1::Standing& row) {
  for (const Round& round : cards[row.entrant()]) {
    if (round.opponent) {
      const double theirs = points_of(cards[*round.opponent]);
      row.set_sonneborn_berger(row.sonneborn_berger() + theirs * round.points);
      row.set_direct_encounter(row.direct_encounter() +
                               (theirs == row.points() ? round.points : 0));
    }
  }
}

}  // namespace

void rank(v1::Tournament& tournament) {
  const bool is_swiss = tournament.format() == v1::FORMAT_SWISS;
  const std::vector<Card> cards = cards_of(tournament);
  auto& rows = *tournament.mutable_standings();
  rows.Clear();
  for (std::uint32_t entrant = 0; entrant < cards.size(); ++entrant) {
    v1::Standing& row = *rows.Add();
    row.set_entrant(entrant);
    row.set_points(points_of(cards[entrant]));
    row.set_wins(std::ranges::count(cards[entrant], 1.0, &Round::points));
    is_swiss ? break_swiss_ties(cards, row) : break_round_robin_ties(cards, row);
  }
  const auto merit = [is_swiss](const v1::Standing* row) {
    const double wins = row->wins();
    return is_swiss ? std::array{row->points(), row->buchholz_cut(), row->buchholz(),
                                 row->sonneborn_berger(), wins}
                    : std::array{row->points(), row->direct_encounter(), wins,
                                 row->sonneborn_berger(), 0.0};
  };
  std::stable_sort(rows.pointer_begin(), rows.pointer_end(),
                   [&](const auto* one, const auto* other) { return merit(one) > merit(other); });
}

}  // namespace orbcade::server::standings
