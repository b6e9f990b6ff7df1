// A replay storage for offline play, which never fails. Journals are kept in memory too, so that a
// match is played to its result though the disk is full or read-only.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "server/store/replays/replay_storage.hpp"

namespace orbcade::server {

class LenientReplayStorage final : public ReplayStorage {
 public:
  // `on_unsaved` is told of each failure of `disk`, on the store's thread.
  LenientReplayStorage(std::unique_ptr<ReplayStorage> disk,
                       std::function<void(std::string_view)> on_unsaved)
      : disk_(std::move(disk)), on_unsaved_(std::move(on_unsaved)) {}

  void begin_journal(const std::string& match, std::string_view bytes) override;
  void extend_journals(std::span<const JournalPart> parts) override;
  std::size_t parts_per_write() const override { return 1; }
  std::optional<std::string> journal(const std::string& match) override;
  std::vector<std::string> journals() override;
  void remove_journal(const std::string& match) override;
  void set_journal_aside(const std::string& match) override;
  std::vector<std::string> journals_set_aside() override { return disk_->journals_set_aside(); }

  void keep_replay(const std::string& match, std::int64_t started, std::string_view bytes) override;
  std::optional<std::string> replay(const std::string& match, std::int64_t started) override;
  void remove_replay(const std::string& match, std::int64_t started) override {
    disk_->remove_replay(match, started);
  }
  std::vector<std::string> replay_days() override { return disk_->replay_days(); }
  std::uint64_t replay_bytes_of(const std::string& day) override {
    return disk_->replay_bytes_of(day);
  }
  int remove_replays_of(const std::string& day, std::uint64_t bytes) override {
    return disk_->remove_replays_of(day, bytes);
  }
  void check_writable() override;

 private:
  struct Journal {
    std::string bytes;
    // False after a failed write, since a journal on disk must have no gap.
    bool on_disk = false;
  };

  bool attempt(const std::function<void()>& work);

  std::unique_ptr<ReplayStorage> disk_;
  std::function<void(std::string_view)> on_unsaved_;
  std::map<std::string, Journal, std::less<>> journals_;
  // The match whose replay was last refused. Its journal stays on disk, for the next start.
  std::string unkept_;
};

}  // namespace orbcade::server
