// Which version of a game's rules new matches have, and who can play them.
#pragma once

#include "server/logic/context/denial.hpp"
#include "server/logic/context/directory.hpp"

namespace orbcade::server {

RulesVersions rules_run_by(Catalogue games, const v1::Hello& hello);

// Fills in the defaults and the version for a new match, and tries the level. Throws BadInput.
v1::Setup checked_setup(const Context& context, const v1::Setup& requested);

Denied update_needed(const Context& context, std::string_view game);
// Throws that, unless the client can run this version, or by default that of a new match.
void require_rules(const Context& context, const Session& session, std::string_view game,
                   int version = 0);

// For what a node of an earlier release would mishandle if it took over. Throws BadInput.
void require_upgraded_nodes(const Context& context);

}  // namespace orbcade::server
