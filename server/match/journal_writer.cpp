#include "server/match/journal_writer.hpp"

#include "server/store/store.hpp"

namespace orbcade::server {
namespace {

constexpr std::chrono::milliseconds gathering_time{100};
// Between writes, when somebody is waiting for one.
constexpr std::chrono::milliseconds shortest_gap{20};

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
  if (blocks_.empty()) {
    return;
  }
  last_flush_ = context_.now;
  context_.store.post(
      [blocks = std::exchange(blocks_, {})](Store& store) {
        for (const Block& block : blocks) {
          store.journals().add(block.match, block.bytes, block.durable);
        }
        store.journals().flush();
      },
      [&context = context_, oldest = oldest_,
       waiting = std::exchange(waiting_, {})](const std::optional<StoreFailure>& failure) {
        context.counters.journal_lag.note(context.now - oldest);
        if (failure) {
          context.note_failure(*failure);
        }
        for (const std::function<void()>& then : waiting) {
          then();
        }
      });
}

}  // namespace orbcade::server
