// Deleting a player: from results, replays, tournaments and the database's free space.
#pragma once

#include "server/store/store.hpp"

namespace orbcade::server {

// Each leaves a stand-in with no id, so that the others' results stay whole.
void remove_player(replay::Replay& played, const std::string& id);
void remove_player(v1::Tournament& tournament, const std::string& id);

struct ErasureStep {
  bool done = false;
  int matches = 0;
  // Replays and journals that could not be read whole, and so were cut short or removed.
  std::vector<std::string> damaged;
};

// One short step, so that other work never waits long. Call Accounts::begin_erasing() first, and
// this until it is done. A crash between steps loses nothing.
ErasureStep erase_some_more(Store& store, const std::string& id);
// The same, but nothing until they are in no room: by then the match that they resigned is stored.
ErasureStep erase_once_gone(Store& store, const std::string& id);

// Rewrites a SQLite file, if a deletion found it too large to do so while serving.
void finish_scrubbing(Database& database);

}  // namespace orbcade::server
