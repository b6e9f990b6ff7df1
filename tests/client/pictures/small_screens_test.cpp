// Every screen on a phone: each control is on it, clear of the others, and as large as a fingertip.
// On the smallest, in each language, no text is missing or overflows.
// The pictures go to build/screenshots/small, to be looked at.
#include <set>
#include "client/connections/connections.hpp"
#include "server/store/moderation/moderation.hpp"
#include "tests/client/pictures/reference.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

gfx::Offscreen offscreen_of(gfx::Vec2 size) {
  use_virtual_display();
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

struct Device {
  gfx::Vec2 size;
  ui::Language language = ui::Language::english;
};

// Of texts that the source has, and not those that a player or a server came up with.
bool is_in_source(std::string_view text) {
  static const std::string source = [] {
    std::string all;
    for (const char* folder : {"client", "common/games"}) {
      for (const auto& file :
           std::filesystem::recursive_directory_iterator(source_root() / folder)) {
        all +=
            file.is_regular_file() && file.path().string().ends_with("pp") ? read_text(file) : "";
      }
    }
    return all;
  }();
  return source.find(fmt::format("\"{}\"", text)) != source.npos ||
         source.find(fmt::format("\"{}##", text)) != source.npos;
}

// Names, paths and links have no limit that a phone's width could meet.
bool may_be_cut(std::string_view text) {
  return std::ranges::any_of(
      std::array{"Cyrus", "Tester", "Friday", " bot", "Bot ", "CPU", "/tmp", "club.test"},
      [text](const char* part) { return text.find(part) != text.npos; });
}

struct Phone {
  explicit Phone(Device device, client::Launch launch = {.name = "Tester"},
                 Neighbourhood* town = nullptr)
      : screen(offscreen_of(device.size)), game(std::move(launch), town, &screen.begin()) {
    game.size = device.size;
    game.app->settings().language = device.language;
    if (is_compact()) {
      game.app->set_display({.coarse = true});
      game.app->ui().expect_touch();
    }
  }

  ~Phone() { ui::set_language(ui::Language::english); }

  void check_words(const std::string& file) {
    std::set<std::string> missing;
    std::set<std::string> overflowing;
    ui::on_missing = [&](std::string_view text) { missing.emplace(text); };
    game.app->canvas().on_overflow = [&](std::string_view text) { overflowing.emplace(text); };
    wait(1);
    ui::on_missing = game.app->canvas().on_overflow = nullptr;
    // A key's letter, a figure's id and a language's own name stay as they are.
    const std::set<std::string> untranslated{"English",  "Deutsch",   "Español",
                                             "Français", "Português", "日本語"};
    std::erase_if(missing, [&](const std::string& text) {
      const bool is_id = std::ranges::none_of(
          text, [](char letter) { return letter == ' ' || (letter >= 'A' && letter <= 'Z'); });
      return text.size() < 3 || is_id || untranslated.contains(text) || !is_in_source(text);
    });
    std::erase_if(overflowing, may_be_cut);
    CAPTURE(file, missing, overflowing);
    CHECK((missing.empty() && overflowing.empty()));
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
    const ui::Language language = game.app->settings().language;
    const std::string file =
        fmt::format("{}x{}-{}-{}", game.size.x, game.size.y,
                    ui::language_codes.at(static_cast<std::size_t>(language)), name);
    check_words(file);
    if (language == ui::Language::english || language == ui::Language::japanese) {
      save_screenshot("small/" + file, screen.finish());
    }
    const std::span<const ui::Placed> placed = game.app->ui().placed();
    for (const ui::Placed& widget : placed) {
      // A board's cells are painted by dragging over them, and a chat line's name is in its text.
      if (widget.label.starts_with("Cell ") || widget.label.starts_with("##said")) {
        continue;
      }
      CAPTURE(file, widget.label, widget.pixels.x, widget.pixels.w, widget.pixels.h);
      CHECK((!is_compact() || std::min(widget.pixels.w, widget.pixels.h) > ui::fingertip - 0.5F));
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

  bool is_compact() const { return std::min(game.size.x, game.size.y) < 500; }

  // A wide screen shows all of its panes at once.
  void visit_panes(std::initializer_list<std::string_view> titles, const std::string& name) {
    for (const std::string_view title : titles) {
      is_compact() ? visit({fmt::format("{}##pane", title)}, name) : check(name);
    }
  }

  void go_back() { game.frame(tap(Key::escape)); }

  gfx::Offscreen screen;
  Headless game;
};

Device any_of(std::initializer_list<gfx::Vec2> sizes) {
  std::vector<Device> devices;
  for (const gfx::Vec2 size : sizes) {
    devices.push_back({size});
  }
  for (std::size_t language = 1; language < ui::language_codes.size(); ++language) {
    devices.push_back({{360, 640}, static_cast<ui::Language>(language)});
  }
  return GENERATE_COPY(from_range(devices));
}

Device any_phone() {
  return any_of({{360, 640}, {390, 844}, {640, 360}, {844, 390}});
}

Device any_screen() {
  return any_of({{360, 640}, {640, 360}, {930, 600}, {1280, 720}});
}

v1::ClientMessage request_for(const std::function<void(v1::ClientMessage&)>& fill) {
  v1::ClientMessage request;
  fill(request);
  return request;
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
  phone.press("Ripple");
  phone.press("Levels");
  phone.visit({"Play"}, "ripple-levels");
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

TEST_CASE("the journeys and the player's own screen suit a phone and a window") {
  Phone phone(any_screen());
  phone.visit({"##you", "##Hat 6", "Records", "Medals", "Collection"}, "player");
  phone.go_back();
  for (const client::GameEntry* entry : client::game_entries()) {
    const std::string name = fmt::format("journey-{}", entry->game);
    phone.game.app->progress().set(client::journey_key(entry->game), 4);
    phone.visit({find_game(catalogue(), entry->game).title, "Journey"}, name);
    phone.game.app->progress().set(client::journey_key(entry->game), 5);
    for (const client::Rival& rival : entry->career.journey.rivals) {
      phone.visit({rival.name}, name);
    }
    phone.press("Play");
    phone.press("Got it");
    phone.check(name + "-match", 130);
    phone.press("Menu");
    phone.press("Resign");
    phone.check(name + "-boast");
    phone.check(name + "-lost", 120);
    phone.press("Leave");
    phone.wait(2);
    phone.go_back();
    phone.go_back();
  }
  phone.game.app->navigator().go(client::route::OfflineMatch{{{"pool", "practice"}}, false});
  phone.wait(100);
  phone.game.app->pop();
  phone.check("continue-home");
  phone.visit({"Pool", "Practice"}, "continue");
}

TEST_CASE("the online screens suit a phone") {
  Neighbourhood town;
  Phone phone(any_phone(), Neighbourhood::launch(), &town);
  phone.visit({"Play##pane", "Now##pane", "Chat##pane", "Community##pane"}, "lobby");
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
  phone.visit({"Account", "New code", "OK", "Use a code", "Cancel", "Delete account", "Cancel"},
              "account");
  phone.go_back();
  phone.go_back();
  phone.visit({"Tournaments", "New tournament##pane", "Open it and enter"}, "cup");
  phone.press("Withdraw");
  phone.wait(10);
  phone.go_back();
  phone.press("Play##pane");
  phone.visit({"Quick match##pool", "Games##pane"}, "queue");
  phone.go_back();
  phone.visit({"Private room##blobs", "Add a bot", "Invite friends"}, "room");
  phone.go_back();
  phone.visit({"Settings##pane"}, "room");
  phone.press("Players##pane");
  phone.visit({"Ready", "Emotes"}, "room");
}

TEST_CASE("a busy lobby suits a phone and a window") {
  Neighbourhood town;
  Phone phone(any_screen(), Neighbourhood::launch(), &town);
  phone.visit_panes({"Now"}, "empty-lobby");
  town.move_in("Ada").quick_match("blobs");
  town.move_in("Bo").quick_match("blobs");
  town.move_in("Cyrus the Great").quick_match("pool");
  town.move_in("Dee").send(request_for([](auto& request) {
    request.mutable_create_room()->set_party(true);
    request.mutable_create_room()->mutable_options()->set_listed(true);
    request.mutable_create_room()->mutable_setup()->set_game("ripple");
  }));
  session::Session& eve = town.move_in("Eve");
  eve.send(
      request_for([](auto& request) { request.mutable_chat()->set_text("Anyone for a Swiss?"); }));
  eve.send(request_for([](auto& request) {
    v1::CreateTournament& creation = *request.mutable_create_tournament();
    creation.set_name("Friday Swiss");
    creation.set_format(v1::FORMAT_SWISS);
    creation.set_capacity(8);
    creation.set_starts_in_seconds(900);
    creation.mutable_setup()->set_game("bubbles");
  }));
  phone.wait(200);
  phone.visit_panes({"Play", "Now"}, "busy-lobby");
  phone.visit({"Challenge##Eve"}, "busy-lobby");
  phone.press("Cancel");
  phone.visit({"##live match", "Chat"}, "watching");
}

TEST_CASE("moderation suits a phone and a window") {
  Neighbourhood town;
  Phone phone(any_screen(), Neighbourhood::launch(), &town);
  session::Session& ada = town.move_in("Ada");
  session::Session& troll = town.move_in("Cyrus the Great");
  ada.quick_match("blobs");
  troll.quick_match("blobs");
  phone.wait(100);
  for (const char* line : {"You are the worst player that I have met in all my days",
                           "Give up 😈🇩🇪 שלום 12 עולם, مرحبا بالعالم, नमस्ते क्षत्रिय"}) {
    troll.send(request_for([line](auto& request) { request.mutable_chat()->set_text(line); }));
  }
  phone.wait(10);
  ada.send(request_for([](auto& request) {
    request.mutable_report()->set_player("Cyrus the Great");
    request.mutable_report()->set_reason("He has been insulting everybody since he came.");
  }));
  session::Session& own = *phone.game.app->connections().online()->session;
  town.store().accounts().set_role(own.welcome().you().id(), v1::ROLE_OWNER);
  own.send(request_for([](auto& request) { request.mutable_manage_account(); }));
  phone.visit_panes({"Community"}, "moderator");
  phone.visit({"Moderation", "Moderate##Cyrus the Great by Ada", "Warn", "Cancel", "Rename",
               "Cancel", "Change role", "Cancel", "Refund rating", "Cancel", "Ban address",
               "Cancel", "Mute", "Confirm"},
              "moderation");
  phone.game.run_until([&] { return troll.standing().notices_size() == 1; });
  phone.go_back();
  phone.visit({"Players", "Rooms", "Entry", "Members only", "Cancel", "New invitation", "Confirm",
               "Copy link", "Log", "Undo##1"},
              "moderation");
  phone.game.run_until([&] { return troll.standing().notices().empty(); });

  server::Order warning;
  warning.request.set_verb(v1::Moderate::VERB_WARN);
  warning.request.set_target("Tester");
  warning.request.set_reason("Please be gentler with newcomers.");
  moderate(town.store(), warning);
  own.send(request_for([](auto& request) { request.mutable_manage_account(); }));
  phone.check("notice");
  phone.press("OK");
  phone.game.run_until([&] { return own.standing().notices().empty(); });
}

TEST_CASE("a party suits a phone and a window") {
  Neighbourhood town;
  Phone phone(any_screen(), Neighbourhood::launch(), &town);
  phone.visit({"Start a party"}, "party");
  const session::Session& own = *phone.game.app->connections().online()->session;
  for (const char* name : {"Ada", "Bo", "Cyrus the Great", "Dee", "Eve", "Flo", "Gus"}) {
    town.move_in(name).join_room(own.room()->code());
  }
  phone.wait(20);
  phone.visit_panes({"Players", "Settings", "Chat", "Party"}, "party");
  phone.visit({"##blobs:teams", "Start the round"}, "party");
  phone.wait(80);
  phone.visit({"Menu", "Resign"}, "party");
  town.all_resign();
  phone.game.run_until([&] { return phone.game.widget("Back to the party") != nullptr; });
  phone.check("party-result", 40);
  phone.visit({"Back to the party", "##bubbles:versus", "Sit out", "Start the round"},
              "party-again");
  phone.check("party-tables", 100);
  if (!phone.is_compact()) {
    phone.visit({"Big screen"}, "party");
  }
  town.all_resign();
  phone.press("Finish");
  phone.check("party-podium", 60);
}

TEST_CASE("a league suits a phone and a window") {
  Neighbourhood town;
  Phone phone(any_screen(), Neighbourhood::launch(), &town);
  session::Session& ada = town.move_in("Ada");
  ada.send(request_for([](auto& request) {
    v1::CreateTournament& creation = *request.mutable_create_tournament();
    creation.set_name("Friday Swiss");
    creation.set_format(v1::FORMAT_SWISS);
    creation.set_capacity(8);
    creation.set_starts_in_seconds(30);
    creation.mutable_setup()->set_game("ripple");
  }));
  std::string id;
  town.run_until([&] {
    const std::optional<session::Event> event = ada.next_event();
    id = event ? std::get<v1::ServerMessage>(*event).tournament().id() : "";
    return !id.empty();
  });
  for (const char* name : {"Bo", "Cyrus the Great", "Dee", "Eve"}) {
    town.move_in(name);
  }
  town.all_send(request_for([&id](auto& request) {
    request.mutable_tournament_action()->set_tournament(id);
    request.mutable_tournament_action()->set_verb(v1::TournamentAction::VERB_ENTER);
  }));
  phone.visit_panes({"Now"}, "league-lobby");
  phone.visit({"##Friday Swiss"}, "league");
  for (int seconds = 0; seconds < 34; seconds += 2) {
    phone.game.frame({}, phone.game.now + std::chrono::seconds(2));
  }
  phone.wait(20);
  town.all_send(request_for([](auto& request) { request.mutable_set_ready()->set_ready(true); }));
  phone.wait(100);
  town.all_resign();
  phone.wait(40);
  phone.visit_panes({"Standings", "Rounds", "Chat"}, "league");
}

}  // namespace
}  // namespace orbcade::testing
