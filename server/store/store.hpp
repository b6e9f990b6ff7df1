// All that a server keeps, in SQLite and files or in PostgreSQL. It blocks, so the server reaches
// it through a StoreQueue.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/core/error.hpp"
#include "common/replay/file.hpp"
#include "server/store/moderation/audit_log.hpp"
#include "server/store/moderation/reports.hpp"
#include "server/store/replays/journals.hpp"
#include "server/store/storage.hpp"
#include "server/store/tables/accounts.hpp"
#include "server/store/tables/devices.hpp"
#include "server/store/tables/keys.hpp"
#include "server/store/tables/presence.hpp"
#include "server/store/tables/results.hpp"
#include "server/store/tables/revocations.hpp"
#include "server/store/tables/saved_rooms.hpp"

namespace orbcade::server {

// The names of what agree_on() holds. The first also tells one arcade from another.
inline constexpr std::string_view daily_secret_name = "daily secret";
// The key and certificate that nodes share.
inline constexpr std::string_view shared_certificate = "certificate";

// A request that the asker's role does not allow.
class Forbidden : public BadInput {
 public:
  using BadInput::BadInput;
};

// A match whose journal is stored up to `so_far`.
struct OpenMatch {
  replay::Replay so_far;
  replay::Journal journal;
};

// What a server finds when it starts again, or a node when it takes over from another.
struct Recovered {
  std::vector<v1::Room> rooms;
  std::vector<v1::Tournament> tournaments;
  // Whether this node is the one that runs them.
  bool is_leader = false;
  // The rooms' matches, by id: those to go on with, and those that had ended.
  std::map<std::string, OpenMatch> running;
  std::map<std::string, v1::MatchEnd> ended;
  // Whether rooms were left to be loaded by the next call.
  bool has_more = false;
  MatchKey daily_secret{};
  std::vector<std::string> warnings;
};

class Store {
 public:
  Store(Catalogue games, Storage storage);
  Store(Catalogue games, const StorePaths& paths) : Store(games, StorageSource(paths).writer()) {}

  Database& database() { return *storage_.database; }
  ReplayStorage& replays() { return *storage_.replays; }
  Accounts& accounts() { return accounts_; }
  Devices devices() { return Devices(database()); }
  Keys keys() { return Keys(database()); }
  Reports reports() { return Reports(database()); }
  AuditLog audit() { return AuditLog(database()); }
  Revocations revocations() { return Revocations(database()); }
  Results& results() { return results_; }
  Journals& journals() { return journals_; }
  Nodes& nodes() { return nodes_; }
  SavedRooms& rooms() { return rooms_; }
  Presence& presence() { return presence_; }

  void notify(const v1::Notice& notice) { database().notify(notice.SerializeAsString()); }
  // The first value ever proposed under that name.
  std::string agree_on(std::string_view name, std::string_view proposal);

  // Less any player who has been erased.
  void save(v1::Tournament tournament);
  void forget_tournament(const std::string& id);
  std::vector<v1::Tournament> tournaments();
  // Whether any node is running them.
  bool has_leader() { return database().count("SELECT count(*) FROM duties") != 0; }

  // Saves the room that names the match, and the start of its journal.
  void begin(const v1::Room& room, OpenMatch& open);
  // Turns a journal into a replay and a result, both durable. A journal with no result is halted
  // where it stops, for the reason given. Safe to repeat after a failure or a crash.
  // Throws BadInput for a journal that will never play.
  v1::MatchEnd finish(const std::string& match, Reason unfinished);
  // Throws BadInput for a match that is unknown, or a challenge of `today`, whose seed is secret.
  std::string replay_bytes(const std::string& match, const std::string& today);

  // Throws if a new match could not be started.
  void check_writable();

  // At the start. A server that is alone takes every room; a node takes none until it adopts.
  // `new_secret` is kept only on the very first start.
  Recovered recover(const MatchKey& new_secret);
  // Takes up to `count` rooms of dead nodes, and loads each of its own that is not `held`.
  Recovered adopt(std::int64_t count, const std::set<std::string>& held);
  // Ends each match that has a journal but no room. Returns what went wrong.
  std::vector<std::string> end_strays();
  // For a server that will not go on with them: ends every match, and forgets every room.
  void abandon_all();

 private:
  replay::Replay ended_journal(const std::string& match, Reason unfinished);
  void leave_out_erased(replay::Replay& played);
  void recover_match(const std::string& match, Recovered& recovered);

  Catalogue games_;
  Storage storage_;
  Accounts accounts_{database()};
  Results results_{database(), games_};
  Nodes nodes_{database()};
  SavedRooms rooms_{database(), nodes_};
  Presence presence_{database(), nodes_};
  Journals journals_{replays(), nodes_};
};

}  // namespace orbcade::server
