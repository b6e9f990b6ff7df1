// The positions that a player has saved in one game, and the controls to save, send and open them.
// Each is a line of positions/GAME.txt in the profile, newest first.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

class SavedPositions {
 public:
  static constexpr std::size_t most = 1000;

  // Each throws BadInput for a text that is not a position.
  using Open = void (*)(Shell& shell, const std::string& text);
  // From a link in any form to a position's text.
  using ReadLink = std::string (*)(std::string_view pasted);
  using Picture = void (*)(gfx::Canvas& canvas, const std::string& text, const gfx::Rect& area);

  SavedPositions(Shell& shell, std::string_view game);

  // Each returns true if it has opened a position, in place of the top screen.
  // The buttons take a row off `area`.
  bool buttons(gfx::Rect& area, const std::string& current, Open open,
               ReadLink read_link = nullptr);
  // `shape` is a picture's height over its width.
  bool list(const gfx::Rect& area, float shape, Picture picture, Open open);

 private:
  void change(const std::function<void(std::vector<std::string>&)>& edit);
  void load();
  void replace_screen(const std::string& text, Open open);
  void report_failure(const std::function<void()>& work);

  Shell& shell_;
  std::string game_;
  std::filesystem::path file_;
  std::vector<std::string> texts_;
};

}  // namespace orbcade::client
