// The secret source of a match's chance: ChaCha20 streams under one 256-bit key.
#pragma once

#include <array>
#include <cstdint>

#include "common/core/random.hpp"

namespace orbcade {

using MatchKey = std::array<std::uint8_t, 32>;

// The key that `--seed N` stands for.
MatchKey expand_seed(std::uint64_t seed);

using ChaChaBlock = std::array<std::uint32_t, 16>;

// The block function of RFC 8439.
ChaChaBlock chacha20_block(const MatchKey& key, std::uint32_t counter,
                           const std::array<std::uint32_t, 3>& nonce);

class SecretStream : public Draws<SecretStream> {
 public:
  SecretStream(const MatchKey& key, std::uint32_t purpose, std::uint64_t position);

  std::uint64_t next();

 private:
  MatchKey key_;
  std::array<std::uint32_t, 3> nonce_;
  ChaChaBlock block_{};
  std::uint32_t counter_ = 0;
  std::size_t used_ = block_.size();
};

// Holds no state but the key, so a game's state can be wholly public: the state counts how many
// draws it has had, and asks for the next by position.
class Dealer {
 public:
  explicit Dealer(const MatchKey& key) : key_(key) {}

  // The same purpose and position always give the same stream, and no stream betrays another.
  // Games use purposes from 1; 0 seeds the bots.
  SecretStream stream(std::uint32_t purpose, std::uint64_t position) const {
    return {key_, purpose, position};
  }
  const MatchKey& key() const { return key_; }

 private:
  MatchKey key_;
};

}  // namespace orbcade
