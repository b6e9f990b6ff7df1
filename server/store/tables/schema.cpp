#include "server/store/tables/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <regex>
#include <stdexcept>

namespace orbcade::server {
namespace {

// Migration n takes a database from version n - 1 to n. A released one is never edited, and
// a new one only adds, because nodes of the release before still run during an upgrade.
constexpr std::array migrations{R"(
  CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    joined INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    muted INTEGER NOT NULL DEFAULT 0,
    logins INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX players_sanctioned ON players (id) WHERE banned + muted > 0;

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

  -- Tournaments as their protocol messages, secrets, and a shared certificate.
  CREATE TABLE documents (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (kind, id));

  CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    node INTEGER NOT NULL,  -- its owner; one that is not in nodes leaves it to be adopted
    body BLOB NOT NULL,     -- a Room message, or empty while the code is only reserved
    game TEXT NOT NULL DEFAULT '',
    playing TEXT NOT NULL DEFAULT '',
    listed INTEGER NOT NULL DEFAULT 0,
    has_free_seat INTEGER NOT NULL DEFAULT 0,
    is_tie INTEGER NOT NULL DEFAULT 0,
    rules INTEGER NOT NULL DEFAULT 0,
    loading INTEGER NOT NULL DEFAULT 0);  -- adopted, but not yet saved by its new owner
  CREATE INDEX rooms_by_node ON rooms (node);
  CREATE INDEX rooms_by_match ON rooms (playing) WHERE playing <> '';

  CREATE TABLE members (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player TEXT NOT NULL,
    arrival INTEGER NOT NULL,  -- of a player's places, the highest counts
    plays_people INTEGER NOT NULL,
    PRIMARY KEY (room, player));
  CREATE INDEX members_by_player ON members (player);

  -- The rest is used only where there are several nodes.
  CREATE TABLE nodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card BLOB NOT NULL,  -- a NodeCard message
    beat INTEGER NOT NULL DEFAULT 0,
    takes_matches INTEGER NOT NULL DEFAULT 1,
    players INTEGER NOT NULL DEFAULT 0,
    rooms INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0);

  CREATE TABLE duties (
    name TEXT PRIMARY KEY,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE);

  CREATE TABLE sessions (
    player TEXT PRIMARY KEY,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    login INTEGER NOT NULL);
  CREATE INDEX sessions_by_node ON sessions (node);

  CREATE TABLE tickets (
    player TEXT PRIMARY KEY,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    body BLOB NOT NULL,  -- a Ticket message
    taken_until INTEGER NOT NULL DEFAULT 0);

  -- These two are used only on PostgreSQL. Beside SQLite, journals and replays are files.
  CREATE TABLE journals (
    id TEXT NOT NULL,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (id, start));

  CREATE TABLE replays (
    id TEXT PRIMARY KEY,
    started INTEGER NOT NULL,
    size INTEGER NOT NULL,
    revised INTEGER NOT NULL DEFAULT 0,
    bytes BLOB NOT NULL);
  CREATE INDEX replays_by_age ON replays (started, size);
  CREATE INDEX replays_revised ON replays (id) WHERE revised = 1;
)",
                                R"(
  ALTER TABLE players ADD COLUMN former_key TEXT NOT NULL DEFAULT '';
  ALTER TABLE players ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX players_renamed ON players (former_key) WHERE former_key <> '';
  CREATE INDEX players_erasing ON players (id) WHERE erasing = 1;

  -- Deleted accounts, by a digest of their id.
  CREATE TABLE former_players (
    digest TEXT PRIMARY KEY,
    banned INTEGER NOT NULL,
    muted INTEGER NOT NULL);

  -- The names at the time of the report.
  ALTER TABLE reports ADD COLUMN player_name TEXT NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN player_key TEXT NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN reporter_name TEXT NOT NULL DEFAULT '';
  UPDATE reports SET player_name = (SELECT name FROM players WHERE id = player),
                     player_key = (SELECT name_key FROM players WHERE id = player),
                     reporter_name = (SELECT name FROM players WHERE id = reporter);
  CREATE INDEX reports_by_player ON reports (player);
  CREATE INDEX reports_by_name ON reports (player_key);

  -- A ticket is taken until that node has gone, or has renewed its lease so often.
  ALTER TABLE tickets ADD COLUMN taken_by INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE tickets ADD COLUMN taken_until_beat INTEGER NOT NULL DEFAULT 0;

  -- How long the arcade had run, in all, when each thing that is kept for a time was first seen.
  CREATE TABLE sightings (
    name TEXT PRIMARY KEY,
    seconds INTEGER NOT NULL);

  -- The rest keeps the cost of a page from growing with the history. A trigger fills it.
  CREATE INDEX matches_listed ON matches (position) WHERE listed = 1;

  ALTER TABLE seats ADD COLUMN match_game TEXT NOT NULL DEFAULT '';
  ALTER TABLE seats ADD COLUMN match_listed INTEGER NOT NULL DEFAULT 0;
  UPDATE seats SET match_game = game, match_listed = listed
    FROM matches WHERE matches.position = seats.position;
  CREATE INDEX seats_listed ON seats (player, position) WHERE match_listed = 1;
  CREATE INDEX seats_rated ON seats (player, match_game, position) WHERE rating_after IS NOT NULL;

  CREATE TABLE totals (
    player TEXT PRIMARY KEY,
    played INTEGER NOT NULL);
  INSERT INTO totals SELECT player, count(DISTINCT position) FROM seats GROUP BY player;

  CREATE TABLE daily_bests (
    player TEXT NOT NULL,
    daily TEXT NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    score INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (player, daily, game, mode));
  CREATE INDEX daily_bests_by_score ON daily_bests (daily, game, mode, score DESC, position);
  INSERT INTO daily_bests SELECT player, daily, game, mode, score, position FROM (
    SELECT player, daily, game, mode, score, position, row_number() OVER (
      PARTITION BY player, daily, game, mode ORDER BY score DESC, position) AS place
    FROM matches JOIN seats USING (position) WHERE daily <> '') AS tries WHERE place = 1;

  CREATE TRIGGER seat_added AFTER INSERT ON seats BEGIN
    UPDATE seats SET match_game = game, match_listed = listed FROM matches
      WHERE matches.position = NEW.position AND seats.position = NEW.position AND seat = NEW.seat;
    INSERT INTO totals SELECT NEW.player, 1 WHERE NOT EXISTS (SELECT 1 FROM seats
        WHERE position = NEW.position AND player = NEW.player AND seat <> NEW.seat)
      ON CONFLICT (player) DO UPDATE SET played = totals.played + 1;
    INSERT INTO daily_bests SELECT NEW.player, daily, game, mode, NEW.score, position FROM matches
      WHERE position = NEW.position AND daily <> ''
      ON CONFLICT (player, daily, game, mode)
      DO UPDATE SET score = excluded.score, position = excluded.position
      WHERE (excluded.score, -excluded.position) > (daily_bests.score, -daily_bests.position);
  END;
)"};

std::string for_postgres(std::string sql) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> types{{
      {" INTEGER PRIMARY KEY AUTOINCREMENT",
       " BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"},
      {" INTEGER", " BIGINT"},
      {" REAL", " DOUBLE PRECISION"},
      {" BLOB", " BYTEA"},
      {" TEXT", R"( TEXT COLLATE "C")"},
  }};
  for (const auto& [from, to] : types) {
    for (std::size_t at = sql.find(from); at != std::string::npos;
         at = sql.find(from, at + to.size())) {
      sql.replace(at, from.size(), to);
    }
  }
  // There a trigger's body has to be a function.
  static const std::regex trigger(R"(CREATE TRIGGER (\w+) (.+) (BEGIN[\s\S]+?)END;)");
  return std::regex_replace(
      sql, trigger,
      "CREATE FUNCTION $1() RETURNS trigger LANGUAGE plpgsql AS $$$$ $3 RETURN NULL; END $$$$; "
      "CREATE TRIGGER $1 $2 FOR EACH ROW EXECUTE FUNCTION $1();");
}

void apply_migration(Database& database, std::size_t step) {
  if (database.kind() == Database::Kind::sqlite) {
    database.run_script(fmt::format("{} PRAGMA user_version = {}", migrations.at(step), step + 1));
  } else {
    database.run_script(for_postgres(migrations.at(step)) +
                        "CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)");
    database.run("INSERT INTO schema_versions VALUES (?)", step + 1);
  }
}

}  // namespace

std::size_t schema_version(Database& database) {
  if (database.kind() == Database::Kind::sqlite) {
    return database.count("PRAGMA user_version");
  }
  return database.count(
             "SELECT count(*) FROM pg_tables WHERE tablename = 'schema_versions' "
             "AND schemaname = current_schema()") == 0
             ? 0
             : database.count("SELECT count(*) FROM schema_versions");
}

void migrate(Database& database) {
  // Looking first lets a server start on a full disk.
  if (schema_version(database) == migrations.size()) {
    return;
  }
  database.transaction(Durability::power_cut, [&] {
    database.allow_long_work();
    database.lock("schema");
    const std::size_t version = schema_version(database);
    if (version > migrations.size()) {
      throw std::runtime_error(fmt::format(
          "the database is from a newer release: its schema is {}, and this one knows {}", version,
          migrations.size()));
    }
    for (std::size_t step = version; step < migrations.size(); ++step) {
      apply_migration(database, step);
    }
  });
}

}  // namespace orbcade::server
