// A slow and lossy line between two network namespaces. It carries IP packets between two TUN
// devices, so the kernel's own TCP has to recover from each loss, and it needs no netem.
#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <thread>

#include "common/core/clock.hpp"

namespace orbcade::bench {

inline constexpr std::string_view far_address = "10.77.0.1";

// Each applies to every packet, in each direction.
struct Impairment {
  Duration delay{};
  Duration jitter{};  // more or less, evenly spread; packets can overtake each other
  double loss = 0;
};

class PoorLine {
 public:
  // Call it while the process has one thread. `at_far_end` runs in the one new namespace, and the
  // caller is left in the other. Throws std::runtime_error where the user may not make them.
  PoorLine(const Impairment& impairment, const std::function<void()>& at_far_end);
  ~PoorLine();

 private:
  void carry(const std::stop_token& stop) const;

  Impairment impairment_;
  std::array<int, 2> ends_{};
  std::jthread thread_;
};

}  // namespace orbcade::bench
