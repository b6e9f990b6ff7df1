// Where tests find their data and the programs, and where they may write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/os/files.hpp"

namespace orbcade::testing {

std::filesystem::path source_root();
std::filesystem::path build_root();
// A file under tests/data.
std::filesystem::path data_file(std::string_view name);
// Made if it is missing.
std::filesystem::path screenshots_folder();
// A built program, such as "orbcade-cli".
std::filesystem::path program(std::string_view name);

std::string read_text(const std::filesystem::path& file);
std::vector<std::string> read_lines(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

using ScratchFolder = TemporaryFolder;

}  // namespace orbcade::testing
