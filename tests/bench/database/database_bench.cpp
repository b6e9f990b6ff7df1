// What live matches ask of PostgreSQL: bench_database [SECONDS]
#include <fmt/core.h>

#include <array>

#include <nlohmann/json.hpp>

#include "server/store/postgres/postgres.hpp"
#include "tests/bench/load_command.hpp"
#include "tests/bench/meter.hpp"
#include "tests/support/real_postgres.hpp"
#include "tests/support/real_server.hpp"

namespace orbcade::bench {
namespace {

struct Reading {
  explicit Reading(server::Database& database) {
    server::Rows rows = database.query(
        "SELECT xact_commit, tup_inserted + tup_updated + tup_deleted, "
        "(pg_current_wal_lsn() - '0/0')::bigint, (SELECT count(*) FROM matches) "
        "FROM pg_stat_database WHERE datname = current_database()");
    rows.next();
    for (int column = 0; column < 4; ++column) {
      totals.at(column) = static_cast<double>(rows.integer(column));
    }
    // Every one of its processes, the background ones too.
    for (rows = database.query("SELECT pid FROM pg_stat_activity"); rows.next();) {
      totals.back() += cpu_seconds(static_cast<int>(rows.integer(0))).value_or(0);
    }
  }

  Instant when = Clock::now();
  // Transactions, rows written, bytes of log, matches ended, CPU seconds.
  std::array<double, 5> totals{};
};

void measure(testing::RealPostgres& postgres, const std::string& game, int matches, int seconds,
             const testing::Words& more = {}) {
  const std::string url = postgres.new_database();
  const testing::RealServer node(
      {"--database", url, "--max-per-address", "0", "--log-level", "warning"});
  // Its counters lag by up to a second, so the logins are left to pass.
  constexpr int settling_seconds = 3;
  testing::Child load(load_command(node, game, matches, settling_seconds + seconds + 1, more));
  load.wait_for("holding");
  std::this_thread::sleep_for(std::chrono::seconds(settling_seconds));
  server::Postgres database(url);
  const Reading before(database);
  std::this_thread::sleep_for(std::chrono::seconds(seconds));
  const Reading after(database);
  const auto rate = [&](std::size_t figure) {
    return (after.totals.at(figure) - before.totals.at(figure)) /
           to_seconds(after.when - before.when);
  };
  const nlohmann::json report = report_of(load);
  fmt::print("{:>8} {:>7} {:>7.0f} {:>6.1f} {:>12.0f} {:>6.0f} {:>8.0f} {:>6.3f}\n", game, matches,
             report["inputs"].get<double>() / (settling_seconds + seconds + 1), rate(3), rate(0),
             rate(1), rate(2) / 1024, rate(4));
  std::fflush(stdout);
}

}  // namespace
}  // namespace orbcade::bench

int main(int argc, char** argv) try {
  const int seconds = argc > 1 ? std::stoi(argv[1]) : 20;
  orbcade::testing::RealPostgres postgres;
  fmt::print(
      "# One node, {} s each. All but matches and cores are for a second.\n"
      "#   game matches  inputs  ended transactions   rows  log_KiB  cores\n",
      seconds);
  orbcade::bench::measure(postgres, "blobs", 250, seconds);
  orbcade::bench::measure(postgres, "blobs", 1000, seconds);
  orbcade::bench::measure(postgres, "pool", 1000, seconds);
  fmt::print("# With every match replaced, by new players, about every 30 s:\n");
  orbcade::bench::measure(postgres, "blobs", 250, seconds, {"--visit-seconds", "30"});
} catch (const std::exception& fault) {
  fmt::print(stderr, "bench_database: {}\n", fault.what());
  return 1;
}
