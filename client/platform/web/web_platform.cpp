#include "client/platform/web/web_platform.hpp"

#include "client/platform/web/bytes.hpp"
#include "client/platform/web/socket_transport.hpp"
#include "common/core/error.hpp"

namespace orbcade::client {
namespace {

// One may be busy with a review for seconds, and each costs memory.
constexpr int workers = 2;

class CanvasRecording final : public Recording {
 public:
  CanvasRecording(emscripten::val page, const Excerpt& excerpt)
      : page_(std::move(page)),
        name_(excerpt.out.filename().string()),
        is_clip_(excerpt.is_clip()) {
    if (is_clip_ && !page_.call<bool>("startClip")) {
      throw UserError("this browser cannot record a clip");
    }
  }
  ~CanvasRecording() override { page_.call<void>("endClip", std::string()); }
  CanvasRecording(const CanvasRecording&) = delete;
  CanvasRecording& operator=(const CanvasRecording&) = delete;

  void finish() override { page_.call<void>(is_clip_ ? "endClip" : "savePicture", name_); }
  std::optional<std::filesystem::path> saved() override { return std::filesystem::path(); }

 private:
  emscripten::val page_;
  std::string name_;
  bool is_clip_;
};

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

std::unique_ptr<Recording> WebPlatform::record(const Excerpt& excerpt) {
  return std::make_unique<CanvasRecording>(page_, excerpt);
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
