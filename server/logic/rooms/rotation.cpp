#include "server/logic/rooms/rotation.hpp"

#include <limits>
#include <utility>

namespace orbcade::server::rotation {
namespace {

using Tables = std::vector<std::vector<int>>;

// Each descent ends in some local best. The best of these is taken.
constexpr int descents = 12;

// Squared, so that two second meetings are better than one third.
std::int64_t staleness(const v1::Party& party, const std::vector<int>& table, int seats) {
  const auto squared = [](std::int64_t times) { return times * times; };
  std::int64_t sum = 0;
  for (const int one : table) {
    const v1::Party::Guest& guest = party.guests(one);
    sum += 2 * squared(guest.bots_met()) * (seats - std::ssize(table));
    for (const int other : table) {
      sum += squared(guest.met(other));
    }
  }
  return sum;
}

// True if a swap between the two has helped.
bool improve(const v1::Party& party, std::vector<int>& one, std::vector<int>& other, int seats) {
  const auto both = [&] { return staleness(party, one, seats) + staleness(party, other, seats); };
  const std::int64_t before = both();
  if (before == 0) {
    return false;
  }
  for (int& first : one) {
    for (int& second : other) {
      std::swap(first, second);
      if (both() < before) {
        return true;
      }
      std::swap(first, second);
    }
  }
  return false;
}

void descend(const v1::Party& party, Tables& tables, int seats) {
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t one = 0; one < tables.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        improved |= improve(party, tables[one], tables[other], seats);
      }
    }
  }
}

}  // namespace

Tables deal(const v1::Party& party, std::vector<int> players, int tables, int seats,
            Random& random) {
  Tables best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int descent = 0; descent < descents && least > 0; ++descent) {
    random.shuffle(players);
    Tables dealt(tables);
    for (std::size_t place = 0; place < players.size(); ++place) {
      dealt[place % dealt.size()].push_back(players[place]);
    }
    descend(party, dealt, seats);
    std::int64_t sum = 0;
    for (const std::vector<int>& table : dealt) {
      sum += staleness(party, table, seats);
    }
    if (sum < least) {
      least = sum;
      best = std::move(dealt);
    }
  }
  return best;
}

}  // namespace orbcade::server::rotation
