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
  const Job::Work attempt = [](std::string_view input) {
    const auto board = unpack<Board>(input);
    return packed(rules::attempt_level({.board = board}, unpack<int>(input), max_bot_level));
  };
  attempt_ = start_job(jobs_, attempt, packed(*board_) + packed(++attempts_));
}

bool Verdict::poll() {
  if (!attempt_ || !attempt_->is_done()) {
    return false;
  }
  std::string_view output = attempt_->output();
  shots_ = unpack<std::optional<int>>(output);
  attempt_.reset();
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
