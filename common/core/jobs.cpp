#include "common/core/jobs.hpp"

namespace orbcade {

void Job::run() {
  try {
    finish(work(input));
  } catch (...) {
    fail(std::current_exception());
  }
}

void Job::finish(std::string output) {
  output_ = std::move(output);
  done_ = true;
}

void Job::fail(std::exception_ptr failure) {
  failure_ = std::move(failure);
  done_ = true;
}

const std::string& Job::output() const {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  return output_;
}

void QueuedJob::operator()() const {
  if (const std::shared_ptr<Job> wanted = job.lock()) {
    wanted->run();
  }
}

void run_at_once(const std::function<void()>& job) {
  job();
}

std::shared_ptr<Job> start_job(const Jobs& jobs, Job::Work work, std::string input) {
  auto job = std::make_shared<Job>(work, std::move(input));
  jobs({job});
  return job;
}

}  // namespace orbcade
