// Notices when somebody else deletes, replaces or writes to an open SQLite file. SQLite itself goes
// on committing to a file that has been deleted.
#pragma once

#include <cstdint>
#include <filesystem>

namespace orbcade::server {

class FileWatch {
 public:
  enum class State : std::uint8_t { as_left, written_to, gone };

  explicit FileWatch(std::filesystem::path file);

  State state() const;
  // What has been written so far was ours, or has been found sound.
  void accept_changes();

 private:
  struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp stamp_of(const std::filesystem::path& file);

  std::filesystem::path file_;
  std::filesystem::path log_;
  Stamp file_stamp_;
  Stamp log_stamp_;
};

}  // namespace orbcade::server
