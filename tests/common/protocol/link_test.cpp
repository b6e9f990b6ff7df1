// The links that open the game in a browser.
#include "common/protocol/invite.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::protocol {
namespace {

TEST_CASE("a link says all that its invite does, alone or in a sentence") {
  const std::string key(64, 'a');
  const Invite invite =
      GENERATE_COPY(Invite{{"192.0.2.1", 7480}}, Invite{{"club.example", 9000}, "CLUB", key},
                    Invite{{"2001:db8::1", 7480}, "CLUB", key, true},
                    Invite{{"club.example", 7480}, "", key, false, "20260101-abc", 1234});
  const std::string link = to_link(invite, "");
  CHECK(parse_invite(link) == invite);
  CHECK(parse_invite("Come and play (" + link + "), now!") == invite);
}

TEST_CASE("a link names the page that a proxy publishes") {
  CHECK(to_link({{"10.0.0.1", 7480}, "CLUB"}, "https://club.example") ==
        "https://club.example/#join=CLUB");
}

TEST_CASE("a broken link says what is wrong with it") {
  CHECK_THROWS_WITH(parse_invite("http://a/#key=abc"), ContainsSubstring("cut off"));
  CHECK_THROWS_WITH(parse_invite("http://a/#replay=x&tick=soon"),
                    ContainsSubstring("whole number"));
  CHECK_THROWS_WITH(parse_invite("http://a/#replay=../x"), ContainsSubstring("not the id"));
}

}  // namespace
}  // namespace orbcade::protocol
