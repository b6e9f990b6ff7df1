#include "common/os/files.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

#include "common/core/error.hpp"
#include "common/os/open_file.hpp"
#include "common/os/paths.hpp"

namespace orbcade {
namespace {

namespace fs = std::filesystem;

// For a name that no other thread or process picks.
std::string random_word() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace

void fail_to(std::string_view action, const fs::path& file, const std::error_code& error) {
  throw FileError(fmt::format("cannot {} {}: {}", action, file.string(), error.message()));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) {
    sync_folder(folder / "..");
  }
  if (error) {
    fail_to("make the folder", folder, error);
  }
}

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  const OpenFile source(file, OpenFile::Use::read);
  std::string bytes;
  std::array<char, 16384> piece{};
  while (const std::size_t count = source.read(piece)) {
    bytes.append(piece.data(), count);
    if (bytes.size() > max_bytes) {
      throw BadInput(file.string() + " is larger than the limit of " + std::to_string(max_bytes) +
                     " bytes");
    }
  }
  return bytes;
}

void write_file_atomically(const fs::path& file, std::string_view bytes, Readers readers) {
  std::error_code ignored;
  if (fs::is_other(file, ignored)) {
    // A device or a pipe is written to, never replaced.
    OpenFile(file, OpenFile::Use::write_device).write(bytes);
    return;
  }
  const fs::path real = link_target(file);
  make_folder(real.has_parent_path() ? real.parent_path() : ".");
  const fs::path draft = fs::path(real) += "." + random_word() + ".part";
  try {
    {
      const OpenFile target(draft, OpenFile::Use::write_anew, readers);
      if (readers == Readers::anyone) {
        target.take_readers_of(real);
      }
      target.write(bytes);
      target.sync();
    }
    replace_file(draft, real);
  } catch (const FileError&) {
    fs::remove(draft, ignored);
    throw;
  }
}

void append_to_file(const fs::path& file, std::string_view bytes, bool durable) {
  const OpenFile target(file, OpenFile::Use::append);
  const std::int64_t size = target.size();
  try {
    target.write(bytes);
    if (durable) {
      target.sync();
    }
  } catch (const FileError&) {
    target.cut_to(size);
    throw;
  }
}

TemporaryFolder::TemporaryFolder()
    : path_(fs::temp_directory_path() / ("orbcade-" + random_word().substr(0, 10))) {
  make_private_folder(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace orbcade
