// The journals of running matches. What the replay storage refuses is kept here, and offered again.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/replay/replay.hpp"
#include "server/store/replays/replay_storage.hpp"
#include "server/store/tables/nodes.hpp"

namespace orbcade::server {

class Journals {
 public:
  Journals(ReplayStorage& replays, Nodes& nodes) : replays_(replays), nodes_(nodes) {}

  // Replaces any journal of that match.
  void begin(const std::string& match, std::string_view bytes);
  // For the next flush.
  void add(const std::string& match, std::string_view bytes, bool durable);
  void flush();
  // Up to the last whole block, with whatever the replay storage has not yet taken. Throws BadInput
  // if there is no such journal.
  replay::Replay read(const std::string& match);
  void remove(const std::string& match);
  void set_aside(const std::string& match);
  // For a node that has lost its matches.
  void forget_all();

  std::vector<std::string> matches() { return replays_.journals(); }

 private:
  struct Tail {
    std::size_t stored = 0;
    std::string unwritten;
    bool durable = false;
  };

  ReplayStorage& replays_;
  Nodes& nodes_;
  std::map<std::string, Tail, std::less<>> tails_;
};

}  // namespace orbcade::server
