#include "server/store/table_shelf.hpp"

#include <algorithm>

#include "common/core/text.hpp"

namespace orbcade::server {
namespace {

constexpr int max_copies_megabytes = 512;
// So that no one statement runs into its time limit.
constexpr int replays_removed_at_once = 5000;

}  // namespace

TableShelf::TableShelf(Database& database, const std::filesystem::path& copies)
    : database_(database) {
  if (!copies.empty()) {
    copies_.emplace(std::filesystem::path(), copies);
  }
}

void TableShelf::begin_journal(const std::string& match, std::string_view bytes) {
  database_.transaction(Durability::power_cut, [&] {
    remove_journal(match);
    database_.run("INSERT INTO journals VALUES (?, 0, ?)", match, Blob{bytes});
  });
}

// One statement, however many matches there are. Hex cannot hold the commas that part the values.
void TableShelf::extend_journals(std::span<const JournalPart> parts) {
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

std::optional<std::string> TableShelf::journal(const std::string& match) {
  Rows rows = database_.query(
      "SELECT string_agg(bytes, ''::bytea ORDER BY start) FROM journals WHERE id = ?", match);
  return rows.next() && !rows.is_null(0) ? std::optional(rows.text(0)) : std::nullopt;
}

std::vector<std::string> TableShelf::journals() {
  std::vector<std::string> ids;
  Rows rows = database_.query(
      "SELECT id FROM journals WHERE start = 0 AND id NOT LIKE '%.unplayable' ORDER BY id");
  while (rows.next()) {
    ids.push_back(rows.text(0));
  }
  return ids;
}

void TableShelf::remove_journal(const std::string& match) {
  database_.run("DELETE FROM journals WHERE id = ?", match);
}

void TableShelf::set_journal_aside(const std::string& match) {
  database_.run("UPDATE journals SET id = id || '.unplayable' WHERE id = ?", match);
}

void TableShelf::keep_replay(const std::string& match, std::int64_t started,
                             std::string_view bytes) {
  database_.run(
      "INSERT INTO replays (id, started, size, bytes) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (id) DO UPDATE SET size = ?3, bytes = ?4, revised = 1",
      match, started, bytes.size(), Blob{bytes});
}

void TableShelf::keep_copy(const std::string& match, std::int64_t started, std::string_view bytes) {
  try {
    if (copies_) {
      copies_->keep_replay(match, started, bytes);
    }
  } catch (const std::exception&) {
    // A node's own disk must not hold up a result that the database has taken.
    return;
  }
}

std::optional<std::string> TableShelf::replay(const std::string& match, std::int64_t /*started*/) {
  Rows rows = database_.query("SELECT bytes FROM replays WHERE id = ?", match);
  return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
}

void TableShelf::prune_copies(Retention keep, std::int64_t now) {
  // A replay is revised when a player's data is deleted, and no copy may keep their name.
  Rows revised = database_.query("SELECT id, started FROM replays WHERE revised = 1");
  while (revised.next()) {
    const std::filesystem::path file = copies_->replay_file(revised.text(0), revised.integer(1));
    if (const std::optional<std::string> copy =
            copies_->replay(revised.text(0), revised.integer(1));
        copy && copy != replay(revised.text(0), 0)) {
      std::filesystem::remove(file);
    }
  }
  // Nor may one outlast its original, which could then not be revised.
  const std::string oldest_day =
      utc_day(database_.count("SELECT coalesce(min(started), 0) FROM replays"));
  for (const std::string& day : copies_->days()) {
    if (day > oldest_day) {
      break;
    }
    copies_->each_replay(day, [&](const std::filesystem::path& file) {
      if (day < oldest_day ||
          database_.count("SELECT 1 FROM replays WHERE id = ?", file.stem().string()) == 0) {
        std::filesystem::remove(file);
      }
    });
  }
  keep.megabytes =
      keep.megabytes == 0 ? max_copies_megabytes : std::min(keep.megabytes, max_copies_megabytes);
  copies_->prune_replays(keep, now);
}

int TableShelf::prune_replays(const Retention& keep, std::int64_t now) {
  if (copies_) {
    prune_copies(keep, now);
  }
  std::int64_t first_kept = keep.days == 0 ? 0 : now - std::int64_t{keep.days} * 24 * 3600;
  if (keep.megabytes != 0) {
    first_kept = std::max(
        first_kept,
        database_.count("SELECT started + 1 FROM ("
                        "  SELECT started, sum(size) OVER (ORDER BY started DESC) AS total "
                        "  FROM replays) AS newest WHERE total > ? LIMIT 1",
                        std::int64_t{keep.megabytes} << 20));
  }
  std::int64_t removed = 0;
  for (std::int64_t last = replays_removed_at_once; last == replays_removed_at_once;
       removed += last) {
    last = database_.count(
        "WITH gone AS (DELETE FROM replays WHERE id IN "
        "  (SELECT id FROM replays WHERE started < ? LIMIT ?) RETURNING 1) "
        "SELECT count(*) FROM gone",
        first_kept, replays_removed_at_once);
  }
  return static_cast<int>(removed);
}

// A standby answers queries, but refuses even a write that changes nothing.
void TableShelf::check_writable() {
  remove_journal("probe");
}

}  // namespace orbcade::server
