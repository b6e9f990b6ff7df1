// The real window with other keyboards, and on displays that lack things.
#include <csignal>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/system/window/desk.hpp"
#include "tests/system/window/x11/display.hpp"

namespace orbcade::testing {

// Keys are pressed by their X codes: 52 is where a US keyboard has Z, and 38 where it has A.
TEST_CASE("keys follow their place, and are labelled by the layout", "[desktops]") {
  const auto [layout, label, select_all] =
      GENERATE(values<std::tuple<std::string, std::string, std::string>>({{"de", "Y", "ctrl+38"},
                                                                          {"fr", "W", "ctrl+24"},
                                                                          {"ru", "Я", "ctrl+38"},
                                                                          {"gr", "Ζ", "ctrl+38"}}));
  CAPTURE(layout);
  Desk desk(960, 600);
  desk.start();
  desk.key("Shift_L");  // the server takes on the layout of the keyboard that is first used
  desk.use_layout(layout);
  desk.click("Settings");
  desk.click("Controls");
  desk.click("Left##left.0");
  desk.wait_for_widget("No key");
  desk.key("52");
  desk.wait_for_widget(label + "##left.0");
  desk.screenshot("controls-" + layout);

  desk.click("Player");
  desk.click("Name");
  desk.run({"xdotool", "key", "--delay", "0", select_all, "52", "52", "BackSpace", "52"});
  desk.key("Escape");
  desk.client().signal(SIGTERM);
  CHECK(desk.client().finish() == 0);
  const std::string settings = read_text(desk.profile() / "settings.toml");
  const std::map<std::string, std::string> typed{
      {"de", "yy"}, {"fr", "ww"}, {"ru", "яя"}, {"gr", "ζζ"}};
  CHECK_THAT(settings, ContainsSubstring(R"("pool.left" = [ "Z",)"));
  CHECK_THAT(settings, ContainsSubstring("name = \"" + typed.at(layout) + '"'));
}

TEST_CASE("the window opens with no RandR, and after its window manager has quit", "[desktops]") {
  const bool has_randr = GENERATE(false, true);
  Desk desk(800, 450, has_randr);
  leave_traces_of_a_window_manager(desk.display());
  desk.start();
  desk.click("Settings");
  desk.key_without_waiting("F11");
  desk.wait_for("fullscreen=true");
  desk.client().signal(SIGTERM);
  CHECK(desk.client().finish() == 0);
}

TEST_CASE("the screen saver waits until a match is paused", "[desktops]") {
  Desk desk(800, 450);
  desk.start({"--play", "ripple"});
  desk.wait_for("match running");
  start_screen_saver_after_a_second(desk.display());
  desk.wait_for_seconds(3);
  CHECK_FALSE(screen_saver_starts(desk.display(), std::chrono::seconds(0)));
  desk.key("Escape");
  CHECK(screen_saver_starts(desk.display(), std::chrono::seconds(60)));
}

}  // namespace orbcade::testing
