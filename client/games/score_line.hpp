// A match's result in a few figures.
#pragma once

#include <string>

#include "common/replay/replay.hpp"

namespace orbcade::client {

// Nothing if the game does not report it.
std::optional<std::int64_t> figure_named(const Result::Figures& figures, std::string_view name);

// Such as "2 – 1", by seat: the rounds won where a game counts those, and else the scores.
std::string score_line(const Result& result);

}  // namespace orbcade::client
