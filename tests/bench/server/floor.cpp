#include "tests/bench/server/floor.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <span>
#include <system_error>

#include "common/core/clock.hpp"
#include "common/net/tls_context.hpp"
#include "common/protocol/crypto.hpp"

namespace orbcade::bench {
namespace {

constexpr int update_bytes = 64;
constexpr int input_bytes = 16;
constexpr std::size_t ticks_per_update = 3;
constexpr std::size_t milliseconds_per_input = 100;

int checked(int result, const char* call) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), call);
  }
  return result;
}

struct Descriptor {
  explicit Descriptor(int opened) : number(checked(opened, "open a descriptor")) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { close(number); }

  int number;
};

struct Connection {
  Connection(int opened, const net::TlsContext& tls) : socket(opened), ssl(SSL_new(tls.native())) {
    const int on = 1;
    setsockopt(opened, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    SSL_set_fd(ssl.get(), opened);
  }

  // Returns how many bytes there were.
  int read() const {
    std::array<char, 1024> bytes;
    int total = 0;
    int count = 0;
    do {
      count = SSL_read(ssl.get(), bytes.data(), bytes.size());
      total += std::max(count, 0);
    } while (count > 0 && SSL_has_pending(ssl.get()) != 0);
    return total;
  }

  void write(int count) const {
    static constexpr std::array<char, update_bytes> bytes{};
    SSL_write(ssl.get(), bytes.data(), count);
  }

  Descriptor socket;
  protocol::Owned<SSL, SSL_free> ssl;
};

class Epoll {
 public:
  void watch(int descriptor, void* tag) const {
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    epoll_event event{EPOLLIN, {tag}};
    checked(epoll_ctl(set_.number, EPOLL_CTL_ADD, descriptor, &event), "epoll_ctl");
  }

  std::span<const epoll_event> wait(int milliseconds) {
    const int count = epoll_wait(set_.number, events_.data(), events_.size(), milliseconds);
    return std::span(events_).first(std::max(count, 0));
  }

 private:
  Descriptor set_{epoll_create1(EPOLL_CLOEXEC)};
  std::array<epoll_event, 1024> events_{};
};

struct Loopback {
  explicit Loopback(std::uint16_t port) : address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}} {}
  sockaddr* get() { return reinterpret_cast<sockaddr*>(&address); }

  sockaddr_in address;
  socklen_t size = sizeof address;
};

}  // namespace

void serve_floor() {
  const net::TlsContext tls = net::TlsContext::for_passing_server();
  Descriptor door(socket(AF_INET, SOCK_STREAM, 0));
  Loopback here(0);
  checked(bind(door.number, here.get(), here.size), "bind");
  checked(listen(door.number, SOMAXCONN), "listen");
  getsockname(door.number, here.get(), &here.size);
  Descriptor clock(timerfd_create(CLOCK_MONOTONIC, 0));
  const timespec tick_time{0, 1'000'000'000 / 60};
  const itimerspec every_tick{tick_time, tick_time};
  timerfd_settime(clock.number, 0, &every_tick, nullptr);
  Epoll epoll;
  epoll.watch(door.number, &door);
  epoll.watch(clock.number, &clock);
  fmt::print(stderr, "ready port={}\n", ntohs(here.address.sin_port));

  std::deque<Connection> players;
  auto play_tick = [&players, tick = std::size_t{0}]() mutable {
    for (std::size_t match = ++tick % ticks_per_update; match < players.size() / 2;
         match += ticks_per_update) {
      players[2 * match].write(update_bytes);
      players[2 * match + 1].write(update_bytes);
    }
  };
  // Play starts with the first input, so that it does not slow those who are still connecting.
  for (bool playing = false;;) {
    for (const epoll_event& event : epoll.wait(-1)) {
      std::uint64_t ticks = 0;
      if (event.data.ptr == &door) {
        Connection& player = players.emplace_back(accept(door.number, nullptr, nullptr), tls);
        SSL_set_accept_state(player.ssl.get());
        epoll.watch(player.socket.number, &player);
      } else if (event.data.ptr != &clock) {
        playing = static_cast<Connection*>(event.data.ptr)->read() > 0 || playing;
      } else if (read(clock.number, &ticks, sizeof ticks) > 0) {
        for (; playing && ticks > 0; --ticks) {
          play_tick();
        }
      }
    }
  }
}

// Like `orbcade-cli load`, it sends in steps of a millisecond, spread evenly.
std::uint64_t load_floor(std::uint16_t port, int matches, const std::function<void()>& connected,
                         const std::stop_token& stop) {
  const net::TlsContext tls = net::TlsContext::for_client();
  Epoll epoll;
  std::deque<Connection> players;
  for (int player = 0; player < 2 * matches; ++player) {
    Connection& joined = players.emplace_back(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), tls);
    Loopback server(port);
    checked(connect(joined.socket.number, server.get(), server.size), "connect");
    protocol::require_openssl(SSL_connect(joined.ssl.get()) == 1, "shake hands with the floor");
    epoll.watch(joined.socket.number, &joined);
  }
  connected();
  std::uint64_t bytes = 0;
  const Instant start = Clock::now();
  for (std::size_t step = 0; !stop.stop_requested();) {
    for (const epoll_event& event : epoll.wait(1)) {
      bytes += static_cast<Connection*>(event.data.ptr)->read();
    }
    for (; start + std::chrono::milliseconds(step) <= Clock::now(); ++step) {
      for (std::size_t player = step % milliseconds_per_input; player < players.size();
           player += milliseconds_per_input) {
        players[player].write(input_bytes);
      }
    }
  }
  return bytes / update_bytes;
}

}  // namespace orbcade::bench
