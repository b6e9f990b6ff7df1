#include "server/store/sqlite/file_watch.hpp"

namespace orbcade::server {

// Opening the file would be a fault: closing it again drops the locks that SQLite holds.
FileWatch::FileWatch(std::filesystem::path file)
    : file_(std::move(file)),
      log_(file_.string() + "-wal"),
      file_stamp_(stamp_of(file_)),
      log_stamp_(stamp_of(log_)) {}

FileWatch::State FileWatch::state() const {
  const FileStamp file = stamp_of(file_);
  const FileStamp log = stamp_of(log_);
  if (file.id != file_stamp_.id || log.id != log_stamp_.id) {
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
