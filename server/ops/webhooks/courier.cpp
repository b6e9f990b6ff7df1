#include "server/ops/webhooks/courier.hpp"

#include <charconv>

#include "common/core/text.hpp"
#include "common/protocol/crypto.hpp"
#include "server/logic/context/log.hpp"
#include "server/ops/webhooks/payload.hpp"

namespace orbcade::server {
namespace {

// Discord's may have a fraction.
Duration seconds_in(const Answered& answer, const std::string& header) {
  const auto found = answer.headers.find(header);
  double seconds = 0;
  if (found != answer.headers.end()) {
    std::from_chars(found->second.data(), found->second.data() + found->second.size(), seconds);
  }
  return seconds > 0 ? from_seconds(std::min(seconds, to_seconds(longest_webhook_wait)))
                     : Duration{};
}

Duration wait_asked_for(const Answered& answer) {
  const auto left = answer.headers.find("x-ratelimit-remaining");
  const bool is_spent = left != answer.headers.end() && left->second == "0";
  return std::max(seconds_in(answer, "retry-after"),
                  is_spent ? seconds_in(answer, "x-ratelimit-reset-after") : Duration{});
}

}  // namespace

Courier::Courier(std::string name, std::string url, std::string secret, Rest rest_for)
    : name_(std::move(name)),
      url_(std::move(url)),
      secret_(std::move(secret)),
      rest_(std::move(rest_for)),
      thread_(std::bind_front(&Courier::run, this)) {}

void Courier::post(std::string body) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(body));
  if (waiting_.size() > max_waiting_webhooks) {
    waiting_.pop_front();
    ++dropped_;
  }
  news_.notify_one();
}

void Courier::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (news_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const std::string body = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    if (const std::string fault = deliver(body, stop); !fault.empty()) {
      ++dropped_;
      log::warning("a webhook was given up", {{"setting", name_}, {"reason", fault}});
    }
    lock.lock();
  }
}

std::string Courier::deliver(const std::string& body, const std::stop_token& stop) {
  const std::string id = to_hex(protocol::secure_random_bytes(16));
  for (int attempt = 1;; ++attempt) {
    const std::int64_t now = std::time(nullptr);
    const Answered answer = send_out(
        {.url = url_,
         .body = body,
         .headers = {"Content-Type: application/json", "Expect:", "Orbcade-Delivery: " + id,
                     fmt::format("Orbcade-Time: {}", now),
                     "Orbcade-Signature: " + signature_of(secret_, now, body)},
         .stop = stop});
    // Any other refusal would only come again, and Discord bans an address that repeats them.
    const bool may_mend = !answer.fault.empty() || answer.status == 429 || answer.status >= 500;
    const bool retries = may_mend && attempt < webhook_tries;
    const Duration usual = webhook_interval * (retries ? 1 << attempt : 1);
    if (!rest_(stop, std::max(usual, wait_asked_for(answer))) || !retries) {
      return answer.status / 100 == 2 ? ""
             : answer.fault.empty()   ? fmt::format("the answer was {}", answer.status)
                                      : answer.fault;
    }
  }
}

}  // namespace orbcade::server
