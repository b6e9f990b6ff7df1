#include "tests/support/simulated/surroundings.hpp"

#include <algorithm>

namespace orbcade::testing {

std::string Surroundings::random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  std::generate(bytes.begin(), bytes.end(), [this] { return static_cast<char>(random.next()); });
  return bytes;
}

void Surroundings::push(std::deque<Line::Packet>& queue, session::TransportEvent event,
                        Duration delay) {
  const Instant due =
      now_ + one_way + delay + from_seconds(to_seconds(jitter) * (2 * random.unit() - 1));
  queue.push_back({queue.empty() ? due : std::max(due, queue.back().due), std::move(event)});
}

}  // namespace orbcade::testing
