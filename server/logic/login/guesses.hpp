// Slows the guessing of a secret from one address. Tries beyond the allowance wait in line rather
// than being refused, so a guesser locks nobody out who shares their router.
#pragma once

#include <deque>
#include <map>

#include "server/logic/context/context.hpp"
#include "server/logic/context/token_bucket.hpp"

namespace orbcade::server {

inline constexpr int guesses_at_once = 20;
inline constexpr std::chrono::seconds guess_interval{1};
inline constexpr std::size_t max_known_per_address = 256;

class Guesses {
 public:
  // Returns whether it uses up a turn.
  using Try = std::function<bool()>;

  // `secret` is for the log.
  Guesses(Context& context, std::string_view secret) : context_(context), secret_(secret) {}

  // At once, or when its turn comes.
  void take_turn(const std::string& address, ConnectionId connection, Try attempt);
  void leave_line(const std::string& address, ConnectionId connection);

  // Guesses that this address has made before, which may skip the line. The oldest is forgotten
  // first.
  bool is_known(const std::string& address, const std::string& key) const;
  void set_known(const std::string& address, const std::string& key, bool known);

 private:
  struct Line {
    TokenBucket turns{guesses_at_once, 1 / to_seconds(guess_interval)};
    TokenBucket complaints{1, 1.0 / 60};
    std::deque<std::pair<ConnectionId, Try>> waiting;
    std::deque<std::string> known;
    std::unique_ptr<Alarm> alarm;
  };

  Line& line_of(const std::string& address);
  void serve(const std::string& address);

  Context& context_;
  std::string_view secret_;
  std::map<std::string, Line> lines_;
  std::uint64_t lines_made_ = 0;
};

}  // namespace orbcade::server
