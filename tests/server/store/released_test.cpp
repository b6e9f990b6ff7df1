// What each release stored, as it stored it. tests/data/store/README.md says what the files hold.
#include "common/games/catalogue/catalogue.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/postgres/postgres.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/server/store/stores.hpp"

namespace orbcade::testing {
namespace {

// Every column and index.
std::string shape_of(server::Database& database) {
  server::Rows rows = database.query(
      database.kind() == server::Database::Kind::sqlite
          ? "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name"
          : "SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, "
            "is_nullable, column_default) FROM information_schema.columns "
            "WHERE table_schema = 'public' "
            "UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1");
  std::string shape;
  while (rows.next()) {
    shape += rows.text(0) + "\n";
  }
  return shape;
}

void check_players(server::Store& store) {
  const server::Account ann = store.accounts().log_in("ann", "Ann", 0);
  CHECK(ann.ratings.at("ripple") == Approx(1662.31).margin(0.01));
  REQUIRE(ann.contacts.contacts_size() == 2);
  CHECK(ann.contacts.contacts(0).relation() == v1::Contacts::RELATION_FRIEND);
  CHECK(ann.contacts.contacts(1).relation() == v1::Contacts::RELATION_BLOCKED);
  CHECK(store.accounts().find("ZOË").id() == "zoe");
  CHECK(store.accounts().sanctions().banned == std::set<std::string>{"zoe"});
  CHECK(store.accounts().sanctions().muted == std::set<std::string>{"bob"});
  CHECK(store.reports().open().at(0).reason() == "rude");
  CHECK_FALSE(store.reports().open().at(0).id().empty());
}

void check_results(server::Store& store) {
  CHECK(store.results().leaderboard("ripple").rows(1).player().name() == "Bob");
  CHECK(store.results().daily_board("ripple", "levels", "2027-01-01").rows(0).match() == "daily");
  const v1::Profile profile = store.results().profile(store.accounts().find("Ann"), 0, true);
  CHECK(profile.joined() == new_year_2027);
  REQUIRE(profile.history_size() == 2);
  for (const v1::PastMatch& past : profile.history()) {
    const replay::Verdict verdict =
        replay::verify(catalogue(), replay::decode(store.replay_bytes(past.match(), "9999")));
    CHECK(verdict.error.empty());
    CHECK(verdict.hash == past.result().hash());
  }
}

void check_it_goes_on(server::Store& store) {
  const server::Recovered recovered = store.recover({});
  CHECK(recovered.warnings.empty());
  CHECK(recovered.daily_secret == expand_seed(7));
  CHECK(recovered.tournaments.at(0).name() == "Cup");
  CHECK(recovered.rooms.at(0).code() == "CLUB");
  CHECK(store.rooms().plays_people("bob"));
  CHECK(recovered.running.at("running").so_far.end == Tick{60});
  store.finish("running", Reason::abandoned);
  CHECK(store.results().recent(1).at(0).position() == 3);
}

TEST_CASE("a store of schema 1 opens whole, and ends with the tables of a new one") {
  const auto [from_postgres, to_postgres] =
      GENERATE(table<bool, bool>({{false, false}, {false, true}, {true, true}}));
  const Data data(to_postgres);
  if (from_postgres) {
    server::Postgres(data.url).run_script(read_text(data_file("store/postgres-1.sql")));
  } else {
    server::Sqlite(data.folder / "backup").run_script(read_text(data_file("store/sqlite-1.sql")));
    server::restore(data.folder / "backup", data.folder.path(), data.url);
  }
  server::Store store(catalogue(), data.paths);
  // This fails if a released migration is edited, rather than a new one added.
  CHECK(shape_of(store.database()) == shape_of(Data(to_postgres).open()->database()));
  check_players(store);
  check_results(store);
  check_it_goes_on(store);
}

TEST_CASE("a backup from a newer release is refused, and replaces nothing") {
  const Data data(false);
  data.open()->accounts().log_in("ann", "Ann", 0);
  server::Sqlite(data.folder / "backup")
      .run_script(read_text(data_file("store/sqlite-1.sql")) + "PRAGMA user_version = 999;");
  CHECK_THROWS_WITH(server::restore(data.folder / "backup", data.folder.path(), ""),
                    ContainsSubstring("newer release"));
  CHECK(data.open()->database().count("SELECT count(*) FROM players") == 1);
  CHECK_FALSE(std::filesystem::exists(data.paths.replays));
}

}  // namespace
}  // namespace orbcade::testing
