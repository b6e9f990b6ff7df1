// Walks the real window through every screen of the shell, and saves a picture of each.
#include <fmt/core.h>

#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/window/desk.hpp"

namespace orbcade::testing {
namespace {

class Walk : public Desk {
 public:
  Walk(int width, int height) : Desk(width, height), size_(fmt::format("{}x{}", width, height)) {}

  // Waits for a widget of the screen, so that the screen has settled.
  void see(std::string_view widget, std::string_view name) {
    wait_for_widget(widget);
    screenshot(fmt::format("walk-{}-{:02}-{}", size_, ++pictures_, name));
  }

  void back_to(std::string_view screen) {
    key("Escape");
    wait_for_screen(screen);
  }

 private:
  std::string size_;
  int pictures_ = 0;
};

void walk_first_start_and_settings(Walk& walk) {
  walk.start({"--seed", "3"}, false);
  walk.wait_for_widget("Name");
  walk.type("Zoe");
  walk.see("Name", "name");
  walk.key("Return");
  walk.see("Settings", "home");
  walk.click("Settings");
  walk.see("Music", "settings-sound");
  walk.click("Display");
  walk.see("Vertical sync", "settings-display");
  walk.click("Controls");
  walk.see("Reset the keys", "settings-controls");
  walk.click("Comfort");
  walk.click("A shape on each colour");
  walk.see("Reduced motion", "settings-comfort");
  walk.click("Player");
  walk.see("Language", "settings-player");
  walk.back_to("home");
}

void walk_offline_match(Walk& walk) {
  for (const std::string_view title : {"8-Ball", "Falling Blobs", "Ripple"}) {
    walk.click(title);
    walk.see("Play", title.substr(0, title.find(' ')));
    walk.back_to("home");
  }
  walk.click("Bubbles");
  walk.see("Play", "Bubbles");
  walk.click("Play");
  walk.see("Got it", "how-to-play");
  walk.click("Got it");
  walk.see("Menu", "countdown");
  walk.wait_for("match running");
  walk.click_at(0.3, 0.3);
  walk.wait_for_stat(0, "shots", 1);
  walk.key("F3");
  walk.see("Menu", "match");
  walk.key("F3 Escape");
  walk.wait_for("match paused");
  walk.see("Resume", "pause");
  walk.click("Resign");
  CHECK(field_of(walk.wait_for("match end"), "winner") == "1");
  walk.see("Rematch", "results");
  walk.click("Rematch");
  walk.wait_for("match start");
  walk.click("Menu");
  walk.click("Leave");
  walk.click("Endless");
  walk.click("Play");
  walk.wait_for("match running");
  walk.resign();
  walk.see("Play again", "results-solo");
  walk.click("Replay");
  walk.see("Back", "replay");
  walk.back_to("match");
  walk.click("Leave");
  walk.back_to("home");
  walk.click("Replays");
  walk.see("Back", "library");
  walk.back_to("home");
}

void walk_online(Walk& walk, const RealServer& server) {
  walk.click("Play online");
  walk.wait_for_widget("Invite");
  walk.type(server.address());
  walk.see("Join", "servers");
  walk.key("Return");
  walk.see("Disconnect", "lobby");
  walk.click("Quick match##blobs");
  walk.see("Cancel", "queue");
  walk.back_to("lobby");
  walk.click("Private room##ripple");
  walk.click("Players");
  walk.click("Add a bot");
  walk.see("Remove", "room");
  walk.back_to("lobby");
  walk.click("Disconnect");
  walk.wait_for_screen("home");
}

}  // namespace

TEST_CASE("every screen is reached by real events, and Escape leads back", "[walk]") {
  const auto [width, height] = GENERATE(std::pair(1280, 720), std::pair(800, 600));
  const RealServer server;
  Walk walk(width, height);
  walk_first_start_and_settings(walk);
  walk_offline_match(walk);
  walk_online(walk, server);
  walk.key("Escape");
  walk.see("Stay", "quit");
  walk.client().signal(SIGTERM);
  CHECK(walk.client().finish() == 0);
  CHECK_THAT(read_text(walk.profile() / "settings.toml"),
             ContainsSubstring("\"Zoe\"") && ContainsSubstring("colour_shapes = true"));
  CHECK_THAT(read_text(walk.profile() / "servers.toml"), ContainsSubstring(server.address()));
}

}  // namespace orbcade::testing
