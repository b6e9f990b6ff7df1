#include "server/store/tables/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace orbcade::server {
namespace {

// Migration n takes a database from version n - 1 to n. A released one is never edited, and
// a new one only adds, because nodes of the release before still run during an upgrade. What is in
// braces comes from a Dialect.
constexpr std::array migrations{R"(
  CREATE TABLE players (
    id {text} PRIMARY KEY,
    name {text} NOT NULL,
    name_key {text} NOT NULL UNIQUE,
    joined {integer} NOT NULL,
    banned {integer} NOT NULL DEFAULT 0,
    muted {integer} NOT NULL DEFAULT 0,
    logins {integer} NOT NULL DEFAULT 0);
  CREATE INDEX players_sanctioned ON players (id) WHERE banned + muted > 0;

  CREATE TABLE ratings (
    player {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    game {text} NOT NULL,
    rating {real} NOT NULL,
    deviation {real} NOT NULL,
    volatility {real} NOT NULL,
    wins {integer} NOT NULL,
    losses {integer} NOT NULL,
    draws {integer} NOT NULL,
    last_played {integer} NOT NULL,
    PRIMARY KEY (player, game));
  CREATE INDEX ratings_by_game ON ratings (game, rating DESC);

  CREATE TABLE matches (
    position {serial_key},
    id {text} NOT NULL UNIQUE,
    game {text} NOT NULL,
    mode {text} NOT NULL,
    started {integer} NOT NULL,
    rated {integer} NOT NULL,
    listed {integer} NOT NULL,
    daily {text} NOT NULL,    -- the day of a daily challenge, or empty
    summary {blob} NOT NULL); -- a PastMatch message
  CREATE INDEX matches_by_day ON matches (daily, game, mode) WHERE daily <> '';

  CREATE TABLE seats (
    position {integer} NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat {integer} NOT NULL,
    player {text} NOT NULL,
    score {integer} NOT NULL,
    rating_before {real},
    rating_after {real},
    PRIMARY KEY (position, seat));
  CREATE INDEX seats_by_player ON seats (player, position);

  CREATE TABLE relations (
    player {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    other {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    verb {integer} NOT NULL,  -- a Relate.Verb
    PRIMARY KEY (player, other));
  CREATE INDEX relations_by_other ON relations (other);

  CREATE TABLE reports (
    reporter {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    player {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    reason {text} NOT NULL,
    made {integer} NOT NULL,
    PRIMARY KEY (reporter, player));

  -- Tournaments as their protocol messages, secrets, and a shared certificate.
  CREATE TABLE documents (
    kind {text} NOT NULL,
    id {text} NOT NULL,
    body {blob} NOT NULL,
    PRIMARY KEY (kind, id));

  CREATE TABLE rooms (
    code {text} PRIMARY KEY,
    node {integer} NOT NULL,  -- its owner; one that is not in nodes leaves it to be adopted
    body {blob} NOT NULL,     -- a Room message, or empty while the code is only reserved
    game {text} NOT NULL DEFAULT '',
    playing {text} NOT NULL DEFAULT '',
    listed {integer} NOT NULL DEFAULT 0,
    has_free_seat {integer} NOT NULL DEFAULT 0,
    is_tie {integer} NOT NULL DEFAULT 0,
    rules {integer} NOT NULL DEFAULT 0,
    loading {integer} NOT NULL DEFAULT 0);  -- adopted, but not yet saved by its new owner
  CREATE INDEX rooms_by_node ON rooms (node);
  CREATE INDEX rooms_by_match ON rooms (playing) WHERE playing <> '';

  CREATE TABLE members (
    room {text} NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player {text} NOT NULL,
    arrival {integer} NOT NULL,  -- of a player's places, the highest counts
    plays_people {integer} NOT NULL,
    PRIMARY KEY (room, player));
  CREATE INDEX members_by_player ON members (player);

  -- The rest is used only where there are several nodes.
  CREATE TABLE nodes (
    id {serial_key},
    card {blob} NOT NULL,  -- a NodeCard message
    beat {integer} NOT NULL DEFAULT 0,
    takes_matches {integer} NOT NULL DEFAULT 1,
    players {integer} NOT NULL DEFAULT 0,
    rooms {integer} NOT NULL DEFAULT 0,
    matches {integer} NOT NULL DEFAULT 0);

  CREATE TABLE duties (
    name {text} PRIMARY KEY,
    node {integer} NOT NULL REFERENCES nodes ON DELETE CASCADE);

  CREATE TABLE sessions (
    player {text} PRIMARY KEY,
    node {integer} NOT NULL REFERENCES nodes ON DELETE CASCADE,
    login {integer} NOT NULL);
  CREATE INDEX sessions_by_node ON sessions (node);

  CREATE TABLE tickets (
    player {text} PRIMARY KEY,
    node {integer} NOT NULL REFERENCES nodes ON DELETE CASCADE,
    body {blob} NOT NULL,  -- a Ticket message
    taken_until {integer} NOT NULL DEFAULT 0);

  -- These two are used only on PostgreSQL. Beside SQLite, journals and replays are files.
  CREATE TABLE journals (
    id {text} NOT NULL,
    start {integer} NOT NULL,
    bytes {blob} NOT NULL,
    PRIMARY KEY (id, start));

  CREATE TABLE replays (
    id {text} PRIMARY KEY,
    started {integer} NOT NULL,
    size {integer} NOT NULL,
    revised {integer} NOT NULL DEFAULT 0,
    bytes {blob} NOT NULL);
  CREATE INDEX replays_by_age ON replays (started, size);
  CREATE INDEX replays_revised ON replays (id) WHERE revised = 1;
)",
                                R"(
  ALTER TABLE players ADD COLUMN former_key {text} NOT NULL DEFAULT '';
  ALTER TABLE players ADD COLUMN erasing {integer} NOT NULL DEFAULT 0;
  CREATE INDEX players_renamed ON players (former_key) WHERE former_key <> '';
  CREATE INDEX players_erasing ON players (id) WHERE erasing = 1;

  ALTER TABLE players ADD COLUMN hidden {integer} NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN avatar {integer} NOT NULL DEFAULT 0;
  ALTER TABLE matches ADD COLUMN shared {integer} NOT NULL DEFAULT 0;

  -- Deleted accounts, by a digest of their id.
  CREATE TABLE former_players (
    digest {text} PRIMARY KEY,
    banned {integer} NOT NULL,
    muted {integer} NOT NULL,
    banned_until {integer} NOT NULL,
    muted_until {integer} NOT NULL);

  -- A key whose logins count as another player's.
  CREATE TABLE devices (
    device {text} PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    player {text} NOT NULL REFERENCES players ON DELETE CASCADE);
  CREATE INDEX devices_by_player ON devices (player);

  CREATE TABLE device_codes (
    player {text} PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code {text} NOT NULL UNIQUE,
    expires {integer} NOT NULL,
    claimant {text} REFERENCES players ON DELETE CASCADE);
  CREATE INDEX device_codes_by_claimant ON device_codes (claimant);

  -- The names at the time of the report.
  ALTER TABLE reports ADD COLUMN player_name {text} NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN player_key {text} NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN reporter_name {text} NOT NULL DEFAULT '';
  UPDATE reports SET player_name = (SELECT name FROM players WHERE id = player),
                     player_key = (SELECT name_key FROM players WHERE id = player),
                     reporter_name = (SELECT name FROM players WHERE id = reporter);
  CREATE INDEX reports_by_player ON reports (player);
  CREATE INDEX reports_by_name ON reports (player_key);

  ALTER TABLE reports ADD COLUMN id {text} NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN closed {integer} NOT NULL DEFAULT 0;
  ALTER TABLE reports ADD COLUMN match_id {text} NOT NULL DEFAULT '';
  ALTER TABLE reports ADD COLUMN chat {blob} NOT NULL DEFAULT {no_bytes};  -- a RecentChat message
  UPDATE reports SET id = substr(reporter, 1, 6) || substr(player, 1, 6);
  CREATE INDEX reports_by_id ON reports (id);
  CREATE INDEX reports_open ON reports (made) WHERE closed = 0;

  -- An `until` of 0 is for good.
  ALTER TABLE players ADD COLUMN role {integer} NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN banned_until {integer} NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN ban_reason {text} NOT NULL DEFAULT '';
  ALTER TABLE players ADD COLUMN muted_until {integer} NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN mute_reason {text} NOT NULL DEFAULT '';
  ALTER TABLE players ADD COLUMN exposure {integer} NOT NULL DEFAULT 0;  -- of its own key
  ALTER TABLE players ADD COLUMN key_replaced {integer} NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN recovery {text} NOT NULL DEFAULT '';    -- a digest of the code
  ALTER TABLE players ADD COLUMN recovery_exposed {integer} NOT NULL DEFAULT 0;
  CREATE INDEX players_by_recovery ON players (recovery) WHERE recovery <> '';
  CREATE INDEX players_by_age ON players (joined);

  -- The audit log. An address ban, an invitation, a forced name and the members-only switch are
  -- nothing but their entries.
  CREATE TABLE actions (
    id {integer} PRIMARY KEY,
    made {integer} NOT NULL,
    actor {text} NOT NULL,
    actor_name {text} NOT NULL,
    actor_role {integer} NOT NULL,
    verb {integer} NOT NULL,
    target {text} NOT NULL,
    target_name {text} NOT NULL,
    until {integer} NOT NULL,
    reason {text} NOT NULL,
    detail {text} NOT NULL,
    subject {text} NOT NULL,  -- an address, or a digest of an invitation
    ended {integer} NOT NULL DEFAULT 0,
    seen {integer} NOT NULL DEFAULT 0);
  CREATE INDEX actions_by_target ON actions (target);
  CREATE INDEX actions_by_subject ON actions (verb, subject) WHERE ended = 0;

  CREATE TABLE refunds (
    position {integer} NOT NULL REFERENCES matches ON DELETE CASCADE,
    player {text} NOT NULL REFERENCES players ON DELETE CASCADE,
    game {text} NOT NULL,
    points {real} NOT NULL,
    action {integer} NOT NULL,
    PRIMARY KEY (position, player));

  -- Where each player last came from. It is in no backup.
  CREATE TABLE addresses (
    player {text} PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    address {text} NOT NULL,
    seen {integer} NOT NULL);
  CREATE INDEX addresses_by_address ON addresses (address);
  CREATE INDEX addresses_by_age ON addresses (seen);

  CREATE TABLE revocations (
    kind {text} NOT NULL,
    digest {text} NOT NULL,
    position {integer} NOT NULL,
    detail {text} NOT NULL,
    PRIMARY KEY (digest, kind));
  CREATE INDEX revocations_in_order ON revocations (position);

  -- A ticket is taken until that node has gone, or has renewed its lease so often.
  ALTER TABLE tickets ADD COLUMN taken_by {integer} NOT NULL DEFAULT 0;
  ALTER TABLE tickets ADD COLUMN taken_until_beat {integer} NOT NULL DEFAULT 0;

  -- How long the arcade had run, in all, when each thing that is kept for a time was first seen.
  CREATE TABLE sightings (
    name {text} PRIMARY KEY,
    seconds {integer} NOT NULL);

  -- The rest keeps the cost of a page from growing with the history. A trigger fills it.
  CREATE INDEX matches_listed ON matches (position) WHERE listed = 1;

  ALTER TABLE seats ADD COLUMN match_game {text} NOT NULL DEFAULT '';
  ALTER TABLE seats ADD COLUMN match_listed {integer} NOT NULL DEFAULT 0;
  UPDATE seats SET match_game = game, match_listed = listed
    FROM matches WHERE matches.position = seats.position;
  CREATE INDEX seats_listed ON seats (player, position) WHERE match_listed = 1;
  CREATE INDEX seats_rated ON seats (player, match_game, position) WHERE rating_after IS NOT NULL;

  CREATE TABLE totals (
    player {text} PRIMARY KEY,
    played {integer} NOT NULL);
  INSERT INTO totals SELECT player, count(DISTINCT position) FROM seats GROUP BY player;

  CREATE TABLE daily_bests (
    player {text} NOT NULL,
    daily {text} NOT NULL,
    game {text} NOT NULL,
    mode {text} NOT NULL,
    score {integer} NOT NULL,
    position {integer} NOT NULL,
    PRIMARY KEY (player, daily, game, mode));
  CREATE INDEX daily_bests_by_score ON daily_bests (daily, game, mode, score DESC, position);
  INSERT INTO daily_bests SELECT player, daily, game, mode, score, position FROM (
    SELECT player, daily, game, mode, score, position, row_number() OVER (
      PARTITION BY player, daily, game, mode ORDER BY score DESC, position) AS place
    FROM matches JOIN seats USING (position) WHERE daily <> '') AS tries WHERE place = 1;

  {on_seat_added}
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
  {end_of_seat_added}
)"};

struct Dialect {
  std::string_view serial_key;
  std::string_view integer;
  std::string_view real;
  std::string_view blob;
  std::string_view no_bytes;
  std::string_view text;
  std::string_view on_seat_added;
  std::string_view end_of_seat_added;
};

constexpr Dialect sqlite_dialect{
    .serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT",
    .integer = "INTEGER",
    .real = "REAL",
    .blob = "BLOB",
    .no_bytes = "X''",
    .text = "TEXT",
    .on_seat_added = "CREATE TRIGGER seat_added AFTER INSERT ON seats BEGIN",
    .end_of_seat_added = "END;"};

constexpr Dialect postgres_dialect{
    .serial_key = "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
    .integer = "BIGINT",
    .real = "DOUBLE PRECISION",
    .blob = "BYTEA",
    .no_bytes = "''",
    .text = R"(TEXT COLLATE "C")",
    .on_seat_added = "CREATE FUNCTION seat_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN",
    .end_of_seat_added =
        "RETURN NULL; END $$; "
        "CREATE TRIGGER seat_added AFTER INSERT ON seats FOR EACH ROW EXECUTE FUNCTION "
        "seat_added();"};

std::string migration(std::size_t step, const Dialect& dialect) {
  return fmt::format(fmt::runtime(migrations.at(step)), fmt::arg("serial_key", dialect.serial_key),
                     fmt::arg("integer", dialect.integer), fmt::arg("real", dialect.real),
                     fmt::arg("blob", dialect.blob), fmt::arg("text", dialect.text),
                     fmt::arg("no_bytes", dialect.no_bytes),
                     fmt::arg("on_seat_added", dialect.on_seat_added),
                     fmt::arg("end_of_seat_added", dialect.end_of_seat_added));
}

void apply_migration(Database& database, std::size_t step) {
  if (database.kind() == Database::Kind::sqlite) {
    database.run_script(
        fmt::format("{} PRAGMA user_version = {}", migration(step, sqlite_dialect), step + 1));
  } else {
    database.run_script(migration(step, postgres_dialect) +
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
