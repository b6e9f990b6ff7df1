// Where the bytes of journals and replays are kept. Everything here throws std::runtime_error.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orbcade::server {

inline constexpr std::string_view set_aside_suffix = ".unplayable";

struct JournalPart {
  std::string_view match;
  // The journal's length before it. After a failure the same start comes again, with more bytes.
  std::size_t start = 0;
  std::string_view bytes;
  bool durable = false;
};

class ReplayStorage {
 public:
  virtual ~ReplayStorage() = default;

  // Durably replaces any journal of that match.
  virtual void begin_journal(const std::string& match, std::string_view bytes) = 0;
  // All of the parts or none. There are at most parts_per_write().
  virtual void extend_journals(std::span<const JournalPart> parts) = 0;
  virtual std::size_t parts_per_write() const = 0;
  virtual std::optional<std::string> journal(const std::string& match) = 0;
  // In order.
  virtual std::vector<std::string> journals() = 0;
  virtual void remove_journal(const std::string& match) = 0;
  // Keeps it out of the way, for a person to look at.
  virtual void set_journal_aside(const std::string& match) = 0;
  // As MATCH.unplayable, which journal() and remove_journal() take.
  virtual std::vector<std::string> journals_set_aside() = 0;

  // Durably.
  virtual void keep_replay(const std::string& match, std::int64_t started,
                           std::string_view bytes) = 0;
  // Once the result is stored, for a replay storage that is not on this machine. It never throws.
  virtual void keep_copy(const std::string& /*match*/, std::int64_t /*started*/,
                         std::string_view /*bytes*/) {}
  virtual std::optional<std::string> replay(const std::string& match, std::int64_t started) = 0;
  virtual void remove_replay(const std::string& match, std::int64_t started) = 0;
  // Of those that keep_copy() made: the ones whose replay has since been changed or removed.
  virtual void drop_stale_copies() {}

  // Those on which the matches began, oldest first.
  virtual std::vector<std::string> replay_days() = 0;
  virtual std::uint64_t replay_bytes_of(const std::string& day) = 0;
  // That day's oldest replays, until so many bytes have gone. Returns how many went.
  virtual int remove_replays_of(const std::string& day, std::uint64_t bytes) = 0;

  virtual void check_writable() = 0;
};

}  // namespace orbcade::server
