#include "server/store/storage.hpp"

#include "server/store/replays/file_replay_storage.hpp"
#include "server/store/replays/lenient_replay_storage.hpp"

namespace orbcade::server {

StorePaths StorePaths::under(const std::filesystem::path& data, Remote remote) {
  return {data / "journals", data / "replays", data / "orbcade.db", std::move(remote)};
}

StorageSource::StorageSource(StorePaths paths, Sqlite::Notify notify) : paths_(std::move(paths)) {
  if (paths_.remote) {
    return;
  }
  // It makes the folders, and gives a clearer complaint than SQLite would.
  if (!paths_.database.empty() && !std::filesystem::exists(paths_.database)) {
    FileReplayStorage(paths_.journals, paths_.replays).check_writable();
  }
  file_ = std::make_unique<Sqlite>(paths_.database, Sqlite::Access::write, std::move(notify));
}

Storage StorageSource::open(Sqlite::Access access) const {
  if (paths_.remote) {
    return paths_.remote->connect(paths_.replays);
  }
  Storage storage;
  storage.database = file_->share(access);
  storage.replays = std::make_unique<FileReplayStorage>(paths_.journals, paths_.replays);
  if (paths_.on_unsaved) {
    storage.replays =
        std::make_unique<LenientReplayStorage>(std::move(storage.replays), paths_.on_unsaved);
  }
  return storage;
}

void StorageSource::check_pages() const {
  if (file_) {
    file_->check_pages();
  }
}

}  // namespace orbcade::server
