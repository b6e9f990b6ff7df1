// One person, who finds short matches in every way that there is and plays them at random.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/system/faults/audit.hpp"

namespace orbcade::faults {

// What the people of one run like to do, which differs from seed to seed.
struct Fashion {
  std::vector<const Game*> games;
  int longest_match_ticks = 0;
  bool holds_tournament = false;
  bool holds_party = false;
  bool winding_down = false;
  std::string tournament;  // once somebody has opened it
};

class Actor {
 public:
  Actor(Stage& stage, Audit& audit, Fashion& fashion, int number);
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  // A few times a second.
  void act();
  // Starts the game on another computer, with the same key.
  void log_in_again();
  testing::SimulatedClient& any_client() { return *stage_.any_of(computers_).client; }
  // Empty if it is online with no match under way; otherwise the invariant that it waits on.
  std::string_view unfinished_business() const;

  const v1::Player& player() const { return player_; }

 private:
  struct Computer {
    testing::SimulatedClient* client = nullptr;
    std::shared_ptr<session::LiveMatch> match;
    int jumps = 0;
    int beginning = 0;
    Tick resign_at{};
  };

  void keep_online();
  void play(Computer& computer);
  void wander(testing::SimulatedClient& client);
  void join_club(testing::SimulatedClient& client, const Game& game);
  void go_to_party(testing::SimulatedClient& client, const Game& game);
  void enter_tournament(testing::SimulatedClient& client, const Game& game);

  Stage& stage_;
  Audit& audit_;
  Fashion& fashion_;
  protocol::Identity identity_;
  v1::Player player_;
  std::vector<Computer> computers_;
  int logins_ = 0;
  Instant last_heard_;
  Instant last_in_touch_;
  Instant next_idea_;
  bool entered_ = false;
};

}  // namespace orbcade::faults
