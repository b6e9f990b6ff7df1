// Where the bytes of journals and replays are kept. Everything here throws std::runtime_error.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orbcade::server {

struct Retention {
  int days = 365;  // 0: no limit
  int megabytes = 10240;
};

struct JournalPart {
  std::string_view match;
  // The journal's length before it. After a failure the same start comes again, with more bytes.
  std::size_t start = 0;
  std::string_view bytes;
  bool durable = false;
};

class Shelf {
 public:
  virtual ~Shelf() = default;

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

  // Durably.
  virtual void keep_replay(const std::string& match, std::int64_t started,
                           std::string_view bytes) = 0;
  // Once the result is stored, for a shelf that is not on this machine. It never throws.
  virtual void keep_copy(const std::string& /*match*/, std::int64_t /*started*/,
                         std::string_view /*bytes*/) {}
  virtual std::optional<std::string> replay(const std::string& match, std::int64_t started) = 0;
  // Removes the oldest replays until the rest are within both limits. Returns how many went.
  virtual int prune_replays(const Retention& keep, std::int64_t now) = 0;

  virtual void check_writable() = 0;
};

}  // namespace orbcade::server
