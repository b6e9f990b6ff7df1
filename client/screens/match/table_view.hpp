// A live match shown small and silent, beside others: a party's table, or the lobby's.
#pragma once

#include "client/games/game_entry.hpp"
#include "client/session/live_match.hpp"

namespace orbcade::client {

inline constexpr float table_aspect = 16.0F / 9;

class TableView {
 public:
  explicit TableView(Shell& shell) : shell_(shell), bare_(shell.canvas(), silence_) {}

  // With no match yet, it shows the game's poster.
  void draw(const gfx::Rect& area, const GameEntry& entry,
            const std::shared_ptr<session::LiveMatch>& match);

 private:
  Shell& shell_;
  audio::Audio silence_;
  ui::Ui bare_;  // it gets no input, and is wide on any screen
  std::shared_ptr<session::LiveMatch> match_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace orbcade::client
