// Notices when somebody else deletes, replaces or writes to an open SQLite file. SQLite itself goes
// on committing to a file that has been deleted.
#pragma once

#include <cstdint>
#include <filesystem>

#include "common/os/file_status.hpp"

namespace orbcade::server {

class FileWatch {
 public:
  enum class State : std::uint8_t { as_left, written_to, gone };

  explicit FileWatch(std::filesystem::path file);

  State state() const;
  // What has been written so far was ours, or has been found sound.
  void accept_changes();

 private:
  std::filesystem::path file_;
  std::filesystem::path log_;
  FileStamp file_stamp_;
  FileStamp log_stamp_;
};

}  // namespace orbcade::server
