// A player is an id: in bans, reports and deletion.
#include "common/core/error.hpp"
#include "server/store/moderation/moderation.hpp"
#include "tests/server/store/stores.hpp"

namespace orbcade::testing {
namespace {

using server::Store;

replay::Replay stored_replay(Store& store, const std::string& match) {
  return replay::decode(store.replay_bytes(match, "9999"));
}

v1::Tournament cup_won_by(const std::string& id, const std::string& name) {
  v1::Tournament cup;
  cup.set_id("cup");
  cup.set_owner(id);
  to_message(Player{id, name}, *cup.add_entrants());
  to_message(Player{"Bob", "Bob"}, *cup.add_entrants());
  cup.set_champion(0);
  return cup;
}

TEST_CASE("a report keeps ids and the names of its time, and a reused name is ambiguous") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  server::Accounts& accounts = store->accounts();
  accounts.log_in("rude", "Troll", 0);
  accounts.log_in("ann", "Ann", 0);
  store->reports().add({"r1", "ann", "rude", "insults", 1});
  accounts.log_in("rude", "Lamb", 0);
  accounts.log_in("rude", "Angel", 0);
  CHECK(accounts.identify("troll").id() == "rude");

  accounts.log_in("new", "Troll", 0);
  const v1::FiledReport report = store->reports().open().at(0);
  CHECK(report.player().id() == "rude");
  CHECK(report.player().name() == "Troll");
  CHECK(report.present_name() == "Angel");
  CHECK(report.reporter().id() == "ann");
  CHECK_THROWS_WITH(accounts.identify("Troll"),
                    ContainsSubstring("give an id: new (now \"Troll\"), rude (now \"Angel\")"));
  CHECK(accounts.identify(" rude ").name() == "Angel");
}

TEST_CASE("an id is never taken for a name that folds to it") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  store->accounts().log_in("a", "FF00", 0);
  store->accounts().log_in("ff00", "Owner", 0);
  store->accounts().log_in("z", "Zed", 0);
  CHECK(store->accounts().find("ff00").name() == "Owner");
  CHECK(store->accounts().identify("ff00").name() == "Owner");
}

TEST_CASE("a banned player is on no board and in no list, until the ban is lifted") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  replay::Replay played = match_between("Ann", "Bob", 1);
  played.header.daily = "2027-01-01";
  play_through(*store, played);
  const auto shown = [&] {
    return std::array<int, 3>{
        store->results().leaderboard("tally").rows_size(),
        store->results().daily_board("tally", "boards", "2027-01-01").rows_size(),
        static_cast<int>(store->results().recent(10).size())};
  };
  store->accounts().set_banned("Ann", true);
  CHECK(shown() == std::array{1, 1, 0});
  CHECK(store->accounts().log_in("Ann", "Another name", 0).banned);
  CHECK(store->accounts().find("Ann").name() == "Ann");
  store->accounts().set_banned("Ann", false);
  CHECK(shown() == std::array{2, 2, 1});
}

TEST_CASE("nothing of a deleted player is left, under any of her names") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  for (int number = 1; number <= 60; ++number) {
    replay::Replay played = match_between("her-own-id", "Bob", number);
    played.header.players[0].name = "Marigold";
    played.header.daily = "2027-01-01";
    played.chat = {
        {Tick{1}, "Marigold", "before"}, {Tick{2}, "Bob", "hello"}, {Tick{3}, "Petunia", "after"}};
    play_through(*store, played);
    // Enough neighbours that her rows move from page to page.
    for (int other = 0; other < 10; ++other) {
      store->accounts().log_in(std::to_string(hash_of(number, other)),
                               "M" + std::to_string(hash_of(other, number)), 0);
    }
  }
  store->reports().add({"r1", "Bob", "her-own-id", "rude", 1});
  for (const server::Verb verb : {v1::Moderate::VERB_WARN, v1::Moderate::VERB_MUTE}) {
    server::Order order;
    order.request.set_verb(verb);
    order.request.set_target("her-own-id");
    order.request.set_reason("Marigold was rude");
    moderate(*store, order);
  }
  store->accounts().log_in("her-own-id", "Petunia", 0);
  store->save(cup_won_by("her-own-id", "Marigold"));
  replay::Replay unplayable = match_between("her-own-id", "Bob", 99);
  begin_match(*store, unplayable, "OLD");
  store->journals().set_aside("match99");
  store->rooms().forget("OLD");

  CHECK(erase(*store, "her-own-id") == std::vector<std::string>{"match99.unplayable"});
  const replay::Replay played = stored_replay(*store, "match1");
  CHECK(played.header.players[0] == Player{"", "(deleted)"});
  CHECK(played.chat == std::vector<replay::ChatLine>{{Tick{2}, "Bob", "hello"}});
  CHECK(replay::verify(tally::catalogue(), played).error.empty());
  CHECK(store->tournaments().at(0).entrants(0).name() == "(deleted)");
  CHECK(store->tournaments().at(0).owner() == "Bob");
  CHECK(store->results().profile(store->accounts().find("Bob"), 0, true).matches() == 60);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data.folder.path())) {
    const std::string bytes = entry.is_regular_file() ? read_text(entry.path()) : "";
    for (const char* trace : {"Marigold", "marigold", "Petunia", "petunia", "her-own-id"}) {
      CAPTURE(entry.path(), trace);
      CHECK(bytes.find(trace) == std::string::npos);
    }
  }
}

TEST_CASE("a damaged replay is named, and stops no deletion") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  for (int number = 1; number <= 3; ++number) {
    play_through(*store, match_between("Ann", "Bob", number));
  }
  const std::string whole = store->replay_bytes("match2", "9999");
  store->replays().keep_replay("match2", new_year_2027, whole.substr(0, whole.size() - 5));
  store->replays().keep_replay("match3", new_year_2027, "Ann" + whole);
  CHECK(erase(*store, "Ann") == std::vector<std::string>{"match3", "match2"});
  CHECK(stored_replay(*store, "match1").header.players[0].id.empty());
  CHECK(stored_replay(*store, "match2").header.players[0].id.empty());
  CHECK_THROWS_WITH(store->replay_bytes("match3", "9999"), ContainsSubstring("no longer keeps"));
}

TEST_CASE("what is stored after a deletion does not bring the player back") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  store->journals().add("match1", begin_match(*store, match_between("Ann", "Bob", 1), "ROOM"),
                        true);
  store->accounts().begin_erasing("Ann");
  CHECK_THROWS_WITH(store->accounts().log_in("Ann", "Ann", 0), ContainsSubstring("being deleted"));
  CHECK(store->accounts().being_erased() == std::vector<std::string>{"Ann"});
  erase(*store, "Ann");
  store->finish("match1", Reason::error);
  store->save(cup_won_by("Ann", "Ann"));
  CHECK(stored_replay(*store, "match1").header.players[0].name == "(deleted)");
  CHECK(store->results().recent(1).at(0).players(0).name() == "(deleted)");
  CHECK(store->tournaments().at(0).entrants(0).id().empty());
}

TEST_CASE("a ban and a mute outlive the account") {
  const Data data(GENERATE(false, true));
  const auto store = data.open();
  server::Accounts& accounts = store->accounts();
  accounts.log_in("ann", "Ann", 0);
  accounts.set_banned("ann", true);
  accounts.set_muted("ann", true);
  erase(*store, "ann");
  CHECK(accounts.log_in("ann", "Ann", 0).banned);
  CHECK_THROWS_AS(accounts.find("Ann"), BadInput);
  accounts.set_banned(accounts.identify("ann").id(), false);
  const server::Account back = accounts.log_in("ann", "Ann", 0);
  CHECK_FALSE(back.banned);
  CHECK(back.muted);
  CHECK_FALSE(accounts.is_erased("ann"));
}

TEST_CASE("no node keeps a copy with a deleted player's name") {
  const Data data(true);
  play_through(*data.open(), match_between("Ann", "Bob", 1));
  const ScratchFolder elsewhere;
  Store other_node(tally::catalogue(),
                   server::StorePaths::under(elsewhere.path(), data.paths.remote));
  erase(other_node, "Bob");
  data.open()->replays().drop_stale_copies();
  CHECK_FALSE(std::filesystem::exists(data.folder / "replays/2027-01-01/match1.orbreplay"));
}

}  // namespace
}  // namespace orbcade::testing
