#include "client/games/bubbles/editor/verdict.hpp"

#include "client/engine/i18n/words.hpp"
#include "common/games/bubbles/bot/solver.hpp"
#include "common/sim/bot.hpp"

namespace orbcade::client::bubbles {

void Verdict::ask(const Board& board, Jobs jobs) {
  jobs_ = std::move(jobs);
  board_ = board;
  attempts_ = 0;
  shots_.reset();
  try_again();
}

void Verdict::try_again() {
  attempt_ =
      Job<std::optional<int>>(jobs_, [board = *board_, seed = ++attempts_](const std::stop_token&) {
        return rules::attempt_level({.board = board}, seed, max_bot_level);
      });
}

bool Verdict::poll() {
  if (!attempt_.is_ready()) {
    return false;
  }
  shots_ = attempt_.take();
  if (!shots_ && attempts_ < rules::solver_attempts) {
    try_again();
  }
  return !thinking();
}

std::string Verdict::text() const {
  return thinking() ? ui::tr("The bot is trying (attempt {})", attempts_)
         : shots_   ? ui::tr("The bot cleared it. Shots: {}", *shots_)
                    : ui::tr("The bot failed {} times", attempts_);
}

}  // namespace orbcade::client::bubbles
