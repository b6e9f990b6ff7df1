// Journals and replays as files: MATCH.journal in one folder, DAY/MATCH.orbreplay in another.
#pragma once

#include <filesystem>
#include <functional>

#include "server/store/replays/replay_storage.hpp"

namespace orbcade::server {

class FileReplayStorage final : public ReplayStorage {
 public:
  FileReplayStorage(std::filesystem::path journals, std::filesystem::path replays)
      : journals_(std::move(journals)), replays_(std::move(replays)) {}

  void begin_journal(const std::string& match, std::string_view bytes) override;
  void extend_journals(std::span<const JournalPart> parts) override;
  std::size_t parts_per_write() const override { return 1; }
  std::optional<std::string> journal(const std::string& match) override;
  std::vector<std::string> journals() override;
  void remove_journal(const std::string& match) override;
  void set_journal_aside(const std::string& match) override;
  std::vector<std::string> journals_set_aside() override;

  void keep_replay(const std::string& match, std::int64_t started, std::string_view bytes) override;
  std::optional<std::string> replay(const std::string& match, std::int64_t started) override;
  void remove_replay(const std::string& match, std::int64_t started) override;
  std::vector<std::string> replay_days() override;
  std::uint64_t replay_bytes_of(const std::string& day) override;
  int remove_replays_of(const std::string& day, std::uint64_t bytes) override;
  void check_writable() override;

  std::filesystem::path replay_file(const std::string& match, std::int64_t started) const;
  // One at a time, since there may be millions. `visit` may remove its file.
  void each_replay(const std::string& day,
                   const std::function<void(const std::filesystem::path&)>& visit) const;

 private:
  std::filesystem::path journal_file(std::string_view match) const;
  std::vector<std::string> journals_ending(std::string_view extension) const;

  std::filesystem::path journals_;
  std::filesystem::path replays_;
};

}  // namespace orbcade::server
