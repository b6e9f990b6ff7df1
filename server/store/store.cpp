// What a running server stores. recovery.cpp has what it does about matches left unfinished.
#include "server/store/store.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/replay/playback.hpp"
#include "server/store/postgres.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/table_shelf.hpp"

namespace orbcade::server {

StorePaths StorePaths::under(const std::filesystem::path& data, std::string url) {
  return {data / "journals", data / "replays", data / "orbcade.db", std::move(url)};
}

Storage Storage::open(const StorePaths& paths, std::function<void(std::string_view)> notify) {
  Storage storage;
  if (paths.url.empty()) {
    storage.shelf = std::make_unique<FileShelf>(paths.journals, paths.replays);
    // It makes the folders, and gives a clearer complaint than SQLite would.
    if (!std::filesystem::exists(paths.database)) {
      storage.shelf->check_writable();
    }
    storage.database =
        std::make_unique<Sqlite>(paths.database, Sqlite::Access::write, std::move(notify));
  } else {
    storage.database = std::make_unique<Postgres>(paths.url);
    storage.shelf = std::make_unique<TableShelf>(*storage.database, paths.replays);
  }
  return storage;
}

Store::Store(Catalogue games, Storage storage) : games_(games), storage_(std::move(storage)) {
  migrate(database());
}

std::string Store::agree_on(std::string_view name, std::string_view proposal) {
  constexpr std::string_view find = "SELECT body FROM documents WHERE kind = ? AND id = ''";
  Rows rows = database().query(find, name);
  if (!rows.next()) {
    database().transaction(Durability::power_cut, [&] {
      database().run("INSERT INTO documents VALUES (?, '', ?) ON CONFLICT DO NOTHING", name,
                     Blob{proposal});
    });
    rows = database().query(find, name);
    rows.next();
  }
  return rows.text(0);
}

void Store::save(const v1::Tournament& tournament) {
  nodes_.guard([&] {
    database().transaction(Durability::power_cut, [&] {
      database().run(
          "INSERT INTO documents VALUES ('tournament', ?1, ?2) "
          "ON CONFLICT (kind, id) DO UPDATE SET body = ?2",
          tournament.id(), Blob{tournament.SerializeAsString()});
    });
  });
}

void Store::forget_tournament(const std::string& id) {
  nodes_.guard(
      [&] { database().run("DELETE FROM documents WHERE kind = 'tournament' AND id = ?", id); });
}

std::vector<v1::Tournament> Store::tournaments() {
  return messages_in<v1::Tournament>(
      database().query("SELECT body FROM documents WHERE kind = 'tournament' ORDER BY id"));
}

void Store::begin(const v1::Room& room, OpenMatch& open) {
  open.journal = {};
  nodes_.guard([&] {
    rooms_.save(room, Durability::power_cut);
    journals_.begin(open.so_far.header.match, open.journal.begin(open.so_far));
  });
}

replay::Replay Store::ended_journal(const std::string& match, Reason unfinished) {
  try {
    replay::Replay played = journals_.read(match);
    try {
      if (!played.complete()) {
        replay::rehash(games_, played, unfinished);
      }
    } catch (const std::exception& fault) {
      throw BadInput(fault.what());
    }
    return played;
  } catch (const BadInput&) {
    journals_.set_aside(match);
    throw;
  }
}

v1::MatchEnd Store::finish(const std::string& match, Reason unfinished) {
  if (!results_.find(match)) {
    const replay::Replay played = ended_journal(match, unfinished);
    const std::string bytes = replay::encode(played);
    nodes_.guard([&] {
      shelf().keep_replay(match, played.header.started, bytes);
      results_.record(played);
    });
    shelf().keep_copy(match, played.header.started, bytes);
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
  std::optional<std::string> bytes = shelf().replay(match, stored->started);
  if (!bytes) {
    throw BadInput("the server no longer keeps that match's replay");
  }
  return std::move(*bytes);
}

void Store::erase_player(const std::string& id) {
  const Player nobody{"", "(deleted)"};
  for (const v1::PastMatch& past : results_.all_matches_of(id)) {
    const std::optional<std::string> bytes = shelf().replay(past.match(), past.started());
    if (!bytes) {
      continue;
    }
    replay::Replay played = replay::decode(*bytes);
    for (Player& player : played.header.players) {
      if (player.id == id) {
        std::erase_if(played.chat,
                      [&](const replay::ChatLine& line) { return line.name == player.name; });
        player = nobody;
      }
    }
    shelf().keep_replay(past.match(), past.started(), replay::encode(played));
  }
  database().transaction(Durability::power_cut, [&] {
    results_.replace_player(id, nobody);
    database().run("DELETE FROM players WHERE id = ?", id);
  });
}

}  // namespace orbcade::server
