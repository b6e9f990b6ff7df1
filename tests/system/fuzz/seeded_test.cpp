// A short run of every target with no coverage to guide it. scripts/fuzz.sh makes the long ones.
#include "common/core/text.hpp"
#include "orbcade/v1/protocol.pb.h"
#include "tests/support/catch.hpp"
#include "tests/system/fuzz/mutation.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

std::string changed(const Target& target, std::string input, Random& random) {
  const ByteChange change = [&random](std::string& bytes) { change_bytes(bytes, random); };
  for (int count = 1 + random.below(3); count > 0; --count) {
    target.shape != Shape::bytes ? change_field(input, random, change) : change(input);
  }
  return input;
}

TEST_CASE("changed inputs are taken or refused, and break no rule") {
  const Target& target = *GENERATE(from_range(all_targets));
  const int inputs = target.inputs_in_suite;
  CAPTURE(target.name);
  const std::vector<std::string> seeds = target.seeds();
  Random random(1);
  int taken = 0;
  for (int count = 0; count < inputs; ++count) {
    const std::string input = changed(target, seeds[count % seeds.size()], random);
    try {
      taken += target.run(input) ? 1 : 0;
    } catch (const std::exception& fault) {
      FAIL(fault.what() << ", for the input " << to_hex(input));
    }
  }
  if (target.finish != nullptr) {
    target.finish();
  }
  // A target that refused or took everything would be testing nothing.
  CHECK(taken > inputs / 100);
  CHECK(taken < inputs - inputs / 100);
}

TEST_CASE("an answer on the LAN is passed over if its fingerprint is anything else") {
  v1::Announcement said;
  said.set_name("Arcade");
  said.set_port(7480);
  said.set_fingerprint(std::string(64, 'a'));
  CHECK(lan_target.run(said.SerializeAsString()));
  said.set_fingerprint(GENERATE("", "aa", "orbcade://elsewhere", " http://elsewhere/"));
  CHECK_FALSE(lan_target.run(said.SerializeAsString()));
}

}  // namespace
}  // namespace orbcade::fuzz
