#include <cmath>
#include <optional>

#include "common/core/dealer.hpp"
#include "common/core/fields.hpp"
#include "common/core/fixed_list.hpp"
#include "common/core/maths.hpp"
#include "tests/support/catch.hpp"

namespace orbcade {
namespace {

TEST_CASE("ChaCha20 gives the block of RFC 8439, section 2.3.2") {
  MatchKey key{};
  for (std::size_t byte = 0; byte < key.size(); ++byte) {
    key[byte] = static_cast<std::uint8_t>(byte);
  }
  const ChaChaBlock block = chacha20_block(key, 1, {0x09000000, 0x4a000000, 0});
  CHECK(block[0] == 0xe4e7f110);
  CHECK(block[1] == 0x15593bd1);
  CHECK(block[15] == 0x4e3c50a2);
}

TEST_CASE("a dealer's streams repeat, and differ by key, purpose and position") {
  const Dealer dealer(expand_seed(1));
  const std::uint64_t draw = dealer.stream(1, 5).next();
  CHECK(dealer.stream(1, 5).next() == draw);
  CHECK(dealer.stream(2, 5).next() != draw);
  CHECK(dealer.stream(1, 5 + (std::uint64_t{1} << 32)).next() != draw);
  CHECK(Dealer(expand_seed(2)).stream(1, 5).next() != draw);
}

TEST_CASE("draws cover their range evenly") {
  SecretStream stream = Dealer(expand_seed(3)).stream(1, 0);
  std::array<int, 7> counts{};
  for (int draw = 0; draw < 70000; ++draw) {
    ++counts.at(stream.between(-3, 3) + 3);
  }
  for (const int count : counts) {
    CHECK(count == Approx(10000).margin(400));
  }
}

TEST_CASE("portable maths agrees with the platform's") {
  Random random(4);
  double worst = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const double degrees = random.unit() * 359.8 - 179.9;
    const maths::SinCos ours = maths::sin_cos_degrees(degrees);
    const double power = degrees / 4;
    worst = std::max({worst, std::fabs(ours.sin - std::sin(degrees * maths::pi / 180)),
                      std::fabs(ours.cos - std::cos(degrees * maths::pi / 180)),
                      std::fabs(maths::atan2_degrees(ours.sin, ours.cos) - degrees) / 180,
                      std::fabs(maths::exp(power) / std::exp(power) - 1)});
  }
  CHECK(worst < 2e-15);
  CHECK(maths::sin_cos_degrees(180).sin == 0);
  CHECK(maths::sin_cos_degrees(-90).sin == -1);
}

TEST_CASE("a hash tells apart order, length and absence") {
  using List = FixedList<int, 4>;
  CHECK(hash_of(List{1, 2}) != hash_of(List{2, 1}));
  CHECK(hash_of(List{0}, List{}) != hash_of(List{}, List{0}));
  CHECK(hash_of(std::optional<int>{}) != hash_of(std::optional<int>{0}));

  List shortened{1, 2, 3};
  shortened.erase(1);
  CHECK(hash_of(shortened) == hash_of(List{1, 3}));
}

}  // namespace
}  // namespace orbcade
