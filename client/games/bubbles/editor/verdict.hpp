// Asks the bot whether a level can be cleared, one match at a time in the background.
#pragma once

#include "client/games/bubbles/art/art.hpp"
#include "common/core/jobs.hpp"
#include "common/games/bubbles/levels/level.hpp"

namespace orbcade::client::bubbles {

class Verdict {
 public:
  void ask(const Board& board, Jobs jobs);
  // Takes in a finished attempt and starts the next. True when that settled the question.
  bool poll();

  bool thinking() const { return attempt_ != nullptr; }
  bool is_about(const Board& board) const { return board_ == board; }
  bool cleared() const { return shots_.has_value(); }
  // Translated.
  std::string text() const;

 private:
  void try_again();

  std::optional<Board> board_;
  int attempts_ = 0;
  std::optional<int> shots_;
  Jobs jobs_;
  std::shared_ptr<Job> attempt_;
};

}  // namespace orbcade::client::bubbles
