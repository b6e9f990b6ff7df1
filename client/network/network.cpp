#include "client/network/network.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "common/net/channel.hpp"
#include "common/net/connector.hpp"
#include "common/net/websocket_dial.hpp"
#include "common/protocol/limits.hpp"
#include "orbcade/v1/protocol.pb.h"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>

namespace orbcade::session {

using asio::ip::tcp;

struct Network::Thread {
  Carrier carrier{};
  net::TlsContext tls = net::TlsContext::for_client();
  std::mutex mutex;
  std::condition_variable woken;
  bool has_news = false;
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{io.get_executor()};
  std::thread thread{[this] { io.run(); }};
};

namespace {

constexpr std::chrono::seconds connect_time{8};
// What has arrived and has not been read, before the server counts as flooding.
constexpr std::size_t max_unread_bytes = 16 << 20;

// Shared between the two threads. `events` is under the mutex; the rest is the network thread's.
struct Line {
  explicit Line(Network::Thread& owner) : network(owner) {}

  void tell(TransportEvent event) {
    {
      const std::lock_guard lock(network.mutex);
      events.push_back(std::move(event));
      network.has_news = true;
    }
    network.woken.notify_all();
  }

  void hang_up() {
    abandoned = true;
    resolver.cancel();
    deadline.cancel();
    if (const std::shared_ptr<net::Connector> trying = connector.lock()) {
      trying->cancel();
    }
    if (const std::shared_ptr<tcp::socket> socket = opening.lock()) {
      asio::error_code ignored;
      std::ignore = socket->close(ignored);
    }
    if (const std::shared_ptr<net::Channel> open = channel.lock()) {
      open->close();
    }
  }

  Network::Thread& network;
  std::deque<TransportEvent> events;
  std::atomic<std::size_t> unread_bytes = 0;
  tcp::resolver resolver{network.io};
  asio::steady_timer deadline{network.io};
  std::weak_ptr<net::Connector> connector;
  std::weak_ptr<tcp::socket> opening;
  std::weak_ptr<net::Channel> channel;
  bool abandoned = false;
};

net::Channel::Listener listener_for(const std::shared_ptr<Line>& line) {
  net::Channel::Listener listener;
  listener.opened = [line](std::string binding, std::string fingerprint) {
    line->tell(Opened{std::move(binding), std::move(fingerprint), Clock::now()});
  };
  listener.received = [line](std::string_view payload) {
    line->tell(Arrived{std::string(payload), Clock::now()});
    line->unread_bytes += payload.size() + sizeof(TransportEvent);
    if (line->unread_bytes > max_unread_bytes) {
      line->hang_up();
    }
  };
  listener.bad_frame = [line](const std::string& complaint) { line->tell(Closed{complaint}); };
  listener.ended = [line](const Message& reason) { line->tell(Closed{reason}); };
  return listener;
}

// The system words its errors in many ways, so the usual ones get ids of our own.
Message cause_of(const asio::error_code& error) {
  namespace errors = asio::error;
  const std::array<std::pair<asio::error_code, const char*>, 6> usual{
      {{errors::connection_refused, "Connection refused"},
       {errors::connection_reset, "Connection reset by peer"},
       {errors::network_unreachable, "Network is unreachable"},
       {errors::host_unreachable, "No route to host"},
       {errors::host_not_found, "Host not found (authoritative)"},
       {errors::host_not_found_try_again, "Host not found (non-authoritative), try again later"}}};
  for (const auto& [code, id] : usual) {
    if (code == error) {
      return id;
    }
  }
  return error.message();
}

void give_up(Line& line, const protocol::Address& address, const Message& problem) {
  if (!line.abandoned) {
    line.hang_up();
    line.tell(Closed{{"cannot reach {}: {}", protocol::to_text(address), problem}});
  }
}

void start_channel(const std::shared_ptr<Line>& line, tcp::socket socket) {
  line->deadline.cancel();
  const auto channel = std::make_shared<net::Channel>(std::move(socket), line->network.tls,
                                                      protocol::max_server_frame_bytes);
  line->channel = channel;
  if (line->network.carrier == Network::Carrier::websocket) {
    channel->use_websocket(net::WebSocket::Side::client);
  }
  channel->start(listener_for(line));
}

void open(const std::shared_ptr<Line>& line, const protocol::Address& address, tcp::socket socket) {
  if (line->network.carrier == Network::Carrier::tcp) {
    start_channel(line, std::move(socket));
    return;
  }
  const auto opening = std::make_shared<tcp::socket>(std::move(socket));
  line->opening = opening;
  net::open_websocket(opening, address, [line, address, opening](const asio::error_code& error) {
    error ? give_up(*line, address, cause_of(error)) : start_channel(line, std::move(*opening));
  });
}

void connect(const std::shared_ptr<Line>& line, const protocol::Address& address) {
  line->deadline.expires_after(connect_time);
  line->deadline.async_wait([line, address](const asio::error_code& cancelled) {
    if (!cancelled) {
      give_up(*line, address, "it did not answer in time");
    }
  });
  const auto connected = [line, address](const asio::error_code& error, tcp::socket socket) {
    error ? give_up(*line, address, cause_of(error)) : open(line, address, std::move(socket));
  };
  line->resolver.async_resolve(
      address.host, std::to_string(address.port),
      [line, address, connected](const asio::error_code& error,
                                 const tcp::resolver::results_type& places) {
        if (error) {
          give_up(*line, address, cause_of(error));
        } else if (!line->abandoned) {
          line->connector = net::Connector::start(line->network.io.get_executor(),
                                                  {places.begin(), places.end()}, connected);
        }
      });
}

class TlsTransport final : public Transport {
 public:
  TlsTransport(Network::Thread& network, const protocol::Address& address)
      : line_(std::make_shared<Line>(network)) {
    asio::post(network.io, [line = line_, address] { connect(line, address); });
  }
  ~TlsTransport() override {
    asio::post(line_->network.io, [line = line_] { line->hang_up(); });
  }

  void send(std::string payload) override {
    with_channel([payload = std::move(payload)](net::Channel& channel) { channel.send(payload); });
  }

  void send_urgent(std::string payload) override {
    with_channel([payload = std::move(payload)](net::Channel& channel) {
      // A server would complain of an empty frame.
      v1::ClientMessage no_inputs;
      no_inputs.mutable_inputs();
      channel.send_urgent(payload, no_inputs.SerializeAsString());
    });
  }

  std::optional<TransportEvent> receive() override {
    const std::lock_guard lock(line_->network.mutex);
    if (line_->events.empty()) {
      line_->unread_bytes = 0;
      return std::nullopt;
    }
    TransportEvent event = std::move(line_->events.front());
    line_->events.pop_front();
    return event;
  }

 private:
  void with_channel(auto use) {
    asio::post(line_->network.io, [line = line_, use = std::move(use)] {
      if (const std::shared_ptr<net::Channel> channel = line->channel.lock()) {
        use(*channel);
      }
    });
  }

  std::shared_ptr<Line> line_;
};

}  // namespace

Network::Network(Carrier carrier) : thread_(std::make_unique<Thread>()) {
  thread_->carrier = carrier;
}

// Closed connections send their last frames first, which takes two seconds at the most.
Network::~Network() {
  thread_->keep_running.reset();
  thread_->thread.join();
}

Dialer Network::dialer(const protocol::Address& address) {
  return [thread = thread_.get(), address] {
    return std::make_unique<TlsTransport>(*thread, address);
  };
}

void Network::wait(Duration longest) {
  std::unique_lock lock(thread_->mutex);
  thread_->woken.wait_for(lock, longest, [this] { return thread_->has_news; });
  thread_->has_news = false;
}

}  // namespace orbcade::session
