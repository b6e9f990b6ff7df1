// What a game's screen draws from, be it a live match, a replay or bots playing on a menu card.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "common/replay/replay.hpp"

namespace orbcade::session {

struct MatchInfo {
  std::string id;
  Setup setup;
  const Game* game = nullptr;
  const Mode* mode = nullptr;
  std::vector<Player> players;
  // The seats played at this computer; none when watching.
  FixedList<Seat, max_seats> local_seats;
  bool rated = false;

  // The seats in the order in which to show them: partners side by side.
  Seat seat_in_line(int place) const {
    return seat_at(mode->teams ? place / 2 + place % 2 * 2 : place);
  }

  bool is_local(Seat seat) const {
    return std::find(local_seats.begin(), local_seats.end(), seat) != local_seats.end();
  }
};

// What the server tells of a person in a live match.
struct SeatLine {
  std::optional<int> rating;
  std::optional<int> ping;  // in milliseconds
};

// References that it returns last until its next update or send().
class MatchSource {
 public:
  virtual ~MatchSource() = default;

  virtual const MatchInfo& info() const = 0;

  // The match now, with every local input so far already in it. Exact for local seats; under
  // Pacing::boards the other seats in it are stale, so draw those from confirmed().
  virtual const World& predicted() const = 0;
  // Every seat as the server had it a moment ago, advancing tick by tick. The same as predicted()
  // under other pacings, and when there are no local seats.
  virtual const World& confirmed() const = 0;
  // How far each has got towards its next tick, from 0 to 1, for motion between ticks.
  virtual float predicted_fraction() const = 0;
  virtual float confirmed_fraction() const = 0;

  // The latest gesture of a seat that is not local.
  virtual std::optional<Input> gesture(Seat seat) const = 0;
  // Goes up each time that play jumps (a seek, a reconnection): drop running effects then.
  virtual int jumps() const = 0;

  virtual SeatLine line(Seat /*seat*/) const { return {}; }

  // An input or gesture of a local seat. Gestures may be sent every frame; they are thinned out.
  virtual Refusal send(Seat seat, const Input& input) = 0;

  // The world to draw this seat from.
  const World& world_for(Seat seat) const {
    return info().is_local(seat) ? predicted() : confirmed();
  }
};

}  // namespace orbcade::session
