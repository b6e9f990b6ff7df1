// Computer players. They try clicks on a copy of the field; a higher level tries more, sooner.
#pragma once

#include "common/sim/bot.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::ripple {

std::unique_ptr<Bot> make_bot(const Setup& setup, const BotSetup& bot);

// Shows the sandbox off for half a minute, then leaves.
std::unique_ptr<Bot> make_sandbox_bot(const Setup& setup, const BotSetup& bot);

}  // namespace orbcade::ripple
