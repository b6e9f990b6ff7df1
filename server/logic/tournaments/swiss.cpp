#include "server/logic/tournaments/swiss.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "server/logic/tournaments/league.hpp"

namespace orbcade::server::swiss {
namespace {

// The search goes back on its choices, which could take for ever where there is no pairing.
constexpr int max_steps = 200'000;

struct Entrant {
  std::uint32_t position = 0;
  double points = 0;
  std::set<std::uint32_t> met;
  int firsts = 0;  // how many more times they have had the first seat than the second
  bool had_free_point = false;
};

using Field = std::vector<const Entrant*>;

std::vector<Entrant> entrants_of(const v1::Tournament& tournament) {
  std::vector<Entrant> entrants(tournament.entrants_size());
  for (const v1::Standing& row : tournament.standings()) {
    entrants.at(row.entrant()) = {row.entrant(), row.points()};
  }
  for (const v1::Tie& tie : tournament.ties()) {
    if (tie.has_winner() && (tie.forfeit() || !tie.has_second())) {
      entrants[tie.winner()].had_free_point = true;
    }
    if (tie.has_second()) {
      entrants[tie.first()].met.insert(tie.second());
      entrants[tie.second()].met.insert(tie.first());
      ++entrants[tie.first()].firsts;
      --entrants[tie.second()].firsts;
    }
  }
  return entrants;
}

// Reorders the field from `from` on, so that each two in a row are a pair.
// NOLINTNEXTLINE(misc-no-recursion): as deep as there are pairs
bool pair_up(Field& field, std::ptrdiff_t from, int& steps) {
  if (from == std::ssize(field)) {
    return true;
  }
  const auto top = field.begin() + from;
  const std::ptrdiff_t group = std::count_if(
      top, field.end(), [&top](const Entrant* one) { return one->points == (*top)->points; });
  for (std::ptrdiff_t choice = 1; choice < field.end() - top && ++steps < max_steps; ++choice) {
    // The bottom half of the group downwards, then its top half upwards, then the groups below.
    const std::ptrdiff_t place = choice >= group               ? choice
                                 : choice <= group - group / 2 ? group / 2 + choice - 1
                                                               : group - choice;
    if (!(*top)->met.contains(top[place]->position)) {
      std::rotate(top + 1, top + place, top + place + 1);
      if (pair_up(field, from + 2, steps)) {
        return true;
      }
      std::rotate(top + 1, top + 2, top + place + 1);
    }
  }
  return false;
}

void add_ties(v1::Tournament& tournament, std::uint32_t round, const Field& field) {
  for (std::size_t place = 0; place < field.size(); place += 2) {
    const Entrant& higher = *field[place];
    const Entrant& lower = *field[place + 1];
    const bool higher_first =
        higher.firsts != lower.firsts ? higher.firsts < lower.firsts : (round + place / 2) % 2 == 0;
    v1::Tie& tie = *tournament.add_ties();
    tie.set_round(round);
    tie.set_first(higher_first ? higher.position : lower.position);
    tie.set_second(higher_first ? lower.position : higher.position);
  }
}

}  // namespace

bool pair_round(v1::Tournament& tournament, std::uint32_t round) {
  const std::vector<Entrant> entrants = entrants_of(tournament);
  Field field;
  for (const Entrant& entrant : entrants) {
    if (!league::has_withdrawn(tournament, entrant.position)) {
      field.push_back(&entrant);
    }
  }
  std::ranges::stable_sort(field, std::greater<>(), &Entrant::points);
  if (field.size() < 2) {
    return false;
  }
  int steps = 0;
  if (field.size() % 2 == 0) {
    const bool is_paired = pair_up(field, 0, steps);
    add_ties(tournament, round, is_paired ? field : Field{});
    return is_paired;
  }
  for (auto resting = field.rbegin(); resting != field.rend(); ++resting) {
    Field others = field;
    std::erase(others, *resting);
    if (!(*resting)->had_free_point && pair_up(others, 0, steps)) {
      add_ties(tournament, round, others);
      v1::Tie& bye = *tournament.add_ties();
      bye.set_round(round);
      bye.set_first((*resting)->position);
      bye.set_winner((*resting)->position);
      return true;
    }
  }
  return false;
}

}  // namespace orbcade::server::swiss
