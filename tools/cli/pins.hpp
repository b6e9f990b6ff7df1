// What a command needs to log in: the password, and the keys that a --profile has pinned.
#pragma once

#include "common/protocol/invite.hpp"
#include "tools/cli/commands.hpp"

namespace orbcade::cli {

// From the flag, or else from the variables that a server reads.
std::string password_for(const ServerChoice& server);

// The invite, with the room from --room, and with the pinned key if it names none. Throws BadInput,
// also if the pins cannot be read: that must not pass for a first visit.
protocol::Invite pinned_invite(const ServerChoice& server);

// For a server that has just answered. Without a profile, it does nothing.
void pin(const ServerChoice& server, const protocol::Address& address, const std::string& name,
         const std::string& fingerprint);

// What to tell somebody whose server shows another key.
std::string changed_key_message(const protocol::Invite& invite, const std::string& shown);

}  // namespace orbcade::cli
