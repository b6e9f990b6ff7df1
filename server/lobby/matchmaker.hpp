// Quick match: pairs waiting players whose ratings are close, less close the longer they wait.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "server/lobby/rooms.hpp"

namespace orbcade::server {

class Matchmaker {
 public:
  Matchmaker(Context& context, Directory& directory, Rooms& rooms);

  // Replaces what the player was waiting for. Both throw BadInput.
  void enqueue(const Visitor& visitor, const v1::Queue& request);
  void play_bot(const Visitor& visitor, const v1::AcceptBot& request);
  void remove(const std::string& player);
  std::size_t waiting() const { return tickets_.size(); }

 private:
  using GameMode = std::pair<std::string, std::string>;

  struct Ticket {
    std::vector<GameMode> games;
    Instant since;
    bool bot_offered = false;
  };
  struct Candidate {
    std::string player;
    double rating = 0;
    double window = 0;
  };

  void review();
  void pair_up(const GameMode& game, std::vector<Candidate>& candidates);
  void start(const GameMode& game, const std::vector<std::string>& players);
  void tell(const std::string& player);

  Context& context_;
  Directory& directory_;
  Rooms& rooms_;
  std::map<std::string, Ticket> tickets_;
  Alarm alarm_;
};

}  // namespace orbcade::server
