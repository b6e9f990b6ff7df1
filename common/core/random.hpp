// Seeded random numbers that are the same on every platform.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace orbcade {

// SplitMix64's finaliser (Steele, Lea and Flood 2014): each input bit moves every output bit.
constexpr std::uint64_t scramble(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

// The draws that any source of 64-bit words offers, in place of the standard distributions,
// whose results differ between libraries.
template <class Source>
class Draws {
 public:
  // In [0, count). The bias is below count / 2^32.
  constexpr int below(int count) {
    return static_cast<int>(((word() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }
  // In [low, high].
  constexpr int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(((word() >> 32) * count) >> 32));
  }
  // In [0, 1).
  constexpr double unit() { return static_cast<double>(word() >> 11) * 0x1p-53; }
  // Mean 0 and standard deviation 1: a sum of twelve uniform draws, which needs no logarithm.
  constexpr double normal() {
    double sum = -6;
    for (int draw = 0; draw < 12; ++draw) {
      sum += unit();
    }
    return sum;
  }
  constexpr void shuffle(auto& items) {
    for (auto left = static_cast<int>(std::size(items)); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  constexpr Draws() = default;
  friend Source;

  constexpr std::uint64_t word() { return static_cast<Source*>(this)->next(); }
};

// Fast and predictable: for bots, tests, and expanding a seed that is already public.
// What players must not foresee comes from a Dealer.
class Random : public Draws<Random> {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

 private:
  std::uint64_t state_;
};

}  // namespace orbcade
