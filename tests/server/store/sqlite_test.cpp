// One writer, readers apart from it, and a file that is lost or damaged while it is open.
#include <fstream>
#include <future>

#include "tests/server/store/stores.hpp"

namespace orbcade::testing {
namespace {

struct OpenFile {
  Data data{false};
  server::StorageSource source{data.paths};
  server::Store writer{tally::catalogue(), source.writer()};
};

TEST_CASE_METHOD(OpenFile, "the writers of one process take turns on one connection") {
  writer.database().run("CREATE TEMP TABLE seen (number INTEGER)");
  const auto add_many = [this] {
    const server::Storage own = source.writer();
    for (int count = 0; count < 200; ++count) {
      own.database->transaction(server::Durability::process, [&] {
        own.database->run("INSERT INTO seen VALUES (?)",
                          own.database->count("SELECT count(*) FROM seen"));
      });
    }
  };
  std::future<void> meanwhile = std::async(std::launch::async, add_many);
  add_many();
  meanwhile.get();
  CHECK(writer.database().count("SELECT count(DISTINCT number) FROM seen") == 400);
}

TEST_CASE_METHOD(OpenFile, "a result is stored while a reader is in the middle of a query") {
  play_through(writer, match_between("Ann", "Bob", 1));
  const server::Storage reader = source.reader();
  int number = 1;
  reader.database->execute("SELECT id FROM players", {}, [&](server::SqlValues) {
    std::async(std::launch::async, [&] {
      play_through(writer, match_between("Ann", "Bob", ++number));
    }).get();
    CHECK_FALSE(writer.database().empty_log());
  });
  CHECK(reader.database->count("SELECT count(*) FROM matches") == 3);
  CHECK(writer.database().empty_log());
  CHECK_THROWS_WITH(reader.database->run("DELETE FROM matches"), ContainsSubstring("readonly"));
}

TEST_CASE_METHOD(OpenFile, "no result is confirmed while the file or its log is gone") {
  const std::string file = data.paths.database.string() + GENERATE("", "-wal");
  writer.journals().add("match1", begin_match(writer, match_between("Ann", "Bob", 1), "ROOM"),
                        true);
  std::filesystem::rename(file, data.folder / "elsewhere");
  for (int tries = 0; tries < 2; ++tries) {
    CHECK_THROWS_WITH(writer.finish("match1", Reason::error),
                      ContainsSubstring("has been deleted"));
  }
  CHECK_THROWS_AS(writer.check_writable(), server::DatabaseDamaged);
  std::filesystem::rename(data.folder / "elsewhere", file);
  CHECK(writer.finish("match1", Reason::error).ratings_size() == 2);
}

TEST_CASE_METHOD(OpenFile, "no result is confirmed once a page has been overwritten") {
  play_through(writer, match_between("Ann", "Bob", 1));
  writer.journals().add("match2", begin_match(writer, match_between("Ann", "Bob", 2), "ROOM"),
                        true);
  const std::int64_t page =
      writer.database().count("SELECT rootpage FROM sqlite_schema WHERE name = ?",
                              std::string(GENERATE("matches", "relations")));
  REQUIRE(writer.database().empty_log());
  const auto written = std::filesystem::last_write_time(data.paths.database);
  std::fstream(data.paths.database).seekp((page - 1) * 4096) << std::string(4096, 'x');
  std::filesystem::last_write_time(data.paths.database, written + std::chrono::seconds(1));
  CHECK_THROWS_WITH(writer.finish("match2", Reason::error), ContainsSubstring("is damaged"));
  CHECK_THROWS_AS(writer.check_writable(), server::DatabaseDamaged);
  CHECK(writer.journals().matches() == std::vector<std::string>{"match2"});
}

TEST_CASE_METHOD(OpenFile, "another program's sound change stops nothing") {
  server::Sqlite(data.paths.database)
      .run("INSERT INTO players (id, name, name_key, joined) VALUES ('x', 'X', 'x', 0)");
  CHECK(play_through(writer, match_between("Ann", "Bob", 1)).ratings_size() == 2);
}

TEST_CASE_METHOD(OpenFile, "the work of a profile, a board or a list does not grow with history") {
  const auto pages_read = [this] {
    server::Store reader(tally::catalogue(), source.reader());
    const auto bytes_read = [] {
      std::string name;
      std::int64_t bytes = 0;
      std::ifstream("/proc/thread-self/io") >> name >> bytes;
      return bytes;
    };
    const std::int64_t before = bytes_read();
    for (const bool own : {false, true}) {
      CHECK(
          reader.results().profile(reader.accounts().find("Ann"), 0, own).ratings(0).graph_size() ==
          1);
    }
    CHECK(reader.results().daily_board("tally", "boards", "2027-01-01").rows_size() == 2);
    CHECK(reader.results().recent(30).size() == 1);
    return (bytes_read() - before) / 4096;
  };
  replay::Replay played = match_between("Ann", "Bob", 0);
  play_through(writer, played);
  played.header.rated = played.header.listed = false;
  played.header.daily = "2027-01-01";
  const auto add_matches = [&](int count) {
    writer.database().transaction(server::Durability::process, [&] {
      for (; count > 0; --count) {
        played.header.match = std::to_string(++played.header.started);
        writer.results().record(played);
      }
    });
  };
  add_matches(100);
  const std::int64_t at_first = pages_read();
  REQUIRE(at_first > 0);
  add_matches(20'000);
  CHECK(pages_read() < 3 * at_first);
}

}  // namespace
}  // namespace orbcade::testing
