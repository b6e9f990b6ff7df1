// A store, and the one thread that works on it.
#pragma once

#include <future>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

#include "server/runtime/sockets/client_sockets.hpp"

namespace orbcade::server {

// Runs `work` on the executor, waits, and passes on what it throws.
void run_and_wait(const auto& executor, const std::function<void()>& work) {
  const auto task = std::make_shared<std::packaged_task<void()>>(work);
  std::future<void> done = task->get_future();
  asio::post(executor, [task] { (*task)(); });
  done.get();
}

class StoreThread final : public StoreQueue {
 public:
  StoreThread(Catalogue games, Storage storage, asio::io_context& logic, Enter enter)
      : store_(games, std::move(storage)), logic_(logic), enter_(std::move(enter)) {}

  void post(Work work, Done done) override {
    post_aside(std::move(work), [this, done = std::move(done), era = era_](const auto& failure) {
      if (era == era_) {
        enter_([&](Arcade&) { done(failure); });
      }
    });
  }
  // For the shard itself: `done` runs on the logic's thread, but not as part of the logic.
  void post_aside(Work work, Done done) {
    ++backlog_;
    asio::post(thread_, [this, work = std::move(work), done = std::move(done)]() mutable {
      asio::post(logic_, [this, done = std::move(done), failure = attempt(work, store_)] {
        --backlog_;
        done(failure);
      });
    });
  }
  std::size_t backlog() const override { return backlog_; }

  void run(const Work& work) {
    run_and_wait(thread_.get_executor(), [&] { work(store_); });
  }
  // Waits until all that was posted has been done.
  void finish() { thread_.join(); }
  // Waits only for the work in hand.
  void abandon() {
    thread_.stop();
    thread_.join();
  }
  // The logic that posted the work so far is gone, and is not to be answered.
  void forget_answers() { ++era_; }

 private:
  Store store_;
  asio::io_context& logic_;
  Enter enter_;
  std::size_t backlog_ = 0;
  std::uint64_t era_ = 0;
  asio::thread_pool thread_{1};
};

}  // namespace orbcade::server
