// A bot that plays over a session like any person: it predicts its own seat and sends inputs.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/session/session.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::session {

// A match that this client played or watched to its end.
struct PlayedMatch {
  MatchInfo info;
  Result result;
  int corrections = 0;
  int reconnects = 0;
};

struct BotHabits {
  int level = default_bot_level;
  std::uint64_t seed = 0;
  Tick resign_at = never;
  // For games played in turns, whose bots think for long. Boards are thought about at once.
  Jobs slow_thinker = run_at_once;
};

// Finding a match is its owner's job; it only answers a tournament's call by itself.
class BotPlayer {
 public:
  BotPlayer(Session& session, BotHabits habits) : session_(session), habits_(std::move(habits)) {}

  // Updates the session too. Returns a match once, when it has ended.
  std::optional<PlayedMatch> update(Instant now);
  void resign_now() { habits_.resign_at = Tick{0}; }

 private:
  void take_seat(LiveMatch& match);
  void answer_call(Instant now);

  Session& session_;
  BotHabits habits_;
  std::shared_ptr<LiveMatch> match_;
  bool reported_ = false;
  int reconnects_before_ = 0;
  Instant next_answer_;
};

}  // namespace orbcade::session
