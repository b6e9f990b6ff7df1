// What players and the host do while old and new nodes serve one arcade.
#include "server/store/postgres/postgres.hpp"
#include "server/store/postgres/remote.hpp"
#include "server/store/store.hpp"
#include "tests/server/store/contents.hpp"
#include "tests/support/real_postgres.hpp"
#include "tests/system/upgrade/flight.hpp"

namespace orbcade::testing {
namespace {

struct ReleasedNodes : LastRelease {
  ReleasedNodes() {
    while (nodes.size() < 3) {
      nodes.emplace_back(Words{"--database", url, "--clock-speed", "2", "--max-per-address", "0"});
    }
    crowd.describe = [this] {
      return nodes[0].process().output() + nodes[1].process().output() +
             nodes[2].process().output();
    };
  }

  Guest& join(std::size_t node, const std::string& name) {
    Guest& guest = crowd.guests.emplace_back(
        crowd.network.dialer(protocol::parse_address(nodes[node].address())),
        session::Login{protocol::Identity::generate(), name}, session::BotHabits{1});
    crowd.run_until("a login", [&guest] { return guest.is_online(); });
    return guest;
  }

  // It migrates the database, if no node has.
  server::Store open_store() const {
    return {catalogue(), server::StorePaths::under(folder.path(), server::postgres_at(url))};
  }

  ScratchFolder folder;
  RealPostgres postgres;
  std::string url = postgres.new_database();
  std::deque<RealServer> nodes;
  Crowd crowd;
};

struct OneNewNode : ReleasedNodes {
  OneNewNode() { upgrade(nodes[0]); }
};

struct MixedNodes : OneNewNode {
  Json admin(Release release, Words words) const {
    words.insert(words.begin(),
                 {"admin", "--data", nodes[release == Release::next ? 0 : 1].data()});
    return ask(release, words);
  }

  Guest& on_new = join(0, "Ann");
  Guest& on_old = join(1, "Bob");
};

TEST_CASE_METHOD(ReleasedNodes, "the released bots play on while each node is replaced",
                 "[cluster]") {
  // With a long history, the migration holds its locks for a while.
  server::Postgres(url, server::Postgres::Use::copy)
      .run_script(
          "INSERT INTO matches (id, game, mode, started, rated, listed, daily, summary) "
          "SELECT 'past' || n, 'blobs', 'versus', n, 1, 1, '', '' FROM generate_series(1, 200000) "
          "n;"
          "INSERT INTO seats SELECT position, seat, md5(CAST((position + seat) % 5000 AS TEXT)), "
          "0, "
          "1500, 1500 FROM matches, generate_series(0, 1) seat");
  Flight flight({nodes[0].invite(), nodes[1].invite(), nodes[2].invite()}, 2400);
  for (RealServer& node : nodes) {
    const Instant start = Clock::now();
    upgrade(node);
    fmt::print("a node was replaced in {:.1f} s\n", to_seconds(Clock::now() - start));
    Guest& watcher = join(0, "Watcher");
    watcher.session.join_room("bubbles", true);
    crowd.run_until("play", [&watcher] { return watcher.is_playing(); });
  }
  server::Store store = open_store();
  flight.check_landing([&store](const std::string& match) {
    return replay::decode(store.replay_bytes(match, "9999"));
  });
}

TEST_CASE_METHOD(MixedNodes, "players on old and new nodes chat, befriend and play", "[cluster]") {
  for (const auto& [one, other] : {std::pair(&on_new, &on_old), std::pair(&on_old, &on_new)}) {
    const std::string name = other->session.welcome().you().name();
    one->ask([&name](Request& request) { request.mutable_chat()->set_text("Hello, " + name); });
    crowd.run_until("chat", [&name, hearer = other] {
      return hearer->last[Body::kChat].chat().text() == "Hello, " + name;
    });
    one->ask([&name](Request& request) { request.mutable_relate()->set_player(name); });
  }
  crowd.run_until_all("a friend", [](Guest& guest) {
    const v1::Contacts& contacts = guest.session.contacts();
    return contacts.contacts_size() == 1 && contacts.contacts(0).online();
  });

  // The room is on the node of the one who challenges.
  for (const auto& [one, other] : {std::pair(&on_new, &on_old), std::pair(&on_old, &on_new)}) {
    Guest& owner = *one;
    Guest& guest = *other;
    const std::size_t played = owner.played.size();
    owner.ask([&guest](Request& request) {
      request.mutable_challenge()->set_player(guest.identity.id());
      request.mutable_challenge()->mutable_setup()->set_game("ripple");
    });
    crowd.run_until("a challenge", [&guest] { return guest.last.contains(Body::kChallenged); });
    guest.session.join_room(guest.last[Body::kChallenged].challenged().room());
    guest.session.set_ready(true);
    owner.session.set_ready(true);
    crowd.run_until_all("play", &Guest::is_playing);
    CHECK(owner.session.match()->info().setup.rules_version == 1);
    crowd.run_until_all("the end", [played](Guest& each) { return each.played.size() > played; });
    CHECK((owner.played.back().result == guest.played.back().result));
    owner.session.leave_room();
    guest.session.leave_room();
    crowd.run_until_all("the lobby", [](Guest& each) { return each.session.room() == nullptr; });
  }
  CHECK(open_store().results().profile(on_old.session.welcome().you(), 0, true).matches() == 2);
}

TEST_CASE_METHOD(MixedNodes, "what is new waits for the last old node", "[cluster]") {
  const auto open_party = [](Request& request) {
    request.mutable_create_room()->mutable_setup()->set_game("ripple");
    request.mutable_create_room()->set_party(true);
  };
  on_new.ask(open_party);
  crowd.run_until("a refusal", [this] { return !on_new.error().empty(); });
  CHECK_THAT(on_new.error(), ContainsSubstring("upgrade"));

  upgrade(nodes[1]);
  upgrade(nodes[2]);
  Instant next_try;
  crowd.run_until("a party", [&] {
    if (Clock::now() > next_try && on_new.is_online()) {
      next_try = Clock::now() + std::chrono::seconds(1);
      on_new.ask(open_party);
    }
    return on_new.session.room() != nullptr;
  });
  CHECK(on_new.session.room()->has_party());
}

TEST_CASE_METHOD(MixedNodes, "a ban by either release's command holds on the other's nodes",
                 "[cluster]") {
  admin(Release::next, {"ban", "Bob"});
  admin(Release::last, {"ban", "Ann"});
  crowd.run_until_all("the bans", [](Guest& guest) {
    return guest.session.failure().code == v1::Error::CODE_BANNED;
  });
}

TEST_CASE_METHOD(MixedNodes, "a report that an old node took can be read and closed", "[cluster]") {
  Guest& witness = join(2, "Cy");
  for (Guest* guest : {&on_old, &witness}) {
    guest->ask([](Request& request) {
      request.mutable_report()->set_player("Ann");
      request.mutable_report()->set_reason("rude");
    });
  }
  server::Store store = open_store();
  crowd.run_until("the reports", [&store] { return store.reports().open().size() == 2; });
  upgrade(nodes[1]);
  crowd.run_until("their ids", [&store] { return !store.reports().open().at(0).id().empty(); });
  const v1::FiledReport report = store.reports().open().at(0);
  CHECK(report.player().name() == "Ann");
  CHECK_FALSE(report.reporter().name().empty());
  admin(Release::next, {"close-report", report.id()});
  CHECK(store.reports().open().size() == 1);
}

TEST_CASE_METHOD(MixedNodes, "a player of an old node who is deleted leaves no trace",
                 "[cluster]") {
  on_old.ask([](Request& request) {
    request.mutable_get_daily()->set_game("ripple");
    request.mutable_get_daily()->set_mode("levels");
    request.mutable_get_daily()->set_play(true);
  });
  on_old.bot.resign_now();
  crowd.run_until("a result", [this] { return !on_old.played.empty(); });
  admin(Release::next, {"delete-player", "Bob"});
  server::Store store = open_store();
  for (const auto& [name, table] : contents_of(store.database())) {
    INFO(name);
    CHECK_THAT(fmt::format("{}", fmt::join(table.rows, "\n")),
               !ContainsSubstring(on_old.identity.id()));
  }
}

}  // namespace
}  // namespace orbcade::testing
