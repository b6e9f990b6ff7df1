// What a store does about matches that a stopped server or a dead node left unfinished.
#include <fmt/core.h>

#include <limits>

#include "common/core/error.hpp"
#include "common/replay/playback.hpp"
#include "server/store/store.hpp"

namespace orbcade::server {
namespace {

// Each match is played again from its start, while the node's own matches and lease wait. This much
// takes a tenth of a second or so.
constexpr std::int64_t ticks_adopted_at_once = 500'000;

}  // namespace

void Store::recover_match(const std::string& match, Recovered& recovered) {
  try {
    if (results_.find(match)) {
      recovered.ended.emplace(match, finish(match, Reason::abandoned));
      return;
    }
    OpenMatch open{journals_.read(match)};
    if (open.so_far.complete()) {
      recovered.ended.emplace(match, finish(match, Reason::abandoned));
      return;
    }
    const replay::Verdict verdict = replay::verify(games_, open.so_far);
    if (!verdict.last_good_tick || verdict.first_bad_tick) {
      throw BadInput(verdict.error);
    }
    // Writing it afresh drops a torn last block.
    journals_.begin(match, open.journal.begin(open.so_far));
    recovered.running.emplace(match, std::move(open));
  } catch (const BadInput& fault) {
    journals_.set_aside(match);
    recovered.warnings.push_back(fmt::format(
        "match {} cannot go on, and its journal is set aside: {}", match, fault.what()));
  }
}

Recovered Store::adopt(std::int64_t count, const std::set<std::string>& held) {
  Recovered recovered;
  recovered.is_leader = rooms_.adopt(count, games_);
  recovered.tournaments = tournaments();
  std::int64_t ticks = 0;
  for (v1::Room& room : rooms_.own(held)) {
    // A tie's room is always loaded at once: a tournament counts a missing room as a no-show.
    if (ticks > ticks_adopted_at_once && nodes_.self() != NodeId::alone &&
        room.kind() != v1::Room::KIND_TOURNAMENT) {
      recovered.has_more = true;
      continue;
    }
    for (const std::string& match : matches_of(room)) {
      recover_match(match, recovered);
      if (const auto running = recovered.running.find(match); running != recovered.running.end()) {
        ticks += number(running->second.so_far.end);
      }
    }
    recovered.rooms.push_back(std::move(room));
  }
  return recovered;
}

Recovered Store::recover(const MatchKey& new_secret) {
  Recovered recovered;
  if (nodes_.self() == NodeId::alone) {
    recovered = adopt(std::numeric_limits<std::int64_t>::max(), {});
  } else {
    recovered.tournaments = tournaments();
  }
  for (std::string& warning : end_strays()) {
    recovered.warnings.push_back(std::move(warning));
  }
  const std::string secret =
      agree_on(daily_secret_name, std::string(new_secret.begin(), new_secret.end()));
  std::copy_n(secret.begin(), std::min(secret.size(), new_secret.size()),
              recovered.daily_secret.begin());
  return recovered;
}

// A room names its match before the journal begins and until the result is stored, so this never
// ends one that another node is playing.
std::vector<std::string> Store::end_strays() {
  std::vector<std::string> warnings;
  for (const std::string& match : journals_.matches()) {
    try {
      if (!rooms_.has_match(match)) {
        finish(match, Reason::abandoned);
      }
    } catch (const std::exception& fault) {
      warnings.push_back(fmt::format("match {} cannot be ended: {}", match, fault.what()));
    }
  }
  return warnings;
}

void Store::abandon_all() {
  rooms_.forget_all();
  end_strays();
}

}  // namespace orbcade::server
