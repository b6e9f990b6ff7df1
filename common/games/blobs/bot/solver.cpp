#include "common/games/blobs/bot/solver.hpp"

#include "common/games/blobs/bot/routes.hpp"
#include "common/games/blobs/rules/board.hpp"

namespace orbcade::blobs {
namespace {

bool extend(Solution& solution, const Exercise& exercise, const Field& field,
            std::span<const Pair> pairs) {
  if (pairs.empty() || solution.full()) {
    return false;
  }
  for (const Route& route : find_routes({pairs.front()}, field, {}, 0, 1)) {
    Field after = field;
    place(after, pairs.front(), route.placement);
    Record record;
    for (int link = 1; Joins(after).cores().any(); ++link) {
      record_link(record, after, link);
      Blast(after, popping(Joins(after))).strike(after);
    }
    solution.push_back(route.placement);
    if (meets_goal(exercise, after, record) ||
        (!is_topped_out(after) && extend(solution, exercise, after, pairs.subspan(1)))) {
      return true;
    }
    solution.pop_back();
  }
  return false;
}

}  // namespace

std::optional<Solution> solve(const Exercise& exercise, const Field& field,
                              std::span<const Pair> pairs) {
  Solution solution;
  return extend(solution, exercise, field, pairs) ? std::optional(solution) : std::nullopt;
}

}  // namespace orbcade::blobs
