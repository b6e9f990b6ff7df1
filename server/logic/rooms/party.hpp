// A party's guests, rounds and standings. These change its room's message and nothing else.
#pragma once

#include <optional>
#include <string>

#include "common/core/random.hpp"
#include "common/sim/game.hpp"
#include "orbcade/v1/lobby.pb.h"

namespace orbcade::server::party {

inline constexpr int max_members = 32;
inline constexpr int max_guests = 96;
inline constexpr int usual_bot_level = 2;

v1::Party::Guest* find_guest(v1::Party& party, const std::string& id);
// For a new member. One who has been here before has their points back.
void add_guest(v1::Room& room, const v1::Player& player);
// For a member who has left. Their row stays if they have played.
void note_departure(v1::Party& party, const std::string& id);
// For a player who has been deleted.
void forget_player(v1::Party& party, const std::string& id);

// Where they have a match that is not over.
std::optional<int> table_of(const v1::Party& party, const std::string& id);

bool all_are_ready(const v1::Room& room);
// "GAME:MODE", with chance among equals. Empty if nobody has voted.
std::string favourite(const v1::Party& party, Random& random);
// Seats everyone who is there, at tables of one size.
void begin_round(v1::Room& room, const Mode& mode, Random& random);
// The round ends with its last table.
void note_result(v1::Party& party, int table, const v1::Result& result);
void start_over(v1::Room& room);

}  // namespace orbcade::server::party
