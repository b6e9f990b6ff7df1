#include "common/os/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "common/core/error.hpp"
#include "common/os/paths.hpp"

namespace orbcade {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& file, int error = errno) {
  throw FileError("cannot " + std::string(action) + " " + file.string() + ": " +
                  std::generic_category().message(error));
}

class OpenFile {
 public:
  OpenFile(fs::path file, int flags, std::string_view action, mode_t mode = 0600)
      : file_(std::move(file)), descriptor_(::open(file_.c_str(), flags | O_CLOEXEC, mode)) {
    if (descriptor_ < 0) {
      fail(action, file_);
    }
  }
  ~OpenFile() {
    if (descriptor_ >= 0) {
      ::close(descriptor_);
    }
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) {
        fail("write", file_);
      }
      bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
  }
  void sync() const {
    if (::fsync(descriptor_) != 0) {
      fail("write", file_);
    }
  }

 private:
  fs::path file_;
  int descriptor_;
};

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

void sync_folder(const fs::path& folder) {
  OpenFile(folder, O_RDONLY | O_DIRECTORY, "open").sync();
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) {
    sync_folder(folder / "..");
  }
  if (error) {
    fail("make the folder", folder, error.value());
  }
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  const OpenFile source(file, O_RDONLY, "read");
  std::string bytes;
  std::array<char, 16384> piece{};
  for (;;) {
    const ssize_t count = ::read(source.descriptor(), piece.data(), piece.size());
    if (count == 0) {
      return bytes;
    }
    if (count < 0 && errno != EINTR) {
      fail("read", file);
    }
    bytes.append(piece.data(), count < 0 ? 0 : static_cast<std::size_t>(count));
    if (bytes.size() > max_bytes) {
      throw BadInput(file.string() + " is larger than the limit of " + std::to_string(max_bytes) +
                     " bytes");
    }
  }
}

void write_file_atomically(const fs::path& file, std::string_view bytes, Readers readers) {
  static std::atomic<unsigned> drafts = 0;
  std::error_code unknown;
  if (fs::is_other(file, unknown)) {
    // A device or a pipe is written to, never replaced.
    OpenFile(file, O_WRONLY, "write").write(bytes);
    return;
  }
  const fs::path real = link_target(file);
  make_folder(folder_of(real));
  fs::path draft = real;
  draft += "." + std::to_string(::getpid()) + "-" + std::to_string(drafts++) + ".part";
  try {
    const OpenFile target(draft, O_WRONLY | O_CREAT | O_TRUNC, "write",
                          readers == Readers::owner ? 0600 : 0666);
    if (struct stat old{}; readers == Readers::anyone && ::stat(real.c_str(), &old) == 0) {
      // It keeps the readers that its owner chose, where the file system has such a thing.
      ::fchmod(target.descriptor(), old.st_mode & 0777);
    }
    target.write(bytes);
    target.sync();
    if (::rename(draft.c_str(), real.c_str()) != 0) {
      fail("replace", file);
    }
  } catch (const FileError&) {
    ::unlink(draft.c_str());
    throw;
  }
  sync_folder(folder_of(real));
}

void append_to_file(const fs::path& file, std::string_view bytes, bool durable) {
  const OpenFile target(file, O_WRONLY | O_CREAT | O_APPEND, "write");
  const off_t size = ::lseek(target.descriptor(), 0, SEEK_END);
  try {
    target.write(bytes);
    if (durable) {
      target.sync();
    }
  } catch (const FileError&) {
    if (::ftruncate(target.descriptor(), size) != 0) {
      fail("undo a partial write to", file);
    }
    throw;
  }
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = (fs::temp_directory_path() / "orbcade-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) {
    fail("make the folder", pattern);
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

FolderLock::FolderLock(const fs::path& folder) {
  make_folder(folder);
  descriptor_ = OpenFile(folder, O_RDONLY | O_DIRECTORY, "open").release();
  held_ = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
}

FolderLock::~FolderLock() {
  ::close(descriptor_);
}

}  // namespace orbcade
