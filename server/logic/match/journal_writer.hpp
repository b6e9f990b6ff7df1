// Gathers the journal blocks of every match, so that the store takes them in one write. How often
// it writes depends on the clock, and not on how many matches or inputs there are.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/logic/context/context.hpp"

namespace orbcade::server {

class JournalWriter {
 public:
  explicit JournalWriter(Context& context);

  // `then` is called, in order, after the write. If that failed, the store keeps the bytes and
  // tries again with the next.
  void append(std::string match, std::string bytes, bool durable, std::function<void()> then = {});
  // Hands the store all that is waiting, now.
  void flush();

 private:
  struct Block {
    std::string match;
    std::string bytes;
    bool durable = false;
  };

  Context& context_;
  std::vector<Block> blocks_;
  std::vector<std::function<void()>> waiting_;
  Instant oldest_;
  Instant last_flush_;
  Alarm alarm_;
};

}  // namespace orbcade::server
