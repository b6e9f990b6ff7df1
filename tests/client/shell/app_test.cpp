// The profile, the catalogue of words, and the screens run with no window.
#include "client/link/live_match.hpp"
#include "client/profile/documents.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {

using client::Profile;

TEST_CASE("settings, progress and servers come back as they were saved") {
  const ScratchFolder folder;
  Profile first(folder.path());
  first.settings = {.name = "Zoë \"Z\"", .language = ui::Language::spanish, .music_volume = 3};
  first.settings.play.colour_shapes = true;
  first.settings.keys["blobs.left"] = {
      {Key::backslash, Key::none}, {Key::f, Key::num4}, Key::pad_l};
  first.progress.set("bubbles.stars.12", 3);
  first.progress.add_score("blobs.arcade", {"Ada", 70, "2026-01-02"});
  CHECK(first.progress.add_score("blobs.arcade", {"Bo", 90, "2026-01-03"}) == 0);
  first.remember({"example.org:7480", "Club", "ab12"});
  first.save();

  Profile second(folder.path());
  CHECK(second.take_notices().empty());
  CHECK(second.settings == first.settings);
  CHECK(second.progress == first.progress);
  CHECK(second.pinned_fingerprint("example.org:7480") == "ab12");
  CHECK(second.identity().id() == first.identity().id());
}

TEST_CASE("settings saved by Notepad read like clean ones, and a bad value costs only itself") {
  const ScratchFolder folder;
  write_text(folder / "settings.toml",
             "\xef\xbb\xbf[player]\r\n language = \"DE\"\r\n\r\n[sound]\r\nmusic = 400\r\n"
             "effects = 20.0 # quiet\r\n[keys]\r\n\"pool.shoot\" = [\"left shift\"]\r\n");
  Profile profile(folder.path());
  CHECK(profile.settings.language == ui::Language::german);
  CHECK(profile.settings.effects_volume == 20);
  CHECK(profile.settings.music_volume == client::Settings{}.music_volume);
  CHECK(profile.settings.keys["pool.shoot"].alone[0] == Key::left_shift);
  CHECK_THAT(profile.take_notices().at(0),
             ContainsSubstring("line 5: music must be a whole number from 0 to 100"));
}

TEST_CASE("damaged settings are set aside with a message, and cost neither key nor scores") {
  const ScratchFolder folder;
  Profile before(folder.path());
  before.progress.set("bubbles.stars.1", 2);
  before.save();
  write_text(folder / "settings.toml", "[sound]\nmusic = = 3");
  Headless game({.profile = folder.path(), .name = "Tester"});
  CHECK(game.app->screen_name() == "message");
  CHECK(read_text(folder / "settings.toml.damaged") == "[sound]\nmusic = = 3");
  CHECK(game.app->profile().identity().id() == before.identity().id());
  CHECK(game.app->progress().value("bubbles.stars.1") == 2);
  game.click("OK");
  CHECK(game.app->screen_name() == "home");
}

TEST_CASE("a damaged key is left as it is") {
  const ScratchFolder folder;
  write_text(folder / "identity.key", "nonsense");
  CHECK(Profile(folder.path()).take_notices().size() == 1);
  CHECK(read_text(folder / "identity.key") == "nonsense");
}

TEST_CASE("a key that is rebound changes places with the action that had it") {
  const client::GameEntry& entry = *client::game_entries().front();
  const Key first = entry.actions[0].standard.alone[0];
  const Key second = entry.actions[1].standard.alone[0];
  Headless game;
  game.click("Settings");
  game.click("Controls");
  game.click(fmt::format("{}##{}.0", key_name(first), entry.actions[0].id));
  game.frame(tap(second));
  const auto bindings = game.app->settings().bindings(entry.game, entry.actions);
  CHECK(bindings[0].alone[0] == second);
  CHECK(bindings[1].alone[0] == first);
  game.click("Reset the keys");
  CHECK(game.app->settings().keys.empty());
}

TEST_CASE("a gamepad alone gets from the first start into a match, and out again") {
  Headless game(client::Launch{});
  for (const auto& [keys, screen] :
       std::vector<std::pair<Events, std::string>>{{tap(Key::pad_down), "name"},
                                                   {tap(Key::pad_a), "home"},
                                                   {tap(Key::pad_a), "game"},
                                                   {tap(Key::pad_a), "match"}}) {
    game.frame();
    game.frame(keys);
    CHECK(game.app->screen_name() == screen);
  }
  game.frame();
  game.frame();
  game.frame(tap(Key::pad_a));
  game.run_until([&] { return game.widget("Menu") != nullptr; });
  game.frame(tap(Key::pad_start));
  game.frame();
  for (int step = 0; step < 5; ++step) {
    game.frame(tap(Key::pad_down));
  }
  game.frame(tap(Key::pad_a));
  CHECK(game.app->screen_name() == "game");
  game.frame(tap(Key::pad_b));
  CHECK(game.app->screen_name() == "home");
}

TEST_CASE("a key shows in the frame that reads it, and losing the focus pauses") {
  Headless game;
  const link::LiveMatch* match = nullptr;
  std::uint64_t drawn = 0;
  game.app->play(WatchedScene::request({.game = "blobs"}, {1}, [&](const client::Stage& stage) {
    match = dynamic_cast<const link::LiveMatch*>(&stage.source);
    drawn = stage.source.predicted().seat_hash(Seat{});
  }));
  game.run_until([&] { return match != nullptr && match->predicted().tick() > Tick{150}; });
  // With the clock stopped, only the key can change the board.
  const std::uint64_t before = drawn;
  game.frame({}, game.now);
  REQUIRE(drawn == before);
  game.frame({tap(Key::left)[0]}, game.now);
  CHECK(drawn != before);

  game.frame({{.kind = ui::Event::Kind::focus_lost}});
  game.run_until([&] { return match->paused(); });
  CHECK(game.widget("Resume") != nullptr);
}

TEST_CASE("two people at one computer each get a seat, in the rematch too") {
  Headless game;
  std::string seats;
  client::MatchRequest request =
      WatchedScene::request({.game = "ripple"}, {}, [&](const client::Stage& stage) {
        seats =
            fmt::format("{} {}", stage.source.info().local_seats.size(), stage.source.info().id);
      });
  request.own_seats = 2;
  game.app->play(request);
  game.click("Menu");
  const std::string first = seats;
  CHECK(first.starts_with("2 "));
  game.click("Resign");
  game.click("Rematch");
  game.run_until([&] { return seats != first; });
  CHECK(seats.starts_with("2 "));
}

TEST_CASE("a still menu asks for no frames, nor does the home screen without the focus") {
  Headless game;
  const auto rests = [&game] {
    for (int frame = 0; frame < 60; ++frame) {
      game.frame({}, game.now + std::chrono::milliseconds(50));
    }
    return !game.app->wants_frame(game.now);
  };
  game.frame();
  CHECK_FALSE(rests());
  game.app->set_focused(false);
  CHECK_NOTHROW(game.run_until(rests));  // the cards are first played in, on other threads
  game.app->set_focused(true);
  game.click("Settings");
  CHECK(rests());
}

TEST_CASE("every translation keeps the blanks of its English") {
  const auto blanks = [](std::string_view text) {
    std::string found;
    for (std::size_t at = 0; (at = text.find('{', at)) != text.npos; ++at) {
      found += text.substr(at, text.find('}', at) - at + 1);
    }
    return found;
  };
  const std::vector<std::string> rows = read_lines(source_root() / "client/ui/words.tsv");
  CHECK(rows.size() > 100);
  for (const std::string& row : rows) {
    const std::string english = row.substr(0, row.find('\t'));
    CAPTURE(row);
    CHECK((row.starts_with("# ") || std::ranges::count(row, '\t') == 2));
    for (const ui::Language language : {ui::Language::german, ui::Language::spanish}) {
      ui::set_language(language);
      CHECK(blanks(ui::tr(english)) == blanks(english));
    }
  }
  CHECK(ui::tr("Wins: {}", 2) == "Victorias: 2");
  CHECK(ui::grouped(-1234567) == "-1.234.567");
  ui::set_language(ui::Language::english);
}

}  // namespace orbcade::testing
