// The computer player: it thinks, turns its launcher where all can see, and fires.
#pragma once

#include "common/sim/bot.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::bubbles {

std::unique_ptr<Bot> make_bot(const Setup& setup, const BotSetup& bot);

}  // namespace orbcade::bubbles
