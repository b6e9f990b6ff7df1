// Writing where a flag says, without losing what is there. All throw FileError.
#pragma once

#include <filesystem>

#include "common/replay/replay.hpp"

namespace orbcade::cli {

// Another replay of that name is kept as FILE.bak. Any other file is refused.
void save_replay(const replay::Replay& made, const std::filesystem::path& file);

// Refuses to write a command's result over what it reads.
void check_apart(const std::filesystem::path& in, const std::filesystem::path& out);

// Refuses a file that holds anything but a JUnit report.
void check_report_file(const std::filesystem::path& file);

}  // namespace orbcade::cli
