// Every screen on a phone: each control is on it, clear of the others, and as large as a fingertip.
// The pictures go to build/screenshots/small, to be looked at.
#include <set>
#include "client/connections/connections.hpp"
#include "tests/client/pictures/reference.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

gfx::Offscreen offscreen_of(gfx::Vec2 size) {
  use_virtual_display();
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

struct Phone {
  explicit Phone(gfx::Vec2 size, client::Launch launch = {.name = "Tester"},
                 Neighbourhood* town = nullptr)
      : screen(offscreen_of(size)), game(std::move(launch), town, &screen.begin()) {
    game.size = size;
    game.app->set_display({.coarse = true});
    game.app->ui().expect_touch();
  }

  void wait(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      game.frame({}, game.now + std::chrono::milliseconds(50));
    }
  }

  // It scrolls the control into view first.
  void press(std::string_view label) {
    CAPTURE(label);
    game.run_until([&] { return game.widget(label) != nullptr; });
    for (int tries = 0; wait(8), tries < 20; ++tries) {
      const ui::Placed widget = *game.widget(label);
      if (widget.clip.contains(widget.pixels.centre())) {
        game.frame(swipe(widget.pixels.centre(), widget.pixels.centre()));
        return;
      }
      const gfx::Vec2 from = widget.clip.centre();
      game.frame(swipe(from, {from.x, from.y * 2 - widget.pixels.y}));
    }
    FAIL("it cannot be reached");
  }

  void check(const std::string& name, int frames = 12) {
    wait(frames);
    const std::string file = fmt::format("{}x{}-{}", game.size.x, game.size.y, name);
    save_screenshot("small/" + file, screen.finish());
    const std::span<const ui::Placed> placed = game.app->ui().placed();
    for (const ui::Placed& widget : placed) {
      // A board's cells are painted by dragging over them, and a chat line's name is in its text.
      if (widget.label.starts_with("Cell ") || widget.label.starts_with("##said")) {
        continue;
      }
      CAPTURE(file, widget.label, widget.pixels.x, widget.pixels.w, widget.pixels.h);
      CHECK(std::min(widget.pixels.w, widget.pixels.h) > ui::fingertip - 0.5F);
      CHECK((widget.pixels.x > -0.5F && widget.pixels.right() < game.size.x + 0.5F));
      const bool scrolls = widget.clip.h < game.size.y;
      CHECK((scrolls || (widget.pixels.y > -0.5F && widget.pixels.bottom() < game.size.y + 0.5F)));
      CHECK(std::ranges::count_if(placed, [&](const ui::Placed& other) {
              const gfx::Rect both = widget.pixels.overlap(widget.clip.inset(6))
                                         .overlap(other.pixels.overlap(other.clip.inset(6)));
              return other.id != widget.id && other.label != "##tray" && widget.label != "##tray" &&
                     both.w > 4 && both.h > 4;
            }) == 0);
    }
  }

  void visit(std::initializer_list<std::string_view> labels, const std::string& name) {
    for (const std::string_view label : labels) {
      press(label);
      check(fmt::format("{}-{}", name, label.substr(0, label.find('#'))));
    }
  }

  void go_back() { game.frame(tap(Key::escape)); }

  gfx::Offscreen screen;
  Headless game;
};

gfx::Vec2 any_phone() {
  return GENERATE(gfx::Vec2{360, 640}, gfx::Vec2{390, 844}, gfx::Vec2{640, 360},
                  gfx::Vec2{844, 390});
}

TEST_CASE("the menus suit a phone") {
  Phone phone(any_phone(), {});
  phone.check("name");
  phone.press("Let's play");
  phone.check("home");
  phone.visit({"Settings", "Display", "Controls", "Comfort", "Player", "About"}, "settings");
  phone.go_back();
  phone.visit({"Play online", "Servers##pane"}, "servers");
  phone.go_back();
  phone.visit({"Bubbles", "How to play"}, "game");
  phone.press("Got it");
  phone.visit({"Level editor", "Levels##pane", "File##pane"}, "editor");
  phone.go_back();
  phone.press("Puzzle");
  phone.visit({"Play", "Random", "My levels"}, "levels");
  phone.go_back();
  phone.go_back();
  phone.press("Falling Blobs");
  phone.visit({"Board editor", "Place", "Hint", "Drop", "Links", "Save"}, "blobs");
  phone.press("Close");
  phone.wait(4);
  phone.go_back();
  phone.press("Drill");
  phone.visit({"Play"}, "drills");
  phone.game.app->open(data_file("golden/blobs-versus-v1.orbreplay"));
  phone.check("viewer", 150);
  phone.visit({"Side panel", "State", "Take over"}, "viewer");
}

TEST_CASE("every mode suits a phone") {
  Phone phone(any_phone());
  for (const Game* game : catalogue()) {
    for (const Mode& mode : game->modes) {
      for (const int seats : std::set{mode.min_seats, mode.max_seats}) {
        const std::string name = fmt::format("play-{}-{}-{}", game->name, mode.name, seats);
        phone.game.app->navigator().go(client::route::OfflineMatch{
            {{std::string(game->name), std::string(mode.name)}, 1, std::vector(seats - 1, 1)},
            false});
        phone.check(name, 130);
        if (mode.name == "practice") {
          phone.visit({"Spin"}, name);
          phone.press("Done");
          phone.visit({"More", "Positions", "Save"}, name);
          phone.press("Done");
          phone.visit({"View from behind"}, name);
        }
        if ((game->name == "bubbles" && mode.name != "puzzle") || name == "play-blobs-versus-2") {
          phone.visit({"Menu"}, "end-" + name);
          phone.press(seats == 1 ? "End game" : "Resign");
          phone.game.run_until([&] { return seats > 2 || phone.game.widget("Replay") != nullptr; });
          phone.check("end-" + name, 40);
        }
        phone.game.app->pop();
        phone.wait(2);
      }
    }
  }
  phone.visit({"Replays"}, "library");
}

TEST_CASE("the online screens suit a phone") {
  Neighbourhood town;
  Phone phone(any_phone(), Neighbourhood::launch(), &town);
  phone.visit({"Play##pane", "Chat##pane", "Community##pane"}, "lobby");
  for (const std::string_view page : {"Rooms", "Leaderboards"}) {
    phone.visit({page}, "community");
    phone.go_back();
  }
  phone.visit({"Daily", "Today's best##pane"}, "daily");
  phone.go_back();
  phone.visit({"Friends", "Add a friend##pane"}, "friends");
  phone.go_back();
  phone.visit({"Profile", "Devices", "Show a code", "Join an account##pane"}, "profile");
  phone.go_back();
  phone.go_back();
  phone.visit({"Tournaments", "New tournament##pane", "Open it and enter"}, "cup");
  phone.press("Withdraw");
  phone.wait(10);
  phone.go_back();
  phone.press("Play##pane");
  phone.visit({"Quick match##pool", "Games##pane"}, "queue");
  phone.go_back();
  phone.visit({"Private room##blobs", "Add a bot", "Settings##pane"}, "room");
  phone.press("Players##pane");
  phone.visit({"Ready", "Emotes"}, "room");
}

}  // namespace
}  // namespace orbcade::testing
