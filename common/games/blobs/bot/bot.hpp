// The computer player: it thinks as each pair enters, then steers there key by key.
#pragma once

#include "common/sim/bot.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::blobs {

std::unique_ptr<Bot> make_bot(const Setup& setup, const BotSetup& bot);

}  // namespace orbcade::blobs
