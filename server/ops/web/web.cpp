#include "server/ops/web/web.hpp"

#include <atomic>
#include <thread>

#include "common/os/process.hpp"
#include "server/ops/web/metrics.hpp"
#include "server/ops/web/pages.hpp"
#include "server/runtime/http/server.hpp"

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

namespace orbcade::server {
namespace {

constexpr int max_waiting_requests = 256;
constexpr std::chrono::seconds health_check_time{2};

bool came_through_proxy(const http::Request& request) {
  constexpr std::array signs{"forwarded",         "via",      "x-forwarded-for", "x-forwarded-host",
                             "x-forwarded-proto", "x-real-ip"};
  return std::ranges::any_of(
      signs, [&request](const char* name) { return request.headers.contains(name); });
}

}  // namespace

// A thread for one kind of request, so that no kind waits for another.
class Lane {
 public:
  Lane() = default;
  explicit Lane(void (*set_up)()) { asio::post(thread_, set_up); }

  void answer(const http::Reply& reply, std::function<http::Response()> make) {
    if (waiting_ >= max_waiting_requests) {
      reply(error_response(503, "too many requests are waiting; try again later"));
      return;
    }
    ++waiting_;
    asio::post(thread_, [this, reply, make = std::move(make)] {
      http::Response response;
      try {
        response = make();
      } catch (const std::exception&) {
        // The caller gets no details, since they may name the database's host.
        response = error_response(503, "the server cannot read its database; try again later");
      }
      response.headers.insert(
          response.headers.end(),
          {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"},
           {"X-Content-Type-Options", "nosniff"}});
      --waiting_;
      reply(std::move(response));
    });
  }

 private:
  std::atomic<int> waiting_ = 0;
  asio::thread_pool thread_{1};
};

class Web::Serving {
 public:
  Serving(Host& host, Catalogue games, const WebOptions& options)
      : host_(host), games_(games), invite_(options.invite), upkeep_(options.upkeep) {
    const http::Limits limits{.connections = static_cast<std::size_t>(options.max_connections)};
    operators_.emplace(io_, options.operators, limits,
                       std::bind_front(&Serving::route, this, true));
    if (options.public_port) {
      public_.emplace(io_, *options.public_port, limits,
                      std::bind_front(&Serving::route, this, false));
    }
    loop_ = std::thread([this] { io_.run(); });
  }

  ~Serving() {
    io_.stop();
    loop_.join();
  }

  const protocol::Address& address() const { return operators_.value().address(); }
  std::optional<protocol::Address> public_address() const {
    return public_ ? std::optional(public_->address()) : std::nullopt;
  }

 private:
  void route(bool is_operator, const http::Request& request, const http::Reply& reply) {
    if (request.method != "GET" && request.method != "HEAD") {
      reply({.status = 405, .headers = {{"Allow", "GET, HEAD"}}});
    } else if (is_operator && request.path == "/healthz") {
      // Healthy means that the threads which run the matches answer.
      health_.answer(reply, [this] {
        host_.with_each_arcade([](Arcade&, Context&) {});
        return http::Response{.body = "ok\n"};
      });
    } else if (is_operator && request.path == "/readyz") {
      readiness_.answer(reply, [this, is_passed_on = came_through_proxy(request)] {
        const std::string problem = host_.obstacle();
        return problem.empty()
                   ? http::Response{.body = "ok\n"}
                   : http::Response{.status = 503,
                                    .body = (is_passed_on ? "not ready" : problem) + "\n"};
      });
    } else if (is_operator && request.path == "/metrics" && !came_through_proxy(request)) {
      health_.answer(reply, [this] {
        return http::Response{200, "text/plain; version=0.0.4", metrics_text(host_, upkeep_())};
      });
    } else {
      pages_.answer(reply,
                    [this, request] { return public_page(host_, games_, invite_(), request); });
    }
  }

  Host& host_;
  Catalogue games_;
  std::function<protocol::Invite()> invite_;
  std::function<Upkeep()> upkeep_;
  asio::io_context io_{1};
  std::optional<http::Port> operators_;
  std::optional<http::Port> public_;
  Lane health_;
  Lane readiness_;
  Lane pages_{lower_thread_priority};
  std::thread loop_;
};

Web::Web(Host& host, Catalogue games, const WebOptions& options)
    : serving_(std::make_unique<Serving>(host, games, options)) {}

Web::~Web() = default;

const protocol::Address& Web::address() const {
  return serving_->address();
}

std::optional<protocol::Address> Web::public_address() const {
  return serving_->public_address();
}

bool is_healthy(const protocol::Address& address) {
  const std::string& host = address.host;
  const std::string reachable = host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
  return http::status_of({reachable, address.port}, "/healthz", health_check_time) == 200;
}

}  // namespace orbcade::server
