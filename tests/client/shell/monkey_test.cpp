// Seeded random input to the whole client, on a server with other players.
// ORBCADE_MONKEY_EVENTS sets how much.
#include <map>

#include "client/connections/connections.hpp"
#include "common/core/fields.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/client/shell/neighbourhood.hpp"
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
  if (dice < (playing ? 2 : 120) && !placed.empty()) {
    return click_on(placed[random.below(static_cast<int>(placed.size()))].pixels.centre());
  }
  if (dice < (playing ? 4 : 130)) {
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

// What another player does now and then, so that the online screens have something on them.
void neighbourly_business(Random& random, session::Session& session, const std::string& monkey) {
  const std::string game(catalogue()[random.below(static_cast<int>(catalogue().size()))]->name);
  v1::ClientMessage request;
  const int dice = random.below(9);
  if (session.match() && !session.match()->result()) {
    return dice < 3 ? session.match()->resign() : void();
  }
  if (dice == 0) {
    request.mutable_queue()->add_games()->set_game(game);
  } else if (dice == 1) {
    request.mutable_create_room()->mutable_setup()->set_game(game);
    request.mutable_create_room()->mutable_options()->set_listed(true);
  } else if (dice == 2) {
    request.mutable_relate()->set_player(monkey);
  } else if (dice == 3) {
    request.mutable_challenge()->set_player(monkey);
    request.mutable_challenge()->mutable_setup()->set_game(game);
  } else if (dice == 4) {
    request.mutable_chat()->set_text("Hello, 世界");
  } else if (dice == 5) {
    request.mutable_list_tournaments();
  } else if (dice == 6 && random.below(4) == 0) {
    request.mutable_create_tournament()->set_name("Cup");
    request.mutable_create_tournament()->set_capacity(4);
    request.mutable_create_tournament()->mutable_setup()->set_game(game);
  } else {
    request.mutable_set_ready()->set_ready(true);
  }
  session.send(request);
}

void run_neighbour(Random& random, session::Session& session, const std::string& monkey) {
  while (const auto event = session.next_event()) {
    const auto* message = std::get_if<v1::ServerMessage>(&*event);
    if (message == nullptr) {
      continue;
    }
    for (const v1::Tournament& open : message->tournament_list().tournaments()) {
      v1::ClientMessage request;
      request.mutable_tournament_action()->set_tournament(open.id());
      request.mutable_tournament_action()->set_verb(v1::TournamentAction::VERB_ENTER);
      session.send(request);
    }
  }
  if (random.below(150) == 0) {
    neighbourly_business(random, session, monkey);
  }
}

void go_home(Headless& game) {
  game.size = {1280, 720};
  game.run_until([&] {
    for (const char* label : {"Resign and leave", "Leave", "Discard", "Give up"}) {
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
}

void go_to_lobby(Headless& game) {
  client::App& app = *game.app;
  app.connections().disconnect();
  go_home(game);
  app.connections().join(Neighbourhood::invite(),
                         [&app] { app.navigator().go(client::route::Lobby{}); });
  game.run_until([&] { return app.screen_name() != "home" && app.screen_name() != "connecting"; });
}

struct Outing {
  std::map<std::string, int> frames;  // by screen
  // Of every frame's screen and widgets, and of the state of any match on it.
  std::uint64_t digest = 0;
};

void note_frame(Outing& seen, client::App& app) {
  ++seen.frames[std::string(app.screen_name())];
  seen.digest = hash_of(seen.digest, app.screen_name());
  for (const ui::Placed& widget : app.ui().placed()) {
    seen.digest = hash_of(seen.digest, widget.id, std::lround(widget.pixels.y));
  }
  if (const session::LiveMatch* match = app.navigator().top().match_shown().match) {
    seen.digest = hash_of(seen.digest, match->predicted().hash());
  }
}

Outing let_loose(std::uint64_t seed, std::size_t total) {
  // Left to itself it seldom finds the server, so every other stretch starts in the lobby.
  constexpr std::size_t stretch = 1000;
  Neighbourhood town;
  Headless game({}, &town);
  const std::array neighbours{&town.move_in("Ada"), &town.move_in("Björn"), &town.move_in("Chidi")};
  Random random(seed);
  Outing seen;
  for (std::size_t sent = 0, stretches = 0; sent < total;) {
    if (sent / stretch > stretches) {
      ++stretches % 2 == 1 ? go_to_lobby(game) : go_home(game);
    }
    Events events;
    for (int burst = random.below(8); burst > 0; --burst) {
      events = events + monkey_business(random, game);
    }
    if (random.below(1500) == 0) {
      game.size = {random.between(1, 1600), random.between(1, 1000)};
    }
    for (session::Session* neighbour : neighbours) {
      run_neighbour(random, *neighbour, game.app->profile().identity().id());
    }
    game.frame(events);
    note_frame(seen, *game.app);
    sent += events.size();
  }
  go_home(game);
  ui::set_language(ui::Language::english);
  return seen;
}

}  // namespace

TEST_CASE("a monkey cannot break the client, finds a way home, and repeats from its seed",
          "[monkey]") {
  const char* wanted = std::getenv("ORBCADE_MONKEY_EVENTS");
  const std::size_t total = wanted != nullptr ? std::stoul(wanted) : 20000;
  const Outing seen = let_loose(Catch::rngSeed() + 1, total);
  for (const auto& [screen, count] : seen.frames) {
    fmt::print("the monkey saw {} for {} frames\n", screen, count);
  }
  CHECK(seen.frames.size() >= 6);
  CHECK(seen.frames.contains("lobby"));
  CHECK(seen.frames.contains("match"));
  CHECK(let_loose(Catch::rngSeed() + 1, total).digest == seen.digest);
}

}  // namespace orbcade::testing
