#include "tests/support/files.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace orbcade::testing {

namespace fs = std::filesystem;

fs::path source_root() {
  return ORBCADE_SOURCE_DIR;
}

fs::path build_root() {
  return ORBCADE_BINARY_DIR;
}

fs::path data_file(std::string_view name) {
  return source_root() / "tests" / "data" / name;
}

fs::path screenshots_folder() {
  fs::create_directories(build_root() / "screenshots");
  return build_root() / "screenshots";
}

fs::path program(std::string_view name) {
  return build_root() / "bin" / name;
}

std::string read_text(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw std::runtime_error("cannot read " + file.string());
  }
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::vector<std::string> read_lines(const fs::path& file) {
  std::istringstream text(read_text(file));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line);
  }
  return lines;
}

void write_text(const fs::path& file, std::string_view text) {
  if (!(std::ofstream(file, std::ios::binary) << text)) {
    throw std::runtime_error("cannot write " + file.string());
  }
}

}  // namespace orbcade::testing
