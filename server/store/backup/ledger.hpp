// The arcade's revocations, in a file beside its backups. It is kept up to date between them, so
// that even when the data folder is lost, a restore takes none of them back.
#pragma once

#include <filesystem>
#include <vector>

#include "server/store/store.hpp"

namespace orbcade::server {

std::filesystem::path ledger_file(const std::filesystem::path& folder, const std::string& arcade);

// None if there is no such file. Both throw FileError.
std::vector<Revocation> read_ledger(const std::filesystem::path& file);
void write_ledger(const std::filesystem::path& file, const std::vector<Revocation>& entries);

// Makes each change that the store has not had, and returns how many those were. For a store that
// is not serving yet.
int catch_up(Store& store, std::vector<Revocation> entries);

}  // namespace orbcade::server
