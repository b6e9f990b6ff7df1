// The whole client among other players, on the test's clock.
#include "client/connections/connections.hpp"
#include "common/replay/file.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

struct InTown {
  InTown() {
    game.run_until([&] { return game.app->screen_name() == "lobby"; });
  }

  session::Session& own() { return *game.app->connections().online()->session; }

  // Buttons are deaf while a panel opens.
  void press(std::string_view label) {
    game.run_until([&] { return game.widget(label) != nullptr; });
    const Instant ready = game.now + std::chrono::seconds(1);
    game.run_until([&] { return game.now > ready; });
    game.click(label);
  }

  v1::ServerMessage heard_by_ada(v1::ServerMessage::BodyCase kind) {
    v1::ServerMessage heard;
    game.run_until([&] {
      const std::optional<session::Event> event = ada.next_event();
      heard = event ? std::get<v1::ServerMessage>(*event) : heard;
      return heard.body_case() == kind;
    });
    return heard;
  }

  void wait_for_play() {
    game.run_until([&] {
      return ada.match() && !ada.match()->result() && ada.match()->confirmed().tick() > Tick{30};
    });
  }

  Neighbourhood town;
  Headless game{Neighbourhood::launch(), &town};
  session::Session& ada = town.move_in("Ada");
};

TEST_CASE_METHOD(InTown, "a stranger's refusal of a challenge leads back to the lobby") {
  press("Challenge##Ada");
  press("Challenge##send");
  v1::ClientMessage refusal;
  refusal.mutable_decline()->set_room(
      heard_by_ada(v1::ServerMessage::kChallenged).challenged().room());
  game.run_until([&] { return game.app->screen_name() == "room"; });
  ada.send(refusal);
  game.run_until([&] { return game.app->screen_name() == "lobby"; });
  CHECK(own().room() == nullptr);
}

TEST_CASE_METHOD(InTown, "after a quick match, one click looks for the next opponent") {
  press("Quick match##ripple");
  ada.quick_match("ripple");
  wait_for_play();
  ada.match()->resign();
  press("Next opponent");
  session::Session& bo = town.move_in("Bo");
  bo.quick_match("ripple");
  game.run_until([&] { return bo.match() && game.app->screen_name() == "match"; });
  CHECK(own().match()->info().id == bo.match()->info().id);
}

TEST_CASE_METHOD(InTown, "a result's link shares the private match, until it is withdrawn") {
  press("Private room##ripple");
  press("Invite friends");
  press("Invite##Ada");
  ada.join_room(heard_by_ada(v1::ServerMessage::kChallenged).challenged().room());
  ada.set_ready(true);
  press("Back");
  press("Ready");
  wait_for_play();
  ada.match()->resign();
  press("Copy a link");
  const protocol::Invite link = protocol::parse_invite(game.platform.copied);
  CHECK(link.replay == own().match()->info().id);

  const auto stranger_can_open = [&] {
    session::Session& stranger = town.move_in("Stranger");
    stranger.fetch_replay(link.replay);
    std::optional<session::Event> event;
    game.run_until([&] {
      event = stranger.next_event();
      return event && (event->index() == 1 || std::get<v1::ServerMessage>(*event).has_error());
    });
    return event->index() == 1;
  };
  CHECK(stranger_can_open());
  press("Stop sharing");
  CHECK_FALSE(stranger_can_open());
}

TEST_CASE_METHOD(InTown,
                 "a bug report from an online match gets its replay, even if its tester left") {
  press("Quick match##ripple");
  ada.quick_match("ripple");
  wait_for_play();
  const std::string match = ada.match()->info().id;
  game.frame(tap(Key::f9));
  const auto copy = [&]() -> std::optional<std::filesystem::path> {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(game.folder / "reports")) {
      if (entry.path().extension() == replay::extension) {
        return entry.path();
      }
    }
    return std::nullopt;
  };
  game.frame();
  CHECK_FALSE(copy());
  game.app->connections().disconnect();
  ada.match()->resign();
  game.run_until([&] { return ada.match()->result().has_value(); });
  game.app->connections().join(Neighbourhood::invite(), [] {});
  game.run_until([&] { return copy().has_value(); });
  CHECK(replay::load(*copy()).header.match == match);
}

TEST_CASE_METHOD(InTown, "a player who has resigned from a match that goes on is not asked again") {
  press("Start a party");
  game.run_until([&] { return own().room() != nullptr; });
  ada.join_room(own().room()->code());
  town.move_in("Bo").join_room(own().room()->code());
  press("##blobs:versus");
  press("Start the round");
  wait_for_play();
  press("Menu");
  press("Resign");
  press("Menu");
  game.run_until([&] { return game.widget("Leave") != nullptr; });
  CHECK(game.widget("Resign") == nullptr);
  press("Leave");
  game.run_until([&] { return own().table(ada.match()->info().id) != nullptr; });
  CHECK(game.app->screen_name() == "party");
}

}  // namespace
}  // namespace orbcade::testing
