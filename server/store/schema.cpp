#include "server/store/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace orbcade::server {
namespace {

// Migration n takes a database from version n - 1 to n. A released one is never edited.
constexpr std::array migrations{R"(
  CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    joined INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    muted INTEGER NOT NULL DEFAULT 0);

  CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    last_played INTEGER NOT NULL,
    PRIMARY KEY (player, game));
  CREATE INDEX ratings_by_game ON ratings (game, rating DESC);

  CREATE TABLE matches (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    started INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    daily TEXT NOT NULL,    -- the day of a daily challenge, or empty
    summary BLOB NOT NULL); -- a PastMatch message
  CREATE INDEX matches_by_day ON matches (daily, game, mode) WHERE daily <> '';

  CREATE TABLE seats (
    position INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player TEXT NOT NULL,
    score INTEGER NOT NULL,
    rating_before REAL,
    rating_after REAL,
    PRIMARY KEY (position, seat));
  CREATE INDEX seats_by_player ON seats (player, position);

  CREATE TABLE relations (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    other TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    verb INTEGER NOT NULL,  -- a Relate.Verb
    PRIMARY KEY (player, other));
  CREATE INDEX relations_by_other ON relations (other);

  CREATE TABLE reports (
    reporter TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    reason TEXT NOT NULL,
    made INTEGER NOT NULL,
    PRIMARY KEY (reporter, player));

  -- Rooms and tournaments as their protocol messages, and the daily challenges' secret.
  CREATE TABLE documents (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (kind, id));
)"};

}  // namespace

void migrate(Database& database) {
  const auto version = static_cast<std::size_t>(database.count("PRAGMA user_version"));
  if (version > migrations.size()) {
    throw std::runtime_error(
        fmt::format("the database is from a newer release: its schema is {}, and this one knows {}",
                    version, migrations.size()));
  }
  for (std::size_t step = version; step < migrations.size(); ++step) {
    database.transaction(Durability::power_cut, [&] {
      database.run_script(migrations.at(step));
      database.run_script(fmt::format("PRAGMA user_version = {}", step + 1));
    });
  }
}

}  // namespace orbcade::server
