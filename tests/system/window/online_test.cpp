// The real window against a real server: finding a match, and each way of losing the server.
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/system/window/crowd.hpp"
#include "tests/system/window/desk.hpp"

namespace orbcade::testing {
namespace {

Words cli_bot(const std::string& invite, const ScratchFolder& profile, const Words& more) {
  Words command{
      program("orbcade-cli"), "bot", "--server", invite, "--level", "1", "--json", "--profile",
      profile.path()};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

}  // namespace

TEST_CASE("quick match pairs the window with another client, and all agree on the hash",
          "[online]") {
  const RealServer server;
  const ScratchFolder rival_profile;
  Desk desk(800, 450);
  desk.start({server.invite(), "--play", "ripple"});
  desk.wait_for_screen("queue");
  // A minimised window still plays the match out.
  desk.hide(true);
  Child rival(cli_bot(server.invite(), rival_profile, {"--game", "ripple", "--max-ticks", "90"}));
  const std::string seat = field_of(desk.wait_for("match start ripple:versus"), "seat");
  const std::string end = desk.wait_for("match end");
  CHECK(field_of(end, "winner") == seat);
  CHECK(desk.verify_saved_replay() == field_of(end, "hash"));
  CHECK_THAT(rival.wait_for("\"hash\""), ContainsSubstring(field_of(end, "hash")));
  CHECK_THAT(desk.client().output(), !ContainsSubstring("\tMenu@"));  // no frame of it was shown
  desk.hide(false);
  desk.wait_for_widget("Leave");
  desk.screenshot("online-victory");
  desk.click("Leave");
  desk.wait_for_screen("lobby");
}

TEST_CASE("a bot is offered in the queue, and gives way when a person comes", "[online]") {
  const RealServer server;
  const ScratchFolder rival_profile;
  Desk desk(640, 360);
  desk.start({server.invite(), "--play", "ripple"});
  desk.click("Play a bot meanwhile");
  const std::string against_bot = field_of(desk.wait_for("match start"), "id");
  const Child rival(cli_bot(server.invite(), rival_profile, {"--game", "ripple"}));
  CHECK(field_of(desk.wait_for("match start"), "id") != against_bot);
  desk.click("Menu");
  desk.click("Leave");
  desk.click("Resign and leave");
  desk.wait_for_screen("lobby");
}

TEST_CASE("a game hosted from the window is joined by its room's invite", "[online]") {
  const ScratchFolder guest_profile;
  Desk desk(800, 450);
  desk.start();
  desk.click("Ripple");
  desk.click("Private room");
  desk.click("Host a game");
  const std::string hosting = desk.wait_for("hosting ");
  const std::string code = desk.wait_for(" I room ");
  desk.click("Ready");
  const Child guest(cli_bot(hosting.substr(hosting.find("orbcade://")), guest_profile,
                            {"--game", "ripple", "--room", code.substr(code.rfind(' ') + 1)}));
  desk.wait_for("match running");
  CHECK(field_of(desk.resign(), "reason") == "resigned");
  desk.click("Leave");
  desk.wait_for_screen("room");
}

TEST_CASE("a match outlives its server, and a new key is a warning", "[online]") {
  RealServer server;
  Desk desk(800, 450);
  desk.play_bot(server, "ripple");
  desk.wait_for_seconds(1);
  server.kill();
  desk.wait_for("server reconnecting");
  desk.screenshot("online-reconnecting");
  server.restart();
  desk.wait_for("server online");
  desk.wait_for_seconds(2);
  const std::string hash = field_of(desk.resign(), "hash");
  CHECK(desk.verify_saved_replay() == hash);

  server.kill();
  desk.start({server.address()});
  desk.wait_for_widget("Try again");
  server.restart(true);
  desk.click("Try again");
  desk.wait_for_widget("Trust the new key");
  desk.screenshot("online-new-key");
  desk.click("Trust the new key");
  desk.wait_for_screen("lobby");
}

TEST_CASE("a hosted party goes on after the host's game has crashed", "[online]") {
  Desk desk(960, 600);
  desk.start();
  desk.click("Play online");
  desk.click("Host a game");
  desk.click("Start a party");
  const std::string link = desk.wait_for("#join=");
  const protocol::Invite invite = protocol::parse_invite(link.substr(link.find("http://")));
  Crowd guests(invite.address, {"Ada", "Bo", "Cy"});
  for (const char* name : {"Ada", "Bo", "Cy"}) {
    guests.send(name, [&](auto& request) { request.mutable_join_room()->set_code(invite.room); });
  }
  desk.wait_for("members=4.");
  guests.until("Ada", [](session::Session& ada) {
    return ada.room() != nullptr && ada.room()->members(0).name() == "Tester";
  });
  desk.click("Start the round");
  const std::string match = field_of(desk.wait_for("match start"), "id");
  desk.wait_for("match running");

  desk.client().signal(SIGKILL);
  desk.client().finish();
  desk.start();
  desk.click("Host again");
  CHECK(field_of(desk.wait_for("match start"), "id") == match);
  desk.wait_for("match running");
  desk.resign();
  desk.click("Save a picture");
  const std::string saved = desk.wait_for("toast Saved as ");
  CHECK(read_text(saved.substr(saved.find(desk.profile().string()))).substr(1, 3) == "PNG");
  desk.click("Back to the party");
  desk.click("Big screen");
  desk.wait_for("table ");
  desk.screenshot("party-big-screen");
  desk.click("End the round");
  desk.click("End the round##sure");
  desk.click("Finish");
  desk.wait_for("stage=2 round=1 members=4.");
}

}  // namespace orbcade::testing
