// The computer at the table: it plans off the match thread, lines up in view, and strikes with its
// level's error.
#pragma once

#include "common/sim/bot.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::pool {

std::unique_ptr<Bot> make_bot(const Setup& setup, const BotSetup& bot);

}  // namespace orbcade::pool
