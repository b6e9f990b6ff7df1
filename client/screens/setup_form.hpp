// The rows for a mode's settings and level, built from its table.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client {

class SetupForm {
 public:
  // `hidden` are the keys of settings that are chosen elsewhere.
  SetupForm(Shell& shell, const GameEntry& entry, const Mode& mode,
            std::span<const std::string_view> hidden = {});

  int rows() const;
  // Takes its rows off the top of `area`. True if the player changed `setup`.
  bool edit(ui::Ui& ui, gfx::Rect& area, Setup& setup) const;

 private:
  std::vector<const SettingSpec*> settings_;
  std::vector<LevelChoice> levels_;
};

}  // namespace orbcade::client
