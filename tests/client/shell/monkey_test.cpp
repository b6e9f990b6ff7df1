// Seeded random input to the whole client. ORBCADE_MONKEY_EVENTS sets how much.
#include <set>

#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

Events monkey_business(Random& random, Headless& game) {
  using Kind = ui::Event::Kind;
  constexpr std::array favourites{Key::left,  Key::right, Key::up, Key::down,
                                  Key::space, Key::z,     Key::x,  Key::tab};
  const gfx::Vec2 at{random.unit() * game.size.x, random.unit() * game.size.y};
  const auto placed = game.app->ui().placed();
  const auto any_key = static_cast<Key>(random.below(static_cast<int>(Key::pad_start) + 1));
  const int dice = random.below(1000);
  // In a match it mostly plays, or it would never get past the countdown.
  const bool playing = game.app->screen_name() == "match" && !game.app->ui().modal_open();
  if (dice < (playing ? 1 : 120) && !placed.empty()) {
    return click_on(placed[random.below(static_cast<int>(placed.size()))].pixels.centre());
  }
  if (dice < (playing ? 2 : 130)) {
    return random.below(4) == 0 ? Events{{.kind = Kind::focus_lost}} : tap(Key::escape);
  }
  if (dice < (playing ? 20 : 250)) {
    // F9 would fill the disk with bug reports.
    return tap(any_key == Key::f9 ? Key::f3 : any_key, random.below(4) == 0, random.below(4) == 0);
  }
  if (dice < 550) {
    return {tap(favourites.at(random.below(favourites.size())))[random.below(2)]};
  }
  if (dice < 600) {
    const int range = random.below(8) == 0 ? 0x500 : 0x80;
    return typed(std::u32string(1, static_cast<char32_t>(random.below(range))));
  }
  if (dice < 630) {
    return {{.kind = Kind::stick, .at = gfx::heading(at.x), .pad = random.below(3)},
            {.kind = Kind::wheel, .at = at, .wheel = static_cast<float>(random.between(-3, 3))}};
  }
  constexpr std::array kinds{Kind::pointer_move, Kind::pointer_down, Kind::pointer_up};
  return {{kinds.at(random.below(3)), at, static_cast<ui::Button>(random.below(5) / 2)}};
}

}  // namespace

TEST_CASE("a monkey cannot break the client, and there is always a way home", "[monkey]") {
  const char* wanted = std::getenv("ORBCADE_MONKEY_EVENTS");
  const std::size_t total = wanted != nullptr ? std::stoul(wanted) : 8000;
  Headless game(client::Launch{});
  Random random(Catch::rngSeed() + 1);
  std::set<std::string> screens;
  for (std::size_t sent = 0; sent < total;) {
    Events events;
    for (int burst = random.below(8); burst > 0; --burst) {
      events = events + monkey_business(random, game);
    }
    if (random.below(1500) == 0) {
      game.size = {random.between(1, 1600), random.between(1, 1000)};
    }
    game.frame(events);
    screens.emplace(game.app->screen_name());
    sent += events.size();
  }
  for (const std::string& screen : screens) {
    fmt::print("the monkey saw: {}\n", screen);
  }
  CHECK(screens.size() >= 4);

  game.size = {1280, 720};
  game.run_until([&] {
    for (const char* label : {"Resign and leave", "Leave", "Discard"}) {
      if (const ui::Placed* way_out = game.widget(label)) {
        game.frame(click_on(way_out->pixels.centre()));
        return false;
      }
    }
    if (game.app->screen_name() == "home") {
      return true;
    }
    game.frame(tap(Key::escape));
    return false;
  });
  ui::set_language(ui::Language::english);
}

}  // namespace orbcade::testing
