// Opening a file by what it holds, whatever it is called.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

// In the replay viewer, or in the game that knows it. Throws BadInput or FileError.
void open_by_content(Shell& shell, const std::filesystem::path& file);

}  // namespace orbcade::client
