#include "tests/support/catch.hpp"
#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {
namespace {

// The exit status and all that `level check` printed for a file with this text.
std::pair<int, std::string> check_levels(const std::string& text, const Words& flags) {
  const ScratchFolder folder;
  write_text(folder / "a.lvl", text);
  Words command{program("orbcade-cli").string(), "level", "check", (folder / "a.lvl").string()};
  command.insert(command.end(), flags.begin(), flags.end());
  Child check(command);
  const int status = check.finish();
  return {status, check.output()};
}

}  // namespace

TEST_CASE("level check prints a line a level, and warns of loose bubbles") {
  const auto [status, output] =
      check_levels("[Level]\r\n6,6,20\r\n0,0,0,0,0,2\r\n[LEVEL]\r\n1\r\n", {"--json"});
  CHECK(status == 0);
  CHECK_THAT(output, ContainsSubstring(R"({"level":1,"bubbles":4,"rows":["66B00000","0000020"])"));
  CHECK_THAT(output, ContainsSubstring(R"({"level":2,"bubbles":1,"rows":["10000000"])"));
  CHECK_THAT(output, ContainsSubstring("a.lvl:3:11: warning"));
}

TEST_CASE("level check fails on every error of a file") {
  const auto [status, output] = check_levels("[Level]\n6,9\n[Level]\n", {});
  CHECK(status == 1);
  CHECK_THAT(output,
             ContainsSubstring("a.lvl:2:3: error") && ContainsSubstring("a.lvl:3:1: error"));
  CHECK(Child({program("orbcade-cli").string(), "level", "check", "absent.lvl"}).finish() == 2);
}

TEST_CASE("level check --solve tells a level that is cleared from one that is not") {
  const auto [status, output] =
      check_levels("[Level]\n6,6\n[Level]\n0\n6\n", {"--solve", "--json"});
  CHECK(status == 1);
  CHECK_THAT(output, ContainsSubstring(R"("solved":true,"shots":1,)") &&
                         ContainsSubstring(R"("solved":false,"shots":null)"));
}

}  // namespace orbcade::testing
