// The one way to work in the background. A job is a plain function from bytes to bytes, so it can
// run on another thread, or in another copy of this program, such as a browser's worker.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace orbcade {

class Job {
 public:
  // It may read nothing but its input and constants.
  using Work = std::string (*)(std::string_view input);

  Job(Work its_work, std::string its_input) : work(its_work), input(std::move(its_input)) {}

  void run();
  // For whoever has had it run elsewhere.
  void finish(std::string output);
  void fail(std::exception_ptr failure);

  bool is_done() const { return done_; }
  // Once it is done. Throws what the work threw.
  const std::string& output() const;

  const Work work;
  const std::string input;

 private:
  std::string output_;
  std::exception_ptr failure_;
  std::atomic<bool> done_ = false;
};

// A job that its owner drops while it waits is skipped, so a busy machine catches up.
struct QueuedJob {
  std::weak_ptr<Job> job;

  void operator()() const;
};

// Whatever runs jobs: now or later, here or elsewhere.
using Jobs = std::function<void(QueuedJob)>;

// Jobs for when play must repeat exactly.
void run_at_once(const std::function<void()>& job);

std::shared_ptr<Job> start_job(const Jobs& jobs, Job::Work work, std::string input);

// A value that points to nothing but functions and constants, as a job's bytes.
template <class Value>
std::string packed(const Value& value) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Takes one off the front.
template <class Value>
Value unpack(std::string_view& bytes) {
  std::array<char, sizeof(Value)> copy{};
  bytes.remove_prefix(bytes.copy(copy.data(), copy.size()));
  return std::bit_cast<Value>(copy);
}

template <class Value>
std::string packed(const std::vector<Value>& values) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return packed(values.size())
      .append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
}

template <class Value>
std::vector<Value> unpack_list(std::string_view& bytes) {
  std::vector<Value> values(unpack<std::size_t>(bytes));
  bytes.remove_prefix(
      bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value)));
  return values;
}

}  // namespace orbcade
