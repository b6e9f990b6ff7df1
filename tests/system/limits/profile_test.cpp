// The limits on what the game keeps in a profile. It is built only with the game.
#include "client/profile/profile.hpp"

#include "client/games/bubbles/menus/level_folder.hpp"
#include "client/screens/studio/model/library.hpp"
#include "common/core/toml_depth.hpp"
#include "tests/support/files.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

TEST_CASE_METHOD(UnderMemoryCap, "a profile's files are limited") {
  const std::string name = GENERATE("settings.toml", "progress.toml", "servers.toml");
  const ScratchFolder folder;
  const auto load = [&](const std::string& text) {
    write_text(folder / name, text);
    const std::vector<Message> notices = client::Profile(folder.path()).take_notices();
    return notices.empty() ? "" : notices.front().text();
  };
  check_edge(1 << 20, "1048576 bytes", [&](int size) { return load(std::string(size, '\n')); });
  check_edge(4000, "4000 dots",
             [&](int dots) { return load("#" + times(dots + free_dots_in_a_line, ".")); });
}

TEST_CASE_METHOD(UnderMemoryCap,
                 "saved servers, level files and replays are listed up to a limit") {
  const ScratchFolder folder;
  client::Profile profile(folder.path());
  const std::filesystem::path levels = client::bubbles::levels_folder(folder.path());
  std::filesystem::create_directories(levels);
  for (int count = 1; count <= 201; ++count) {
    profile.remember({"server" + std::to_string(count)});
    write_text(levels / std::to_string(count), "");
    if (count >= 200) {
      CHECK(profile.servers.size() == 200);
      CHECK(client::bubbles::load_level_folder(folder.path()).size() == 200);
    }
  }
  for (int count = 1; count <= 20'001; ++count) {
    write_text(folder / (std::to_string(count) + ".orbreplay"), "");
    if (count >= 20'000) {
      CHECK(client::studio::Library(folder.path()).unread() == 20'000);
    }
  }
}

}  // namespace
}  // namespace orbcade::testing
