#include "server/ops/bounded_http.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <semaphore>

namespace orbcade::server {
namespace {

constexpr std::size_t max_http_request_bytes = 8 << 10;
constexpr std::chrono::seconds http_request_time{2};
constexpr std::chrono::seconds http_answer_time{30};
constexpr int http_threads = 4;
constexpr int max_http_connections = 64;

bool wait_for_socket(socket_t socket, short event, Duration longest) {
  pollfd waited{socket, event, 0};
  const std::int64_t left = to_milliseconds(longest);
  return left > 0 && ::poll(&waited, 1, static_cast<int>(left)) > 0;
}

// Up to its blank line. Empty if that does not come within the limits.
std::string read_request_head(socket_t socket, const BoundedHttp::ReadClock& now) {
  const Instant deadline = now() + http_request_time;
  std::string head(max_http_request_bytes, '\0');
  for (std::size_t size = 0;
       size < head.size() && wait_for_socket(socket, POLLIN, deadline - now());) {
    const ssize_t count = ::recv(socket, &head[size], head.size() - size, MSG_DONTWAIT);
    if (count <= 0) {
      break;
    }
    size += static_cast<std::size_t>(count);
    if (const std::size_t end = head.find("\r\n\r\n"); end != std::string::npos) {
      return head.substr(0, end + 4);
    }
  }
  return {};
}

class HeadStream final : public httplib::Stream {
 public:
  HeadStream(socket_t socket, std::string_view head, const BoundedHttp::ReadClock& now)
      : socket_(socket), unread_(head), now_(now) {}

  bool is_readable() const override { return true; }
  bool is_writable() const override {
    return wait_for_socket(socket_, POLLOUT, deadline_ - now_());
  }
  ssize_t read(char* bytes, std::size_t size) override {
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    return static_cast<ssize_t>(count);
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return is_writable() ? ::send(socket_, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT) : -1;
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }

 private:
  socket_t socket_;
  std::string_view unread_;
  const BoundedHttp::ReadClock& now_;
  Instant deadline_ = now_() + http_answer_time;
};

// While it is full, callers wait in the kernel, and so take no descriptors from the players.
class BoundedTasks final : public httplib::TaskQueue {
 public:
  using Queued = decltype(std::declval<httplib::TaskQueue&>().enqueue({}));

  Queued enqueue(std::function<void()> task) override {
    places_.acquire();
    return threads_.enqueue([this, task = std::move(task)] {
      task();
      places_.release();
    });
  }
  void shutdown() override { threads_.shutdown(); }

 private:
  std::counting_semaphore<max_http_connections> places_{max_http_connections};
  httplib::ThreadPool threads_{http_threads};
};

}  // namespace

BoundedHttp::BoundedHttp(ReadClock now) : now_(std::move(now)) {
  new_task_queue = [] { return new BoundedTasks; };
}

template <class Self>
bool BoundedHttp::answer(Self& self, httplib::Stream& stream) {
  // One request could ask for the same bytes thousands of times over.
  const auto ignore_ranges = [](httplib::Request& request) { request.ranges.clear(); };
  bool closed = false;
  if constexpr (requires { self.process_request(stream, true, closed, ignore_ranges); }) {
    return self.process_request(stream, true, closed, ignore_ranges);
  } else {
    return self.process_request(stream, "", 0, "", 0, true, closed, ignore_ranges);
  }
}

bool BoundedHttp::process_and_close_socket(socket_t socket) {
  const std::string head = is_running() ? read_request_head(socket, now_) : "";
  HeadStream stream(socket, head, now_);
  const bool answered = !head.empty() && answer(*this, stream);
  ::close(socket);
  return answered;
}

}  // namespace orbcade::server
