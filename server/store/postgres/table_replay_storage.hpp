// Journals and replays in PostgreSQL. A node also keeps files of the matches that it finished.
#pragma once

#include "server/store/database.hpp"
#include "server/store/replays/file_replay_storage.hpp"

namespace orbcade::server {

class TableReplayStorage final : public ReplayStorage {
 public:
  // With an empty path, no copies are kept.
  TableReplayStorage(Database& database, const std::filesystem::path& copies);

  void begin_journal(const std::string& match, std::string_view bytes) override;
  void extend_journals(std::span<const JournalPart> parts) override;
  std::size_t parts_per_write() const override { return 5000; }
  std::optional<std::string> journal(const std::string& match) override;
  std::vector<std::string> journals() override;
  void remove_journal(const std::string& match) override;
  void set_journal_aside(const std::string& match) override;
  std::vector<std::string> journals_set_aside() override;

  void keep_replay(const std::string& match, std::int64_t started, std::string_view bytes) override;
  void keep_copy(const std::string& match, std::int64_t started, std::string_view bytes) override;
  std::optional<std::string> replay(const std::string& match, std::int64_t started) override;
  void remove_replay(const std::string& match, std::int64_t started) override;
  void drop_stale_copies() override;
  std::vector<std::string> replay_days() override;
  std::uint64_t replay_bytes_of(const std::string& day) override;
  int remove_replays_of(const std::string& day, std::uint64_t bytes) override;
  void check_writable() override;

 private:
  Database& database_;
  std::optional<FileReplayStorage> copies_;
};

}  // namespace orbcade::server
