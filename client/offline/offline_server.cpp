#include "client/offline/offline_server.hpp"

#include "client/offline/memory_sockets.hpp"
#include "common/core/error.hpp"
#include "common/os/files.hpp"
#include "server/logic/context/log.hpp"

namespace orbcade::session {
namespace {

constexpr int max_offline_servers = 16;

}  // namespace

// Work waits for finish(), because the logic expects no answer before its call has returned.
class InlineStoreQueue final : public server::StoreQueue {
 public:
  std::size_t backlog() const override { return waiting_.size(); }

  void finish(server::Store& store, bool is_answered) {
    while (!waiting_.empty()) {
      const auto [work, done] = std::move(waiting_.front());
      waiting_.pop_front();
      const std::optional<server::StoreFailure> failure = attempt(work, store);
      if (is_answered) {
        done(failure);
      }
    }
  }

 private:
  void post(Work work, Done done) override {
    waiting_.emplace_back(std::move(work), std::move(done));
  }

  std::deque<std::pair<Work, Done>> waiting_;
};

struct OfflineServer::Parts {
  Parts(Catalogue games, const Options& options)
      : store(games, paths_in(options.profile)),
        context{games,
                {.name = options.name, .waits_for_bots = true, .seed = options.seed},
                sockets,
                queue,
                queue,
                options.thinker,
                options.random_bytes},
        calendar_seconds(options.calendar_seconds) {}

  // Each running game has its own folder, since journals found at the start count as crashed.
  server::StorePaths paths_in(const std::filesystem::path& profile) {
    server::StorePaths paths{.replays = profile / "replays",
                             .on_unsaved = [this](std::string_view reason) {
                               save_failure = save_failure.value_or(std::string(reason));
                             }};
    for (int slot = 0; !lock || !lock->held(); ++slot) {
      if (slot == max_offline_servers) {
        throw std::runtime_error("too many copies of the game are using " + profile.string());
      }
      paths.journals = profile / "journals" / std::to_string(slot);
      try {
        lock.emplace(paths.journals);
      } catch (const FileError& fault) {
        save_failure = fault.what();
        break;
      }
    }
    return paths;
  }

  void set_time(Instant time) {
    context.now = std::max(context.now, time);
    context.calendar_seconds = calendar_seconds();
  }

  std::optional<std::string> save_failure;
  std::optional<FolderLock> lock;
  MemorySockets sockets{[this] { return context.now; }};
  InlineStoreQueue queue;
  server::Store store;
  server::Context context;
  std::function<std::int64_t()> calendar_seconds;
  std::optional<server::Arcade> arcade;
};

OfflineServer::OfflineServer(Catalogue games, const Options& options, Instant now)
    : parts_(std::make_unique<Parts>(games, options)) {
  parts_->set_time(now);
  parts_->store.abandon_all();
  parts_->arcade.emplace(parts_->context, parts_->store.recover(parts_->context.random_key()),
                         nullptr);
}

// Whatever is being played becomes a replay.
OfflineServer::~OfflineServer() {
  try {
    update(parts_->context.now);
    parts_->arcade->stop();
    parts_->queue.finish(parts_->store, false);
    parts_->store.abandon_all();
  } catch (const std::exception& fault) {
    server::log::error("storage failed", {{"reason", fault.what()}});
  }
}

Dialer OfflineServer::dialer() {
  return [&sockets = parts_->sockets] { return sockets.connect(); };
}

void OfflineServer::update(Instant now) {
  parts_->set_time(now);
  parts_->sockets.deliver(*parts_->arcade);
  // An answer can set an alarm that is due at once, and an alarm can ask the store.
  do {
    parts_->queue.finish(parts_->store, true);
    parts_->context.alarms.ring(parts_->context.now);
  } while (parts_->queue.backlog() > 0);
}

std::optional<std::string> OfflineServer::take_save_failure() {
  return std::exchange(parts_->save_failure, std::nullopt);
}

void OfflineServer::take_over(replay::Replay so_far, Seat seat) {
  parts_->arcade->openings().stage_take_over(std::move(so_far), seat);
}

server::Store& OfflineServer::store() {
  return parts_->store;
}

void OfflineServer::stage_rival(Player rival) {
  parts_->arcade->openings().stage_rival(std::move(rival));
}

}  // namespace orbcade::session
