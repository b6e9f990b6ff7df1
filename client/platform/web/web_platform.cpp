#include "client/platform/web/web_platform.hpp"

#include "client/platform/web/bytes.hpp"
#include "client/platform/web/socket_transport.hpp"

namespace orbcade::client {
namespace {

// One may be busy with a review for seconds, and each costs memory.
constexpr int workers = 2;

}  // namespace

std::string WebPlatform::random_bytes(std::size_t count) {
  return protocol::secure_random_bytes(count);
}

Jobs WebPlatform::jobs() {
  return [this](const QueuedJob& job) {
    waiting_.push_back(job);
    start_jobs();
  };
}

void WebPlatform::start_jobs() {
  for (int worker = 0; worker < workers; ++worker) {
    for (; !running_.contains(worker) && !waiting_.empty(); waiting_.pop_front()) {
      if (const std::shared_ptr<Job> job = waiting_.front().job.lock()) {
        running_[worker] = {job};
        // A function has the same number in every copy of the module.
        page_.call<void>("startJob", worker, reinterpret_cast<std::uintptr_t>(job->work),
                         to_js(job->input));
      }
    }
  }
}

void WebPlatform::finish_job(int worker, bool succeeded, std::string output) {
  if (const std::shared_ptr<Job> job = running_[worker].job.lock()) {
    succeeded ? job->finish(std::move(output))
              : job->fail(std::make_exception_ptr(std::runtime_error(output)));
  }
  running_.erase(worker);
  start_jobs();
}

ui::Language WebPlatform::language() const {
  return ui::language_of(page_["language"].as<std::string>()).value_or(ui::Language::english);
}

// Pasting goes through the page's own text field.
ui::Clipboard WebPlatform::clipboard() {
  return {.write = [this](std::string_view text) { page_.call<void>("copy", std::string(text)); }};
}

session::Dialer WebPlatform::dialer(const protocol::Address& address) {
  return [this, name = to_text(address)] {
    if (!tls_) {
      tls_ = net::TlsContext::for_client();
    }
    return std::make_unique<SocketTransport>(page_.call<emscripten::val>("dial"), *tls_, name);
  };
}

Abilities WebPlatform::abilities() const {
  return {.quit = false,
          .pace_frames = false,
          .choose_server = false,
          .carry_key = false,
          .reach_folder = false};
}

std::optional<protocol::Invite> WebPlatform::own_server() const {
  return page_["hasServer"].as<bool>() ? std::optional(protocol::parse_invite(own_page()))
                                       : std::nullopt;
}

}  // namespace orbcade::client
