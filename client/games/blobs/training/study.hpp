// What the board editor holds: a position, the step of it that shows, and the way back.
#pragma once

#include "client/games/blobs/training/position.hpp"
#include "common/core/random.hpp"
#include "common/games/blobs/bot/search.hpp"

namespace orbcade::client::blobs {

class Study {
 public:
  explicit Study(Position position);

  const Position& position() const { return now_.position; }
  const Step& step() const { return steps_[now_.step]; }
  std::size_t step_number() const { return now_.step; }
  std::size_t last_step() const { return steps_.size() - 1; }
  // The length of the chain that the step is part of.
  int links() const;
  // Null during a chain, and when the pairs have run out.
  const rules::Pair* pair_in_hand() const;

  void go_to(std::size_t step) { now_.step = std::min(step, last_step()); }

  // Call it before a change, or before a stroke of several.
  void remember();
  bool can_undo() const { return !before_.empty(); }
  void undo();

  void replace(Position position);
  // The board that shows becomes the start. Above a column, the cell falls onto it.
  void paint(int x, int y, rules::Cell cell);
  // Painting a half empty removes its pair.
  void paint_pair(std::size_t turn, bool partner, rules::Cell cell);
  void add_pairs(int count, Random& random);
  void play(rules::Placement placement);

  // The top bot's way to its longest chain with the coming pairs. With none, it picks one itself.
  const rules::Plan& hint();

 private:
  struct Version {
    Position position;
    std::size_t step = 0;
  };

  void update();

  Version now_;
  std::vector<Step> steps_;
  std::vector<Version> before_;
  std::optional<std::size_t> hinted_step_;
  rules::Plan hint_;
};

}  // namespace orbcade::client::blobs
