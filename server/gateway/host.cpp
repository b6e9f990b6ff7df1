#include "server/gateway/host.hpp"

#include <google/protobuf/stubs/logging.h>

#include <atomic>
#include <future>
#include <thread>

#include "common/wire/crypto.hpp"
#include "server/context/log.hpp"
#include "server/gateway/announcer.hpp"
#include "server/gateway/door.hpp"
#include "server/gateway/priority.hpp"
#include "server/lobby/arcade.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

namespace orbcade::server {
namespace {

void run_and_wait(const auto& executor, const std::function<void()>& work) {
  const auto task = std::make_shared<std::packaged_task<void()>>(work);
  std::future<void> done = task->get_future();
  asio::post(executor, [task] { (*task)(); });
  done.get();
}

}  // namespace

class Host::Running final : public StoreQueue {
 public:
  Running(Catalogue games, const HostOptions& options, const wire::TlsContext& tls)
      : resume_(options.resume),
        door_(io_, options.listen, tls, options.limits,
              [this](const std::function<void(Arcade&)>& call) { enter(call); }),
        address_{options.listen.host, door_.port()},
        store_(games, options.paths),
        bot_threads_(options.bot_threads),
        context_{games,
                 options.arcade,
                 door_,
                 *this,
                 [this](std::function<void()> job) { think(std::move(job)); },
                 wire::secure_random_bytes} {
    // Otherwise any client could write to the log, by sending a string that is not UTF-8.
    google::protobuf::SetLogHandler(nullptr);
    if (!resume_) {
      store_.abandon_all();
    }
    const Recovered recovered = store_.recover(context_.random_key());
    read_clocks();
    arcade_.emplace(context_, recovered);
    plan_wake();
    if (options.announce_on_lan) {
      announcer_.emplace(io_, [this] { return announcement(); });
    }
    door_.open();
    thread_ = std::thread([this] { io_.run(); });
  }

  ~Running() override {
    asio::post(io_, [this] {
      enter([](Arcade& arcade) { arcade.stop(); });
      stopping_ = true;
      door_.shut([this] { io_.stop(); });
    });
    thread_.join();
    bot_threads_.stop();
    bot_threads_.join();
    store_thread_.join();
    if (!resume_) {
      if (const auto failure = attempt([](Store& store) { store.abandon_all(); }, store_)) {
        log::error("storage failed", {{"reason", failure->message}});
      }
    }
  }

  std::size_t backlog() const override { return backlog_; }

  void post(Work work, Done done) override {
    ++backlog_;
    asio::post(store_thread_, [this, work = std::move(work), done = std::move(done)]() mutable {
      asio::post(io_, [this, done = std::move(done), failure = attempt(work, store_)] {
        --backlog_;
        enter([&](Arcade&) { done(failure); });
      });
    });
  }

  void with_arcade(const std::function<void(Arcade&, Context&)>& work) {
    run_and_wait(io_.get_executor(), [&] {
      read_clocks();
      work(*arcade_, context_);
      plan_wake();
    });
  }
  void with_store(const std::function<void(Store&)>& work) {
    run_and_wait(store_thread_.get_executor(), [&] { work(store_); });
  }
  void with_door(const std::function<void(Door&)>& work) {
    run_and_wait(io_.get_executor(), [&] { work(door_); });
  }
  const wire::Address& address() const { return address_; }

  double bot_seconds() const { return bot_seconds_; }

 private:
  // Bots have threads of their own, at a low priority, so they cannot starve the matches.
  void think(std::function<void()> job) {
    asio::post(bot_threads_, [this, job = std::move(job)] {
      lower_thread_priority();
      const Instant start = Clock::now();
      job();
      bot_seconds_ += to_seconds(Clock::now() - start);
    });
  }

  void read_clocks() {
    context_.now = Clock::now();
    context_.calendar_seconds = std::time(nullptr);
  }

  void enter(const std::function<void(Arcade&)>& call) {
    if (stopping_) {
      return;
    }
    read_clocks();
    try {
      call(*arcade_);
    } catch (const std::exception& fault) {
      log::error("unexpected fault", {{"reason", fault.what()}});
    }
    plan_wake();
  }

  // The timer is only ever brought forward: waking for nothing is cheaper than resetting it.
  void plan_wake() {
    if (context_.alarms.next() >= planned_wake_) {
      return;
    }
    planned_wake_ = context_.alarms.next();
    timer_.expires_at(planned_wake_);
    timer_.async_wait([this](const asio::error_code& cancelled) {
      if (!cancelled) {
        planned_wake_ = Instant::max();
        enter([this](Arcade&) { context_.alarms.ring(context_.now); });
      }
    });
  }

  v1::Announcement announcement() {
    v1::Announcement answer;
    answer.set_protocol(wire::protocol_version);
    answer.set_name(context_.options.name);
    answer.set_port(address_.port);
    answer.set_fingerprint(door_.fingerprint());
    answer.set_players(static_cast<std::uint32_t>(arcade_->directory().all().size()));
    answer.set_needs_password(!context_.options.password.empty());
    return answer;
  }

  bool resume_;
  std::size_t backlog_ = 0;
  std::atomic<double> bot_seconds_ = 0;
  asio::io_context io_{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{io_.get_executor()};
  asio::steady_timer timer_{io_};
  Door door_;
  wire::Address address_;
  Store store_;
  asio::thread_pool store_thread_{1};
  asio::thread_pool bot_threads_;
  Context context_;
  std::optional<Arcade> arcade_;
  std::optional<Announcer> announcer_;
  Instant planned_wake_ = Instant::max();
  bool stopping_ = false;
  std::thread thread_;
};

Host::Host(Catalogue games, const HostOptions& options, const wire::TlsContext& tls)
    : running_(std::make_unique<Running>(games, options, tls)) {}

Host::~Host() = default;

const wire::Address& Host::address() const {
  return running_->address();
}

std::string Host::fingerprint() const {
  std::string fingerprint;
  running_->with_door([&](const Door& door) { fingerprint = door.fingerprint(); });
  return fingerprint;
}

double Host::bot_seconds() const {
  return running_->bot_seconds();
}

void Host::with_arcade(const std::function<void(Arcade&, Context&)>& work) {
  running_->with_arcade(work);
}

void Host::with_store(const std::function<void(Store&)>& work) {
  running_->with_store(work);
}

void Host::reload(const wire::TlsContext& tls, const DoorLimits& limits) {
  running_->with_door([&](Door& door) { door.reload(tls, limits); });
}

}  // namespace orbcade::server
