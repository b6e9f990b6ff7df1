#include "server/store/sqlite/file_watch.hpp"

#include <sys/stat.h>

namespace orbcade::server {

// Opening the file would be a fault: closing it again drops the locks that SQLite holds.
FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) {
    return {};
  }
  return {status.st_ino, status.st_size,
          status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

FileWatch::FileWatch(std::filesystem::path file)
    : file_(std::move(file)),
      log_(file_.string() + "-wal"),
      file_stamp_(stamp_of(file_)),
      log_stamp_(stamp_of(log_)) {}

FileWatch::State FileWatch::state() const {
  const Stamp file = stamp_of(file_);
  const Stamp log = stamp_of(log_);
  if (file.inode != file_stamp_.inode || log.inode != log_stamp_.inode) {
    return State::gone;
  }
  return file == file_stamp_ && log == log_stamp_ ? State::as_left : State::written_to;
}

void FileWatch::accept_changes() {
  if (state() != State::gone) {
    file_stamp_ = stamp_of(file_);
    log_stamp_ = stamp_of(log_);
  }
}

}  // namespace orbcade::server
