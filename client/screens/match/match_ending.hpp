// What follows a match: its score and progress in the profile, a rematch, and its replay.
#pragma once

#include "client/profile/profile.hpp"
#include "client/screens/match/results_panel.hpp"
#include "client/screens/studio/studio.hpp"

namespace orbcade::v1 {
class Room;
}

namespace orbcade::client {

// Call it once for a match that has its result. It logs that, records a match played alone in the
// profile, and returns the panel to show. An offline match has a `request`.
ResultsPanel conclude_match(Shell& shell, Profile& profile,
                            const std::shared_ptr<const session::LiveMatch>& match,
                            const std::optional<MatchRequest>& request);

// In place of that, for a match that goes before its panel has shown, finished or not: it records
// what has been reached in one played alone.
void keep_solo_progress(Shell& shell, Profile& profile, const session::LiveMatch& match,
                        const std::optional<MatchRequest>& request);

// For the seated player with the id `me`, who may have `asked` for it already.
ResultsPanel::Rematch rematch_in(const v1::Room& room, std::string_view me, bool asked);

// Opens the viewer, or says that the replay has not arrived.
void open_replay_of(Shell& shell, Profile& profile, std::string_view match,
                    studio::Opening opening);

}  // namespace orbcade::client
