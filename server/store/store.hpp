// All that a server keeps on disk. It blocks, so the server reaches it through a StoreQueue.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/replay/file.hpp"
#include "orbcade/v1/lobby.pb.h"
#include "server/store/accounts.hpp"
#include "server/store/journals.hpp"
#include "server/store/results.hpp"

namespace orbcade::server {

// In a data folder: the key and certificate that a server makes for itself.
inline constexpr std::string_view certificate_file = "server.pem";

struct StorePaths {
  std::filesystem::path journals;
  std::filesystem::path replays;
  std::filesystem::path database;  // empty: in memory

  static StorePaths under(const std::filesystem::path& data);
};

// A match whose journal is on disk up to `so_far`.
struct OpenMatch {
  replay::Replay so_far;
  replay::Journal journal;
};

// What a server that starts again finds.
struct Recovered {
  std::vector<v1::Room> rooms;
  std::vector<v1::Tournament> tournaments;
  // The rooms' matches, by id: those to go on with, and those that had ended.
  std::map<std::string, OpenMatch> running;
  std::map<std::string, v1::MatchEnd> ended;
  MatchKey daily_secret{};
  std::vector<std::string> warnings;
};

class Store {
 public:
  Store(Catalogue games, StorePaths paths);

  Accounts& accounts() { return accounts_; }
  Results& results() { return results_; }
  Journals& journals() { return journals_; }

  void save(const v1::Room& room, Durability durability);
  void save(const v1::Tournament& tournament);
  void forget_room(const std::string& code);
  void forget_tournament(const std::string& id);

  // Turns a journal into a replay file and a result, both durable. A journal with no result is
  // halted where it stops, for the reason given. Safe to repeat after a failure or a crash.
  // Throws BadInput for a journal that will never play.
  v1::MatchEnd finish(const std::string& match, Reason unfinished);
  // Throws BadInput for a match that is unknown, or a challenge of `today`, whose seed is secret.
  std::string replay_bytes(const std::string& match, const std::string& today);

  // Removes the account, and its name and chat from finished matches and their replays.
  void erase_player(const std::string& id);

  // Throws if a new match could not be started.
  void check_writable();

  // `new_secret` is kept only on the very first start.
  Recovered recover(const MatchKey& new_secret);
  // For a server that will not go on with them: ends every match that has a journal.
  void abandon_all();

 private:
  std::filesystem::path replay_file(const std::string& match, std::int64_t started) const;
  void save_document(std::string_view kind, const std::string& id, std::string_view body,
                     Durability durability);
  std::vector<std::string> documents(std::string_view kind);
  replay::Replay ended_journal(const std::string& match, Reason unfinished);
  void recover_journal(const std::string& match, bool has_room, Recovered& recovered);

  Catalogue games_;
  StorePaths paths_;
  Database database_;
  Accounts accounts_{database_};
  Results results_{database_};
  Journals journals_;
};

}  // namespace orbcade::server
