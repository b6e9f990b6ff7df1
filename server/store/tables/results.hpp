// Finished matches and what follows from them: ratings, leaderboards, histories, daily boards.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/replay/replay.hpp"
#include "orbcade/v1/community.pb.h"
#include "orbcade/v1/play.pb.h"
#include "server/store/database.hpp"

namespace orbcade::server {

struct StoredMatch {
  std::int64_t started = 0;
  bool listed = false;
  std::string daily;
  bool shared = false;
};

v1::PastMatch summary_of(const replay::Header& header, const v1::Result& result);

class Results {
 public:
  Results(Database& database, Catalogue games) : database_(database), games_(games) {}

  // Does nothing for a match that is recorded already, so a result counts once.
  void record(const replay::Replay& replay, const std::optional<v1::Voided>& voided = {});
  std::optional<v1::MatchEnd> ending(const std::string& match);
  std::optional<StoredMatch> find(const std::string& match);
  void set_shared(const std::string& match, bool shared);
  bool has_played(const std::string& player, const std::string& match);

  // Banned players are left out of boards and of recent().
  v1::Leaderboard leaderboard(const std::string& game);
  // Only a player themself is shown their unlisted matches.
  v1::Profile profile(const v1::Player& player, std::int64_t before, bool own);
  v1::DailyBoard daily_board(const std::string& game, const std::string& mode,
                             const std::string& day);
  // The newest listed matches.
  std::vector<v1::PastMatch> recent(int count);
  // One page, newest first, from `before` or with 0 from the start.
  std::vector<v1::PastMatch> history(const std::string& player, std::int64_t before, bool own);
  void replace_player(v1::PastMatch past, const std::string& id, const Player& stand_in);

 private:
  void rate(const replay::Replay& replay, std::int64_t position);

  Database& database_;
  Catalogue games_;
};

}  // namespace orbcade::server
