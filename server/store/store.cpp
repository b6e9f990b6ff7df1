#include "server/store/store.hpp"

#include <fmt/core.h>

#include <set>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "common/replay/playback.hpp"
#include "server/store/schema.hpp"

namespace orbcade::server {

StorePaths StorePaths::under(const std::filesystem::path& data) {
  return {data / "journals", data / "replays", data / "orbcade.db"};
}

Store::Store(Catalogue games, StorePaths paths)
    : games_(games),
      paths_(std::move(paths)),
      database_(paths_.database),
      journals_(paths_.journals) {
  check_writable();
  migrate(database_);
}

void Store::save_document(std::string_view kind, const std::string& id, std::string_view body,
                          Durability durability) {
  database_.transaction(durability, [&] {
    database_.run("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", kind, id, Blob{body});
  });
}

std::vector<std::string> Store::documents(std::string_view kind) {
  std::vector<std::string> bodies;
  for (Rows rows = database_.query("SELECT body FROM documents WHERE kind = ? ORDER BY id", kind);
       rows.next();) {
    bodies.push_back(rows.text(0));
  }
  return bodies;
}

void Store::save(const v1::Room& room, Durability durability) {
  save_document("room", room.code(), room.SerializeAsString(), durability);
}

void Store::save(const v1::Tournament& tournament) {
  save_document("tournament", tournament.id(), tournament.SerializeAsString(),
                Durability::power_cut);
}

void Store::forget_room(const std::string& code) {
  database_.run("DELETE FROM documents WHERE kind = 'room' AND id = ?", code);
}

void Store::forget_tournament(const std::string& id) {
  database_.run("DELETE FROM documents WHERE kind = 'tournament' AND id = ?", id);
}

std::filesystem::path Store::replay_file(const std::string& match, std::int64_t started) const {
  return paths_.replays / utc_day(started) / (match + std::string(replay::extension));
}

replay::Replay Store::ended_journal(const std::string& match, Reason unfinished) {
  try {
    replay::Replay played = journals_.read(match);
    if (!played.complete()) {
      replay::rehash(games_, played, unfinished);
    }
    return played;
  } catch (const FileError&) {
    throw;
  } catch (const std::exception& fault) {
    journals_.set_aside(match);
    throw BadInput(fault.what());
  }
}

v1::MatchEnd Store::finish(const std::string& match, Reason unfinished) {
  if (!results_.find(match)) {
    const replay::Replay played = ended_journal(match, unfinished);
    replay::save(played, replay_file(match, played.header.started));
    results_.record(played);
  }
  journals_.remove(match);
  return results_.ending(match).value();
}

std::string Store::replay_bytes(const std::string& match, const std::string& today) {
  const std::optional<StoredMatch> stored = results_.find(match);
  if (!stored) {
    throw BadInput(fmt::format("there is no finished match \"{:.40}\" on this server", match));
  }
  if (stored->daily >= today) {
    throw BadInput("the replay of a daily challenge opens when its day has ended");
  }
  const std::filesystem::path file = replay_file(match, stored->started);
  if (!std::filesystem::exists(file)) {
    throw BadInput("the server no longer keeps that match's replay");
  }
  return read_file(file, replay::max_file_bytes);
}

void Store::erase_player(const std::string& id) {
  const Player nobody{"", "(deleted)"};
  for (const v1::PastMatch& past : results_.all_matches_of(id)) {
    const std::filesystem::path file = replay_file(past.match(), past.started());
    if (!std::filesystem::exists(file)) {
      continue;
    }
    replay::Replay played = replay::load(file);
    for (Player& player : played.header.players) {
      if (player.id == id) {
        std::erase_if(played.chat,
                      [&](const replay::ChatLine& line) { return line.name == player.name; });
        player = nobody;
      }
    }
    replay::save(played, file);
  }
  database_.transaction(Durability::power_cut, [&] {
    results_.replace_player(id, nobody);
    database_.run("DELETE FROM players WHERE id = ?", id);
  });
}

void Store::check_writable() {
  const std::filesystem::path probe = paths_.journals / "probe";
  write_file_atomically(probe, "probe");
  std::filesystem::remove(probe);
}

void Store::recover_journal(const std::string& match, bool has_room, Recovered& recovered) {
  try {
    OpenMatch open{journals_.read(match)};
    if (open.so_far.complete() || !has_room) {
      finish(match, Reason::abandoned);
      return;
    }
    const replay::Verdict verdict = replay::verify(games_, open.so_far);
    if (!verdict.last_good_tick || verdict.first_bad_tick) {
      throw BadInput(verdict.error);
    }
    // Writing it afresh drops a torn last block.
    journals_.begin(match, open.journal.begin(open.so_far));
    recovered.running.emplace(match, std::move(open));
  } catch (const BadInput& fault) {
    journals_.set_aside(match);
    recovered.warnings.push_back(fmt::format(
        "match {} cannot go on, and its journal is set aside: {}", match, fault.what()));
  } catch (const std::exception& fault) {
    recovered.warnings.push_back(fmt::format("match {} cannot go on: {}", match, fault.what()));
  }
}

Recovered Store::recover(const MatchKey& new_secret) {
  Recovered recovered;
  std::set<std::string> rooms_matches;
  for (const std::string& body : documents("room")) {
    recovered.rooms.emplace_back().ParseFromString(body);
    rooms_matches.insert(recovered.rooms.back().match());
  }
  for (const std::string& body : documents("tournament")) {
    recovered.tournaments.emplace_back().ParseFromString(body);
  }
  for (const std::string& match : journals_.matches()) {
    recover_journal(match, rooms_matches.contains(match), recovered);
  }
  for (const std::string& match : rooms_matches) {
    if (std::optional<v1::MatchEnd> end = results_.ending(match)) {
      recovered.ended.emplace(match, std::move(*end));
    }
  }
  if (documents("daily secret").empty()) {
    save_document("daily secret", "", std::string(new_secret.begin(), new_secret.end()),
                  Durability::power_cut);
  }
  const std::string secret = documents("daily secret").front();
  std::copy_n(secret.begin(), std::min(secret.size(), new_secret.size()),
              recovered.daily_secret.begin());
  return recovered;
}

void Store::abandon_all() {
  Recovered unused;
  for (const std::string& match : journals_.matches()) {
    recover_journal(match, false, unused);
  }
  database_.run("DELETE FROM documents WHERE kind = 'room'");
}

}  // namespace orbcade::server
