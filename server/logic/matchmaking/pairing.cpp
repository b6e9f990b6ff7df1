#include "server/logic/matchmaking/pairing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace orbcade::server::pairing {
namespace {

constexpr double first_window_points = 150;
constexpr double window_points_per_second = 100;
// How far up the rating order to look past players who cannot be paired with this one.
constexpr std::size_t neighbours_tried = 8;

struct InLine {
  const Candidate* who = nullptr;
  const v1::Ticket::Wish* wish = nullptr;
};

bool blocks(const v1::Ticket& one, const v1::Ticket& other) {
  return std::find(one.blocked().begin(), one.blocked().end(), other.player().id()) !=
         one.blocked().end();
}

bool suit(const InLine& lower, const InLine& higher) {
  const double waited = std::max(lower.who->seconds_waited, higher.who->seconds_waited);
  return (lower.who->is_ours || higher.who->is_ours) &&
         higher.wish->rating() - lower.wish->rating() <=
             first_window_points + window_points_per_second * waited &&
         !blocks(*lower.who->ticket, *higher.who->ticket) &&
         !blocks(*higher.who->ticket, *lower.who->ticket);
}

}  // namespace

std::vector<Pair> pair_up(std::span<const Candidate> candidates) {
  std::map<std::pair<std::string, std::string>, std::vector<InLine>> lines;
  for (const Candidate& candidate : candidates) {
    for (const v1::Ticket::Wish& wish : candidate.ticket->wishes()) {
      lines[{wish.game().game(), wish.game().mode()}].push_back({&candidate, &wish});
    }
  }
  std::vector<Pair> pairs;
  std::set<const Candidate*> paired;
  for (auto& [game, line] : lines) {
    std::stable_sort(line.begin(), line.end(), [](const InLine& one, const InLine& other) {
      return one.wish->rating() < other.wish->rating();
    });
    for (std::size_t first = 0; first < line.size(); ++first) {
      const std::size_t end = std::min(line.size(), first + 1 + neighbours_tried);
      for (std::size_t second = first + 1; second < end; ++second) {
        const InLine& one = line[first];
        const InLine& other = line[second];
        if (!paired.contains(one.who) && !paired.contains(other.who) && suit(one, other)) {
          paired.insert({one.who, other.who});
          pairs.push_back(
              {one.wish->game(), {one.who->ticket->player(), other.who->ticket->player()}});
        }
      }
    }
  }
  return pairs;
}

}  // namespace orbcade::server::pairing
