// Moderation, webhooks and backups with real servers: threads on SQLite, and nodes on PostgreSQL.
#include "tests/support/receiver.hpp"
#include "tests/system/cluster/three_nodes.hpp"

namespace orbcade::testing {
namespace {

void order(Crowd& crowd, Guest& moderator, v1::Moderate::Verb verb, const std::string& target) {
  moderator.last.erase(Body::kAction);
  moderator.last.erase(Body::kError);
  moderator.ask([&](Request& request) {
    request.mutable_moderate()->set_verb(verb);
    request.mutable_moderate()->set_target(target);
    request.mutable_moderate()->set_reason("cheating");
  });
  crowd.run_until("an answer", [&] {
    return moderator.last.contains(Body::kAction) || moderator.last.contains(Body::kError);
  });
}

TEST_CASE("a moderator on one node deals with a player on another, until the host removes them") {
  ThreeNodes arcade(GENERATE(false, true));
  Crowd& crowd = arcade.crowd;
  Guest& meg = arcade.join("Meg");
  Guest& bob = arcade.join("Bob");
  Guest& cat = arcade.join("Cat");
  CHECK_THAT(arcade.admin({"role", "Meg", "moderator"}).output, ContainsSubstring("no key"));
  CHECK_THAT(arcade.admin({"role", bob.identity.id(), "owner"}).output,
             ContainsSubstring("plain HTTP"));
  answer(arcade.admin({"role", ascii_upper(meg.identity.id()), "Moderator"}));
  crowd.run_until("the role", [&] { return meg.session.standing().role() == v1::ROLE_MODERATOR; });

  cat.ask(
      [](Request& request) { request.mutable_create_room()->mutable_setup()->set_game("pool"); });
  crowd.run_until("a saved room", [&] { return arcade.admin({"rooms"}).lines.size() == 1; });
  order(crowd, meg, v1::Moderate::VERB_CLOSE_ROOM, cat.identity.id());
  crowd.run_until("the closing",
                  [&] { return cat.error().find("closed the room") != std::string::npos; });
  order(crowd, meg, v1::Moderate::VERB_BAN, "Bob");
  crowd.run_until("the ban", [&] { return bob.session.failure().code == v1::Error::CODE_BANNED; });
  CHECK(answer(arcade.admin({"bans"}))["reason"] == "cheating");
  CHECK(answer(arcade.admin({"players", "bo"}))["banned"] == true);
  const Json entry = arcade.admin({"audit"}).lines.at(0);
  CHECK(entry["by"] == "Meg");
  answer(arcade.admin({"undo", entry["action"].dump()}));
  CHECK(arcade.admin({"bans"}).lines.empty());

  answer(arcade.admin({"rename", "Cat", "Kit", "--for", "1 day", "--reason", "rude name"}));
  crowd.run_until("the name", [&] { return cat.session.welcome().you().name() == "Kit"; });
  answer(arcade.admin({"members-only", "on"}));
  crowd.run_until("the switch",
                  [&] { return cat.session.failure().code == v1::Error::CODE_STRANGER; });
  const std::string link = answer(arcade.admin({"invite", "--for", "1h"}))["link"];
  CHECK(run_cli(
            {"bot", "--server", link, "--game", "ripple", "--mode", "levels", "--max-ticks", "60"})
            .status == 0);
  answer(arcade.admin({"members-only", "off"}));
  CHECK(answer(arcade.admin({"ban-address", "2001:db8::1"}))["address"] == "2001:db8::/64");

  answer(arcade.admin({"role", meg.identity.id(), "player"}));
  order(crowd, meg, v1::Moderate::VERB_KICK, "Bob");
  CHECK(meg.last[Body::kError].error().code() == v1::Error::CODE_FORBIDDEN);
  for (const Json& finding : arcade.admin({"doctor"}).lines) {
    INFO(finding.dump());
    CHECK(finding["state"] != "problem");
  }
}

TEST_CASE("results, tournaments and reports reach a webhook once each, signed") {
  Receiver receiver;
  const std::string url = receiver.url("/hook/TOKEN");
  ThreeNodes arcade(GENERATE(false, true), {"--webhook-results", url, "--webhook-tournaments", url,
                                            "--webhook-reports", url});
  const std::string secret = answer(arcade.admin({"webhook-secret"}))["secret"];
  const auto next = [&] {
    std::optional<Receiver::Post> post;
    arcade.crowd.run_until("a webhook", [&] { return (post = receiver.take({})).has_value(); });
    const ScratchFolder folder;
    write_text(folder / "signed", post->headers["orbcade-time"] + "." + post->body);
    CHECK_THAT(run({"openssl", "dgst", "-sha256", "-hmac", secret, folder / "signed"}).output,
               ContainsSubstring(post->headers["orbcade-signature"].substr(std::size("sha256"))));
    CHECK(post->headers["content-type"] == "application/json");
    return Json::parse(post->body);
  };
  Guest& ann = arcade.join("Ann", protocol::Identity::generate(), Tick{60});
  Guest& bob = arcade.join("Bob");
  ann.session.quick_match("blobs");
  bob.session.quick_match("blobs");
  CHECK_THAT(next()["text"].get<std::string>(), ContainsSubstring("Bob beat Ann"));
  ann.ask([](Request& request) {
    request.mutable_report()->set_player("Bob");
    request.mutable_report()->set_reason("cheating");
  });
  const Json report = next();
  CHECK(report["data"] == Json{{"report", answer(arcade.admin({"reports"}))["report"]}});
  CHECK_THAT(report.dump(), !ContainsSubstring("Bob") && !ContainsSubstring("cheating"));
  bob.ask([](Request& request) {
    request.mutable_create_tournament()->set_name("Cup");
    request.mutable_create_tournament()->set_capacity(4);
    request.mutable_create_tournament()->mutable_setup()->set_game("pool");
  });
  CHECK(next()["event"] == "tournament_opened");
  CHECK_THAT(arcade.crowd.describe(), !ContainsSubstring("TOKEN"));
}

}  // namespace
}  // namespace orbcade::testing
