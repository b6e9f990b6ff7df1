#include "server/store/storage.hpp"

#include "server/store/postgres/postgres.hpp"
#include "server/store/postgres/table_shelf.hpp"
#include "server/store/replays/lenient_shelf.hpp"

namespace orbcade::server {

StorePaths StorePaths::under(const std::filesystem::path& data, std::string url) {
  return {data / "journals", data / "replays", data / "orbcade.db", std::move(url)};
}

StorageSource::StorageSource(StorePaths paths, Sqlite::Notify notify) : paths_(std::move(paths)) {
  if (!paths_.url.empty()) {
    return;
  }
  // It makes the folders, and gives a clearer complaint than SQLite would.
  if (!paths_.database.empty() && !std::filesystem::exists(paths_.database)) {
    FileShelf(paths_.journals, paths_.replays).check_writable();
  }
  file_ = std::make_unique<Sqlite>(paths_.database, Sqlite::Access::write, std::move(notify));
}

Storage StorageSource::open(Sqlite::Access access) const {
  Storage storage;
  if (!file_) {
    storage.database = std::make_unique<Postgres>(paths_.url);
    storage.shelf = std::make_unique<TableShelf>(*storage.database, paths_.replays);
    return storage;
  }
  storage.database = file_->share(access);
  storage.shelf = std::make_unique<FileShelf>(paths_.journals, paths_.replays);
  if (paths_.on_unsaved) {
    storage.shelf = std::make_unique<LenientShelf>(std::move(storage.shelf), paths_.on_unsaved);
  }
  return storage;
}

void StorageSource::check_pages() const {
  if (file_) {
    file_->check_pages();
  }
}

}  // namespace orbcade::server
