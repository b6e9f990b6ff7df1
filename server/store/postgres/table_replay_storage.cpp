#include "server/store/postgres/table_replay_storage.hpp"

#include <algorithm>

#include "common/core/text.hpp"

namespace orbcade::server {
namespace {

// So that no one statement runs into its time limit.
constexpr int replays_removed_at_once = 1000;
constexpr std::int64_t day_seconds = 24 * 3600;

std::int64_t start_of(Database& database, const std::string& day) {
  return database.count("SELECT CAST(extract(epoch FROM CAST(? AS date)) AS BIGINT)", day);
}

}  // namespace

TableReplayStorage::TableReplayStorage(Database& database, const std::filesystem::path& copies)
    : database_(database) {
  if (!copies.empty()) {
    copies_.emplace(std::filesystem::path(), copies);
  }
}

void TableReplayStorage::begin_journal(const std::string& match, std::string_view bytes) {
  database_.transaction(Durability::power_cut, [&] {
    remove_journal(match);
    database_.run("INSERT INTO journals VALUES (?, 0, ?)", match, Blob{bytes});
  });
}

// One statement, however many matches there are. Hex cannot hold the commas that part the values.
void TableReplayStorage::extend_journals(std::span<const JournalPart> parts) {
  std::string matches;
  std::string starts;
  std::string contents;
  for (const JournalPart& part : parts) {
    const std::string_view comma = starts.empty() ? "" : ",";
    matches.append(comma).append(to_hex(part.match));
    starts.append(comma).append(std::to_string(part.start));
    contents.append(comma).append(to_hex(part.bytes));
  }
  database_.run(
      "INSERT INTO journals "
      "SELECT convert_from(decode(id, 'hex'), 'UTF8'), start::bigint, decode(bytes, 'hex') "
      "FROM unnest(string_to_array(?, ','), string_to_array(?, ','), string_to_array(?, ',')) "
      "  AS part (id, start, bytes) "
      "ON CONFLICT (id, start) DO UPDATE SET bytes = excluded.bytes",
      matches, starts, contents);
}

std::optional<std::string> TableReplayStorage::journal(const std::string& match) {
  Rows rows = database_.query(
      "SELECT string_agg(bytes, ''::bytea ORDER BY start) FROM journals WHERE id = ?", match);
  return rows.next() && !rows.is_null(0) ? std::optional(rows.text(0)) : std::nullopt;
}

std::vector<std::string> TableReplayStorage::journals() {
  return texts_in(database_.query(
      "SELECT id FROM journals WHERE start = 0 AND id NOT LIKE '%.unplayable' ORDER BY id"));
}

std::vector<std::string> TableReplayStorage::journals_set_aside() {
  return texts_in(
      database_.query("SELECT DISTINCT id FROM journals WHERE id LIKE '%.unplayable' ORDER BY id"));
}

void TableReplayStorage::remove_journal(const std::string& match) {
  database_.run("DELETE FROM journals WHERE id = ?", match);
}

void TableReplayStorage::set_journal_aside(const std::string& match) {
  database_.run("UPDATE journals SET id = id || '.unplayable' WHERE id = ?", match);
}

void TableReplayStorage::keep_replay(const std::string& match, std::int64_t started,
                                     std::string_view bytes) {
  database_.run(
      "INSERT INTO replays (id, started, size, bytes) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (id) DO UPDATE SET size = ?3, bytes = ?4, revised = 1",
      match, started, bytes.size(), Blob{bytes});
}

void TableReplayStorage::keep_copy(const std::string& match, std::int64_t started,
                                   std::string_view bytes) {
  try {
    if (copies_) {
      copies_->keep_replay(match, started, bytes);
    }
  } catch (const std::exception&) {
    // A node's own disk must not hold up a result that the database has taken.
    return;
  }
}

std::optional<std::string> TableReplayStorage::replay(const std::string& match,
                                                      std::int64_t /*started*/) {
  Rows rows = database_.query("SELECT bytes FROM replays WHERE id = ? AND size > 0", match);
  return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
}

// The row stays, so that every node learns to drop its copy.
void TableReplayStorage::remove_replay(const std::string& match, std::int64_t started) {
  keep_replay(match, started, "");
}

void TableReplayStorage::drop_stale_copies() {
  if (!copies_) {
    return;
  }
  // A replay is revised when a player's data is deleted, and no copy may keep their name.
  Rows revised = database_.query("SELECT id, started FROM replays WHERE revised = 1");
  while (revised.next()) {
    if (const std::optional<std::string> copy =
            copies_->replay(revised.text(0), revised.integer(1));
        copy && copy != replay(revised.text(0), 0)) {
      copies_->remove_replay(revised.text(0), revised.integer(1));
    }
  }
  // A copy whose original is gone is deleted too, since no later revision would reach it.
  const std::vector<std::string> days = replay_days();
  for (const std::string& day : copies_->replay_days()) {
    if (!days.empty() && day != days.front() && std::ranges::binary_search(days, day)) {
      continue;
    }
    copies_->each_replay(day, [&](const std::filesystem::path& file) {
      if (database_.count("SELECT 1 FROM replays WHERE id = ?", file.stem().string()) == 0) {
        std::filesystem::remove(file);
      }
    });
  }
}

// Stepping from day to day along the index keeps this from reading every row.
std::vector<std::string> TableReplayStorage::replay_days() {
  std::vector<std::string> days;
  for (std::int64_t next = 0;;) {
    Rows rows = database_.query(
        "SELECT started FROM replays WHERE started >= ? ORDER BY started LIMIT 1", next);
    if (!rows.next()) {
      return days;
    }
    days.push_back(utc_day(rows.integer(0)));
    next = (rows.integer(0) / day_seconds + 1) * day_seconds;
  }
}

std::uint64_t TableReplayStorage::replay_bytes_of(const std::string& day) {
  const std::int64_t start = start_of(database_, day);
  return database_.count(
      "SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM replays "
      "WHERE started >= ? AND started < ?",
      start, start + day_seconds);
}

int TableReplayStorage::remove_replays_of(const std::string& day, std::uint64_t bytes) {
  const std::int64_t start = start_of(database_, day);
  int removed = 0;
  for (int last = replays_removed_at_once; last == replays_removed_at_once && bytes > 0;
       removed += last) {
    Rows gone = database_.query(
        "DELETE FROM replays WHERE id IN (SELECT id FROM ("
        "  SELECT id, sum(size) OVER (ORDER BY started, id) - size AS earlier FROM ("
        "    SELECT id, started, size FROM replays WHERE started >= ? AND started < ? "
        "    ORDER BY started LIMIT ?) AS oldest) AS summed WHERE earlier < ?) RETURNING size",
        start, start + day_seconds, replays_removed_at_once,
        std::min<std::uint64_t>(bytes, INT64_MAX));
    for (last = 0; gone.next(); ++last) {
      bytes -= std::min<std::uint64_t>(bytes, gone.integer(0));
    }
  }
  return removed;
}

// A standby answers queries, but refuses even a write that changes nothing.
void TableReplayStorage::check_writable() {
  remove_journal("probe");
}

}  // namespace orbcade::server
