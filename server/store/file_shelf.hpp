// Journals and replays as files: MATCH.journal in one folder, DAY/MATCH.orbreplay in another.
#pragma once

#include <filesystem>

#include "server/store/shelf.hpp"

namespace orbcade::server {

class FileShelf final : public Shelf {
 public:
  struct ReplayFile {
    std::string day;
    std::filesystem::file_time_type written;
    std::filesystem::path path;
    std::uintmax_t size = 0;
  };

  FileShelf(std::filesystem::path journals, std::filesystem::path replays)
      : journals_(std::move(journals)), replays_(std::move(replays)) {}

  void begin_journal(const std::string& match, std::string_view bytes) override;
  void extend_journals(std::span<const JournalPart> parts) override;
  std::size_t parts_per_write() const override { return 1; }
  std::optional<std::string> journal(const std::string& match) override;
  std::vector<std::string> journals() override;
  void remove_journal(const std::string& match) override;
  void set_journal_aside(const std::string& match) override;

  void keep_replay(const std::string& match, std::int64_t started, std::string_view bytes) override;
  std::optional<std::string> replay(const std::string& match, std::int64_t started) override;
  int prune_replays(const Retention& keep, std::int64_t now) override;
  void check_writable() override;

  std::filesystem::path replay_file(const std::string& match, std::int64_t started) const;
  // Oldest first.
  std::vector<ReplayFile> replay_files() const;

 private:
  std::filesystem::path journal_file(std::string_view match) const;

  std::filesystem::path journals_;
  std::filesystem::path replays_;
};

}  // namespace orbcade::server
