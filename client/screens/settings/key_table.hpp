// The table in which the player rebinds each game's keys and gamepad buttons.
#pragma once

#include "client/games/catalogue/entries.hpp"
#include "client/profile/settings.hpp"

namespace orbcade::client {

class KeyTable {
 public:
  // It opens on `game`, or on the first.
  KeyTable(ui::Ui& ui, Settings& settings, std::string_view game);

  void draw(gfx::Rect area);
  // While a key is being asked for.
  void draw_prompt();

 private:
  struct Cell {
    std::size_t action;
    int slot;
  };

  const GameEntry& entry() const { return *game_entries()[game_]; }
  std::vector<ActionSpec> actions() const { return with_shell_actions(entry().actions); }
  void draw_row(gfx::Rect row, std::size_t action, Binding binding);
  void assign(ui::Key key);

  ui::Ui& ui_;
  Settings& settings_;
  int game_ = 0;
  int slot_ = 0;  // a compact screen shows one at a time
  std::optional<Cell> asking_;
};

}  // namespace orbcade::client
