// The few calls that files.cpp is built on, which each system has its own way. All throw FileError.
#pragma once

#include <cstdint>
#include <span>

#include "common/os/files.hpp"

namespace orbcade {

[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& file,
                          const std::error_code& error);

class OpenFile {
 public:
  enum class Use : std::uint8_t { read, write_device, write_anew, append };

  // `readers` are those of a file that this makes.
  OpenFile(std::filesystem::path file, Use use, Readers readers = Readers::owner);
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  // Returns how many it has read, which is 0 at the end.
  std::size_t read(std::span<char> bytes) const;
  void write(std::string_view bytes) const;
  void sync() const;
  std::int64_t size() const;
  void cut_to(std::int64_t size) const;
  // As far as the file system has such a thing, and the other file exists.
  void take_readers_of(const std::filesystem::path& other) const;

 private:
  std::filesystem::path file_;
  std::intptr_t handle_;
};

// Waits until the disk has the names in it.
void sync_folder(const std::filesystem::path& folder);
// With its missing parents.
void make_folder(const std::filesystem::path& folder);

}  // namespace orbcade
