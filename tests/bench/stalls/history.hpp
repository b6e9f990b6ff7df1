// A long past for an arcade, written straight into its database.
#pragma once

#include <filesystem>
#include <string>

namespace orbcade::bench {

// 50,000 players and their public, rated matches. Returns the id of the one who has played a
// fiftieth of them.
std::string invent_history(const std::filesystem::path& database, int matches);

}  // namespace orbcade::bench
