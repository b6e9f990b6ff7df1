// The one way to work in the background, so that slow work never costs a frame.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <stop_token>
#include <utility>

namespace orbcade {

// Whatever runs work: now or later, on any thread. The game gets its own from the Platform.
using Jobs = std::function<void(std::function<void()>)>;

inline void run_at_once(const std::function<void()>& work) {
  work();
}

// Runs it soon, on one of a few threads. Work that has not begun when the program ends is dropped.
void run_in_background(std::function<void()> work);

// Work that has been started, and its result. Dropping a Job cancels work that has not begun, and
// waits for work that has, so the work may use what the Job's owner holds.
template <class Result>
class Job {
 public:
  Job() = default;
  // `work` takes a std::stop_token, which tells it that the Job is being dropped.
  template <std::invocable<std::stop_token> Work>
  Job(const Jobs& jobs, Work work) : state_(std::make_shared<State>(std::move(work))) {
    jobs([state = state_] {
      const std::scoped_lock lock(state->running);
      if (!state->stop.stop_requested()) {
        state->task(state->stop.get_token());
      }
    });
  }
  Job(Job&&) noexcept = default;
  Job& operator=(Job other) noexcept {
    state_.swap(other.state_);
    return *this;
  }
  ~Job() {
    if (state_) {
      state_->stop.request_stop();
      const std::scoped_lock wait(state_->running);
    }
  }

  // It has been started, and its result has not been taken.
  bool is_pending() const { return state_ != nullptr; }
  bool is_ready() const {
    return state_ && state_->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  // Waits if it has to, and passes on what the work threw.
  Result take() { return std::exchange(state_, nullptr)->result.get(); }

 private:
  struct State {
    template <class Work>
    explicit State(Work work) : task(std::move(work)) {}

    std::packaged_task<Result(std::stop_token)> task;
    std::future<Result> result = task.get_future();
    std::stop_source stop;
    std::mutex running;
  };

  std::shared_ptr<State> state_;
};

}  // namespace orbcade
