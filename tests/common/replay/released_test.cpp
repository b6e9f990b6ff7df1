// What people's files and programs name, and so every later release must still accept.
#include <fmt/core.h>

#include <set>

#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/text_form.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace orbcade::replay {
namespace {

void add_names(const std::string& owner, const Mode& mode, std::set<std::string>& lines) {
  lines.insert(fmt::format("{} seats {}..{}", owner, mode.min_seats, mode.max_seats));
  for (const SettingSpec& spec : mode.settings) {
    lines.insert(fmt::format("{} setting {} {}..{} default {}", owner, spec.key, spec.min, spec.max,
                             spec.standard));
  }
  for (const InputSpec& spec : mode.inputs) {
    std::string line = fmt::format("{} input {} {}", owner, spec.kind, spec.name);
    for (const ValueSpec& value : spec.values) {
      line += fmt::format(" {} {}..{}", value.name, value.min, value.max);
    }
    lines.insert(line);
  }
}

TEST_CASE("modes, settings and inputs keep their released names, ranges and defaults") {
  std::set<std::string> offered;
  add_names("any", {.max_seats = max_seats, .inputs = common_inputs()}, offered);
  for (const Game* game : catalogue()) {
    offered.insert(fmt::format("{} default {}", game->name, game->modes.front().name));
    for (const Mode& mode : game->modes) {
      add_names(fmt::format("{} {}", game->name, mode.name), mode, offered);
    }
  }
  for (const std::string& released : testing::read_lines(testing::data_file("released.txt"))) {
    if (offered.erase(released) == 0) {
      FAIL_CHECK("no longer offered: " << released);
    }
  }
  for (const std::string& added : offered) {
    FAIL_CHECK("add to tests/data/released.txt: " << added);
  }
}

TEST_CASE("a dump in text format 1 packs to the replay that it came from") {
  const std::string text = testing::read_text(testing::data_file("bubbles-puzzle-v1.jsonl"));
  CHECK((from_text(catalogue(), text, false).replay ==
         load(testing::data_file("golden/bubbles-puzzle-v1.orbreplay"))));
}

}  // namespace
}  // namespace orbcade::replay
