#include "tests/bench/stalls/history.hpp"

#include <fmt/core.h>

#include <array>

#include "common/core/random.hpp"
#include "orbcade/v1/community.pb.h"
#include "server/store/sqlite/sqlite.hpp"

namespace orbcade::bench {
namespace {

constexpr int player_count = 50'000;
constexpr std::int64_t first_second = 1'790'000'000;
constexpr std::array game_names{"pool", "bubbles", "blobs", "ripple"};

std::string id_of(int player) {
  return fmt::format("{:032x}", player);
}

std::string name_of(int player) {
  return fmt::format("player {}", player);
}

void add_player(server::Database& database, int player, Random& random) {
  database.run("INSERT INTO players (id, name, name_key, joined) VALUES (?1, ?2, ?2, ?3)",
               id_of(player), name_of(player), first_second);
  for (const char* game : game_names) {
    database.run("INSERT INTO ratings VALUES (?, ?, ?, 80, 0.06, 5, 5, 0, ?)", id_of(player), game,
                 random.between(100'000, 200'000) / 100.0, first_second);
  }
}

void add_match(server::Database& database, int position, const std::array<int, 2>& players,
               const char* game) {
  v1::PastMatch summary;
  summary.set_match(fmt::format("{:016x}", position));
  summary.set_game(game);
  summary.set_mode("versus");
  summary.set_started(first_second + position);
  for (const int player : players) {
    v1::Player& seat = *summary.add_players();
    seat.set_id(id_of(player));
    seat.set_name(name_of(player));
    summary.mutable_result()->add_seats()->add_stats()->set_name("score");
  }
  database.run("INSERT INTO matches VALUES (?, ?, ?, 'versus', ?, 1, 1, '', ?)", position,
               summary.match(), game, summary.started(), server::Blob{summary.SerializeAsString()});
  database.run("INSERT INTO pairs VALUES (?1, 0, ?2), (?1, 1, ?3)", position, id_of(players[0]),
               id_of(players[1]));
}

}  // namespace

std::string invent_history(const std::filesystem::path& database, int matches) {
  constexpr int share = 50;
  constexpr int half = player_count / 2;
  server::Sqlite file(database);
  file.run("PRAGMA cache_size = -1000000");
  file.run("CREATE TEMP TABLE pairs (position, seat, player)");
  Random random(1);
  file.transaction(server::Durability::power_cut, [&] {
    for (int player = 0; player < player_count; ++player) {
      add_player(file, player, random);
    }
    for (int position = 1; position <= matches; ++position) {
      const int first = position % share == 0 ? 0 : random.between(1, half - 1);
      add_match(file, position, {first, random.between(half, player_count - 1)},
                game_names.at(random.between(0, 3)));
    }
    // In one statement, so that its trigger is compiled once.
    file.run(
        "INSERT INTO seats (position, seat, player, score, rating_before, rating_after) "
        "SELECT *, 1, 1500, 1510 FROM pairs");
  });
  return id_of(0);
}

}  // namespace orbcade::bench
