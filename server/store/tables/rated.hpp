// Which results move ratings, and who has aborted matches lately.
#pragma once

#include <array>

#include "common/replay/replay.hpp"
#include "orbcade/v1/play.pb.h"
#include "server/store/database.hpp"

namespace orbcade::server {

// A journal notes an outage of the server as two drops of seat 0 in a row, which no player can
// cause and which every release plays.
inline constexpr std::array outage_mark{Input{input_kind::drop}, Input{input_kind::drop}};

// For a finished match that began as rated. If its result was not earned, this makes it unrated and
// says why.
std::optional<v1::Voided> void_if_unearned(Catalogue games, replay::Replay& played);

// For a finished match, once void_if_unearned() has seen it.
bool moves_ratings(const replay::Replay& played);

// Times are in seconds since 1970.
struct Aborts {
  int count = 0;
  std::int64_t last_ended = 0;
};

Aborts aborts_between(Database& database, const std::string& player, std::int64_t from,
                      std::int64_t to);

}  // namespace orbcade::server
