#include "server/logic/match/journal_writer.hpp"

#include "server/store/store.hpp"

namespace orbcade::server {
namespace {

constexpr std::chrono::milliseconds gathering_time{100};
// Between writes, when somebody is waiting for one.
constexpr std::chrono::milliseconds shortest_gap{20};
constexpr std::chrono::milliseconds write_retry_time{500};

}  // namespace

JournalWriter::JournalWriter(Context& context)
    : context_(context), alarm_(context.alarms, [this] { flush(); }) {}

void JournalWriter::append(std::string match, std::string bytes, bool durable,
                           std::function<void()> then) {
  if (blocks_.empty()) {
    oldest_ = context_.now;
    alarm_.set(context_.now + gathering_time);
  }
  blocks_.push_back({std::move(match), std::move(bytes), durable});
  if (then) {
    waiting_.push_back(std::move(then));
    alarm_.set(std::max(context_.now, last_flush_ + context_.scaled(shortest_gap)));
  }
}

void JournalWriter::flush() {
  alarm_.cancel();
  const bool retries = context_.journals_failing_since != Instant::max();
  if (blocks_.empty() && !retries) {
    return;
  }
  last_flush_ = context_.now;
  const bool blocks_were_waiting = !blocks_.empty();
  context_.store.ask(
      [blocks = std::exchange(blocks_, {})](Store& store) {
        for (const Block& block : blocks) {
          store.journals().add(block.match, block.bytes, block.durable);
        }
        store.journals().flush();
      },
      [this, oldest = blocks_were_waiting ? oldest_ : context_.now,
       waiting = std::exchange(waiting_, {})](const StoreAnswer<void>& answer) {
        context_.counters.journal_lag.note(context_.now - oldest);
        Instant& since = context_.journals_failing_since;
        since = answer.failure ? std::min(since, context_.now) : Instant::max();
        if (answer.failure) {
          context_.note_failure(*answer.failure);
          // Retry on a timer, since a paused match adds no block that would trigger a write.
          alarm_.set(std::min(alarm_.when(), context_.now + write_retry_time));
        }
        for (const std::function<void()>& then : waiting) {
          then();
        }
      });
}

}  // namespace orbcade::server
