// A tournament's pairings: a knock-out's bracket, or the rounds and standings of the other formats.
#pragma once

#include "client/screens/community/hub.hpp"

namespace orbcade::client::community {

inline constexpr float tie_height = 64;

// A live one opens its match, and a finished one its replay.
void draw_tie(Hub& hub, const v1::Tournament& tournament, int position, Rect card);

// `round` is the one that the player has turned to, where one shows at a time.
void draw_knock_out(Hub& hub, const v1::Tournament& tournament, const Rect& area,
                    std::optional<int>& round);
void draw_league_round(Hub& hub, const v1::Tournament& tournament, Rect area,
                       std::optional<int>& round);
void draw_league_table(Hub& hub, const v1::Tournament& tournament, const Rect& area);

}  // namespace orbcade::client::community
