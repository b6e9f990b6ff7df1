// The orbcade program itself: its command line, its window and its shell keys.
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/system/window/desk.hpp"

namespace orbcade::testing {

TEST_CASE("bad usage is exit status 2 and a message that names the cause", "[program]") {
  const auto [arguments, message] = GENERATE(values<std::pair<Words, std::string>>(
      {{Words{}, "no display"},
       {{"--play", "chess"}, "unknown game \"chess\""},
       {{"--play", "pool:snooker"}, "unknown pool mode \"snooker\""},
       {{"--bot", "6"}, "--bot"},
       {{"--window", "wide"}, "--window takes WxH"},
       {{"--name", "a\tb\x01"}, "name"},
       {{"absent.orbreplay"}, "there is no file absent.orbreplay"},
       {{"render", "absent.orbreplay"}, "--out"}}));
  Words command{program("orbcade")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Child client(command, {"DISPLAY="});
  CHECK(client.finish() == 2);
  CHECK_THAT(client.output(), ContainsSubstring(message));
}

TEST_CASE("the program carries the licence of its typeface", "[program]") {
  Child client({program("orbcade"), "--licences"}, {"DISPLAY="});
  CHECK(client.finish() == 0);
  CHECK_THAT(client.output(), ContainsSubstring("The Inter Project Authors") &&
                                  ContainsSubstring("PERMISSION & CONDITIONS"));
}

TEST_CASE("the game does not link PostgreSQL's driver", "[program]") {
  Child libraries({"ldd", program("orbcade")});
  REQUIRE(libraries.finish() == 0);
  CHECK_THAT(libraries.output(), ContainsSubstring("libsqlite3") && !ContainsSubstring("libpq"));
}

TEST_CASE("the sound reaches the device", "[program]") {
  Desk desk(800, 450);
  const std::filesystem::path heard = desk.profile() / "heard";
  desk.start({"--play", "bubbles", "--seed", "1"}, true,
             {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + heard.string()});
  desk.wait_for_seconds(2);
  desk.client().signal(SIGTERM);
  CHECK(desk.client().finish() == 0);
  const std::string samples = read_text(heard);
  CHECK(std::ranges::count(samples, '\0') < std::ssize(samples) * 3 / 4);
}

TEST_CASE("dead keys make letters", "[program]") {
  Desk desk(800, 450);
  desk.use_layout("cz");
  desk.start({}, false, {"XMODIFIERS="});
  desk.wait_for_widget("Name");
  desk.key_without_waiting("dead_caron");  // waiting presses a key, which would end it
  desk.key("c a Return");
  desk.wait_for_screen("home");
  desk.client().signal(SIGTERM);
  CHECK(desk.client().finish() == 0);
  CHECK_THAT(read_text(desk.profile() / "settings.toml"), ContainsSubstring("ča"));
}

TEST_CASE("without a sound device, a match plays through fullscreen and a bug report",
          "[program]") {
  Desk desk(800, 450);
  desk.start({"--play", "bubbles", "--seed", "1"}, true, {"SDL_AUDIODRIVER=alsa", "AUDIODEV=none"});
  desk.wait_for("match running");
  desk.click_at(0.3, 0.3);
  desk.wait_for_stat(0, "shots", 1);

  desk.key("F9");
  const std::string toast = desk.wait_for("Bug report saved in ");
  const std::filesystem::path report = toast.substr(toast.find(desk.profile()));
  desk.key_without_waiting("F11");
  desk.wait_for("fullscreen=true");
  desk.screenshot("fullscreen");
  for (const char* name : {"screenshot.png", "log.txt", "version.txt", "match.orbreplay"}) {
    CHECK(std::filesystem::exists(report / name));
  }
  desk.client().signal(SIGTERM);
  CHECK(desk.client().finish() == 0);
  CHECK_THAT(desk.client().output(), !ContainsSubstring("ALSA"));
}

}  // namespace orbcade::testing
