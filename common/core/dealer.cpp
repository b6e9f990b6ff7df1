#include "common/core/dealer.hpp"

#include <bit>

namespace orbcade {
namespace {

inline void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  a += b;
  d = std::rotl(d ^ a, 16);
  c += d;
  b = std::rotl(b ^ c, 12);
  a += b;
  d = std::rotl(d ^ a, 8);
  c += d;
  b = std::rotl(b ^ c, 7);
}

}  // namespace

MatchKey expand_seed(std::uint64_t seed) {
  Random random(seed);
  MatchKey key{};
  for (std::uint8_t& byte : key) {
    byte = static_cast<std::uint8_t>(random.next());
  }
  return key;
}

ChaChaBlock chacha20_block(const MatchKey& key, std::uint32_t counter,
                           const std::array<std::uint32_t, 3>& nonce) {
  ChaChaBlock start{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  for (std::size_t byte = 0; byte < key.size(); ++byte) {
    start[4 + byte / 4] |= std::uint32_t{key[byte]} << (8 * (byte % 4));
  }
  start[12] = counter;
  start[13] = nonce[0];
  start[14] = nonce[1];
  start[15] = nonce[2];

  ChaChaBlock x = start;
  for (int round = 0; round < 20; round += 2) {
    quarter_round(x[0], x[4], x[8], x[12]);
    quarter_round(x[1], x[5], x[9], x[13]);
    quarter_round(x[2], x[6], x[10], x[14]);
    quarter_round(x[3], x[7], x[11], x[15]);
    quarter_round(x[0], x[5], x[10], x[15]);
    quarter_round(x[1], x[6], x[11], x[12]);
    quarter_round(x[2], x[7], x[8], x[13]);
    quarter_round(x[3], x[4], x[9], x[14]);
  }
  for (std::size_t word = 0; word < x.size(); ++word) {
    x[word] += start[word];
  }
  return x;
}

SecretStream::SecretStream(const MatchKey& key, std::uint32_t purpose, std::uint64_t position)
    : key_(key),
      nonce_{purpose, static_cast<std::uint32_t>(position),
             static_cast<std::uint32_t>(position >> 32)} {}

std::uint64_t SecretStream::next() {
  if (used_ == block_.size()) {
    block_ = chacha20_block(key_, counter_++, nonce_);
    used_ = 0;
  }
  used_ += 2;
  return block_[used_ - 2] | std::uint64_t{block_[used_ - 1]} << 32;
}

}  // namespace orbcade
