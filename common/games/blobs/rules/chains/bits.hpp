// A set of a board's cells in one 128-bit vector: 16 bits a column, the floor in the lowest bit.
#pragma once

#include <bit>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace orbcade::blobs {

inline constexpr int columns = 6;
inline constexpr int visible_rows = 12;
// With the hidden row, whose cells fall but neither link nor pop.
inline constexpr int rows = 13;

struct Bits {
  // The compiler's own vectors become SSE2, NEON, WebAssembly's SIMD or plain integer code.
  using Lanes [[gnu::vector_size(16)]] = std::uint16_t;
  using Words [[gnu::vector_size(16)]] = std::uint64_t;
  static_assert(std::endian::native == std::endian::little, "hashes read the lanes as words");

  Lanes lanes{};

  static constexpr Bits in_every_column(std::uint16_t bits) {
    return {Lanes{bits, bits, bits, bits, bits, bits, 0, 0}};
  }
  static Bits whole_column(int x) {
    const Lanes positions{0, 1, 2, 3, 4, 5, 6, 7};
    return {reinterpret_cast<Lanes>(positions == static_cast<std::uint16_t>(x))};
  }
  static Bits at(int x, int y) { return whole_column(x) & in_every_column(1U << y); }
  static Bits from_words(std::uint64_t low, std::uint64_t high) {
    return {reinterpret_cast<Lanes>(Words{low, high})};
  }

  std::uint64_t word(int half) const { return reinterpret_cast<Words>(lanes)[half]; }
  unsigned column(int x) const { return lanes[x]; }
  bool has(int x, int y) const { return (column(x) >> y & 1) != 0; }
  bool any() const {
#if defined(__wasm_simd128__)
    return wasm_v128_any_true(reinterpret_cast<v128_t>(lanes));
#else
    return (word(0) | word(1)) != 0;
#endif
  }
  int count() const {
    return std::popcount(word(0)) + std::popcount(word(1));
  }

  // The lowest cell of the leftmost column that has one.
  Bits first() const {
    const std::uint64_t low = word(0);
    return from_words(low & -low, low != 0 ? 0 : word(1) & -word(1));
  }

  // The set moved by one cell.
  Bits up() const {
    return {lanes << 1};
  }
  Bits down() const {
    return {lanes >> 1};
  }
  Bits left() const {
    return {__builtin_shufflevector(lanes, Lanes{}, 1, 2, 3, 4, 5, 6, 7, 8)};
  }
  Bits right() const {
    return {__builtin_shufflevector(Lanes{}, lanes, 7, 8, 9, 10, 11, 12, 13, 14)};
  }
  Bits neighbours() const {
    return (up() | down()) | (left() | right());
  }

  Bits without(Bits other) const {
    return {lanes & ~other.lanes};
  }
  friend Bits operator&(Bits a, Bits b) {
    return {a.lanes & b.lanes};
  }
  friend Bits operator|(Bits a, Bits b) {
    return {a.lanes | b.lanes};
  }
  friend Bits operator^(Bits a, Bits b) {
    return {a.lanes ^ b.lanes};
  }
  Bits& operator|=(Bits other) {
    return *this = *this | other;
  }
  friend bool operator==(Bits a, Bits b) {
    return !(a ^ b).any();
  }

  void fields(auto& visit) const {
    visit("columns_0_to_3", word(0));
    visit("columns_4_and_5", word(1));
  }
};

// Half the sum of each pair of columns, read as numbers. The sums must be even.
inline Bits half_sum(Bits a, Bits b) {
#if defined(__SSE2__)
  return {reinterpret_cast<Bits::Lanes>(
      _mm_avg_epu16(reinterpret_cast<__m128i>(a.lanes), reinterpret_cast<__m128i>(b.lanes)))};
#elif defined(__wasm_simd128__)
  return {reinterpret_cast<Bits::Lanes>(
      wasm_u16x8_avgr(reinterpret_cast<v128_t>(a.lanes), reinterpret_cast<v128_t>(b.lanes)))};
#else
  return {(a.lanes + b.lanes) >> 1};
#endif
}

inline constexpr Bits visible_cells = Bits::in_every_column((1U << visible_rows) - 1);
inline constexpr Bits all_cells = Bits::in_every_column((1U << rows) - 1);
inline constexpr Bits floor_cells = Bits::in_every_column(1);

}  // namespace orbcade::blobs
