#include "server/store/upkeep/pruning.hpp"

#include <map>

#include "common/core/text.hpp"

namespace orbcade::server {
namespace {

constexpr std::int64_t seconds_in_day = 24 * 3600;
constexpr std::uint64_t whole_day = UINT64_MAX;
// The sighting that holds the total itself.
constexpr std::string_view total_name = "now";

// In seconds of running time. What is not among `names` is forgotten.
std::map<std::string, std::int64_t> ages_of(Database& database,
                                            const std::vector<std::string>& names,
                                            std::int64_t total) {
  std::map<std::string, std::int64_t> known;
  for (Rows rows =
           database.query("SELECT name, seconds FROM sightings WHERE name <> ?", total_name);
       rows.next();) {
    known[rows.text(0)] = rows.integer(1);
  }
  std::map<std::string, std::int64_t> ages;
  for (const std::string& name : names) {
    const auto sighting = known.extract(name);
    ages[name] = sighting ? total - sighting.mapped() : 0;
    if (!sighting) {
      database.run("INSERT INTO sightings VALUES (?, ?) ON CONFLICT DO NOTHING", name, total);
    }
  }
  for (const auto& [gone, seconds] : known) {
    database.run("DELETE FROM sightings WHERE name = ?", gone);
  }
  return ages;
}

}  // namespace

int trim_replays(ReplayStorage& replays, int megabytes) {
  if (megabytes == 0) {
    return 0;
  }
  std::uint64_t room = std::uint64_t{1 << 20} * megabytes;
  bool is_full = false;
  int removed = 0;
  const std::vector<std::string> days = replays.replay_days();
  for (auto day = days.rbegin(); day != days.rend(); ++day) {
    const std::uint64_t bytes = is_full ? whole_day : replays.replay_bytes_of(*day);
    is_full = bytes > room;
    removed += is_full ? replays.remove_replays_of(*day, bytes - room) : 0;
    room -= std::min(room, bytes);
  }
  return removed;
}

int trim_copies(ReplayStorage& copies, const Retention& keep) {
  constexpr int most_megabytes = 512;
  return trim_replays(
      copies, keep.megabytes == 0 ? most_megabytes : std::min(keep.megabytes, most_megabytes));
}

// Nodes that run side by side do not add up: the total is that of the one furthest ahead.
std::int64_t Pruner::running_total(Database& database, std::chrono::seconds running) {
  if (!total_at_start_) {
    total_at_start_ = database.count("SELECT seconds FROM sightings WHERE name = ?", total_name) -
                      running.count();
  }
  return database.count(
      "INSERT INTO sightings VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET seconds = "
      "CASE WHEN sightings.seconds > ?2 THEN sightings.seconds ELSE ?2 END RETURNING seconds",
      total_name, *total_at_start_ + running.count());
}

int Pruner::prune(Store& store, const Retention& keep, std::int64_t calendar_seconds,
                  std::chrono::seconds running) {
  ReplayStorage& replays = store.replays();
  int removed = trim_replays(replays, keep.megabytes);
  std::vector<std::string> names = replays.replay_days();
  std::ranges::move(replays.journals_set_aside(), std::back_inserter(names));
  const std::int64_t kept_seconds = keep.days * seconds_in_day;
  const std::string first_day = utc_day(calendar_seconds - kept_seconds);
  const std::int64_t total = running_total(store.database(), running);
  for (const auto& [name, age] : ages_of(store.database(), names, total)) {
    if (!name.ends_with(set_aside_suffix)) {
      const bool is_old = keep.days != 0 && name < first_day && age >= kept_seconds;
      removed += is_old ? replays.remove_replays_of(name, whole_day) : 0;
    } else if (age >= set_aside_journal_days * seconds_in_day) {
      replays.remove_journal(name);
      ++removed;
    }
  }
  replays.drop_stale_copies();
  return removed;
}

}  // namespace orbcade::server
