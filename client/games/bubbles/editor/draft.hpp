// The levels that the editor is working on, with their history. It knows nothing of the screen.
#pragma once

#include <deque>

#include "client/games/bubbles/art/art.hpp"
#include "common/games/bubbles/levels/level.hpp"

namespace orbcade::client::bubbles {

class Draft {
 public:
  static constexpr std::size_t max_undo_steps = 200;

  // With no levels, it starts with an empty one.
  explicit Draft(std::vector<rules::Level> levels = {});

  const std::vector<rules::Level>& levels() const { return now_.levels; }
  const rules::Level& level() const { return now_.levels[now_.chosen]; }
  int chosen() const { return now_.chosen; }
  void choose(int position);

  // Changes join into one undo step until end_step(), so that a drag is undone whole.
  void paint(Cell cell, Bubble bubble, bool mirrored);
  // Repaints the connected cells that hold the same as this one.
  void fill(Cell cell, Bubble bubble, bool mirrored);
  void rename(const std::string& name);
  void set_par(int par);
  void end_step() { step_open_ = false; }

  // Each of these is a step of its own.
  void flip();
  void add(const rules::Level& level);  // after the chosen one
  void remove();
  void move(int places);

  // Puts levels before its own, as if they had always been there: no undo removes them.
  void put_first(const std::vector<rules::Level>& earlier);

  bool full() const { return levels().size() >= rules::max_levels_in_file; }
  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  void undo();
  void redo();

  bool unsaved() const { return levels() != saved_; }
  void mark_saved() { saved_ = levels(); }
  // The first level that a file could not hold, as it has no coloured bubble.
  std::optional<int> first_empty() const;

 private:
  struct Version {
    std::vector<rules::Level> levels;
    int chosen = 0;
  };

  void change_level(const rules::Level& changed);
  void remember();
  void begin_own_step();

  Version now_;
  std::deque<Version> past_;
  std::vector<Version> future_;
  std::vector<rules::Level> saved_;
  bool step_open_ = false;
};

}  // namespace orbcade::client::bubbles
