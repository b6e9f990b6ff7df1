#include "server/ops/web.hpp"

#include <atomic>
#include <system_error>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/ops/bounded_http.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/overview.hpp"
#include "server/ops/status_page.hpp"

namespace orbcade::server {
namespace {

constexpr int web_timeout_seconds = 2;

void route_health(httplib::Server& http, Host& host) {
  // Healthy means that the threads which run the matches answer.
  http.Get("/healthz", [&host](const httplib::Request&, httplib::Response& response) {
    host.with_each_arcade([](Arcade&, Context&) {});
    response.set_content("ok\n", "text/plain");
  });
  http.Get("/readyz", [&host](const httplib::Request&, httplib::Response& response) {
    const std::string problem = host.obstacle();
    response.status = problem.empty() ? 200 : 503;
    response.set_content(std::string(problem.empty() ? "ok" : problem) + "\n", "text/plain");
  });
  http.Get("/metrics", [&host](const httplib::Request&, httplib::Response& response) {
    response.set_content(metrics_text(host), "text/plain; version=0.0.4");
  });
}

void send_json(httplib::Response& response, int status, const replay::Json& body) {
  response.status = status;
  response.set_content(replay::to_line(body), "application/json");
}

void send_replay(Host& host, const std::string& match, httplib::Response& response) {
  host.with_store([&](Store& store) {
    if (!store.results().find(match).value_or(StoredMatch{}).listed) {
      throw BadInput("there is no finished public match with that id");
    }
    response.set_content(store.replay_bytes(match, utc_day(std::time(nullptr))),
                         "application/octet-stream");
  });
  response.set_header("Content-Disposition",
                      "attachment; filename=" + match + std::string(replay::extension));
}

void route_public(httplib::Server& http, Host& host, Catalogue games,
                  const std::function<wire::Invite()>& invite) {
  http.set_default_headers(
      {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"},
       {"X-Content-Type-Options", "nosniff"}});
  http.Get("/", [&host, games, invite](const httplib::Request&, httplib::Response& response) {
    response.set_content(status_page(host, games, invite()), "text/html; charset=utf-8");
  });
  http.Get("/api/v1/matches", [&host](const httplib::Request&, httplib::Response& response) {
    send_json(response, 200, overview::matches(host));
  });
  http.Get("/api/v1/leaderboard", [&host, games](const httplib::Request& request,
                                                 httplib::Response& response) {
    try {
      send_json(response, 200, overview::leaderboard(host, games, request.get_param_value("game")));
    } catch (const BadInput& fault) {
      send_json(response, 400, {{"error", fault.what()}});
    }
  });
  http.Get(R"(/api/v1/replays/([0-9a-f]{1,64})(\.orbreplay)?)",
           [&host](const httplib::Request& request, httplib::Response& response) {
             try {
               send_replay(host, request.matches[1], response);
             } catch (const BadInput& fault) {
               send_json(response, 404, {{"error", fault.what()}});
             }
           });
}

// The port, or -1.
int bind_http(httplib::Server& http, const wire::Address& address) {
  if (address.port == 0) {
    return http.bind_to_any_port(address.host);
  }
  return http.bind_to_port(address.host, address.port) ? address.port : -1;
}

}  // namespace

struct Web::Serving {
  BoundedHttp http;
  std::thread thread;
};

Web::Web(Host& host, Catalogue games, const wire::Address& address,
         const std::function<wire::Invite()>& invite)
    : address_(address), serving_(std::make_unique<Serving>()) {
  httplib::Server& http = serving_->http;
  http.set_payload_max_length(0);
  // The library's default would let two servers share a port without a word.
  http.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // The library's default would put the fault, which may name the database's host, in a header.
  http.set_exception_handler([](const httplib::Request&, httplib::Response& response, const auto&) {
    send_json(response, 503, {{"error", "the server cannot read its database; try again later"}});
  });
  route_health(http, host);
  route_public(http, host, games, invite);

  errno = 0;
  const int port = bind_http(http, address);
  if (port < 0) {
    throw CannotListen("cannot listen for HTTP on " + wire::to_text(address) + ": " +
                       (errno != 0 ? std::generic_category().message(errno) : "no such address"));
  }
  address_.port = static_cast<std::uint16_t>(port);
  serving_->thread = std::thread([&http] { http.listen_after_bind(); });
  // Stopping it before it runs would be ignored.
  while (!http.is_running()) {
    std::this_thread::yield();
  }
}

bool is_healthy(const wire::Address& address) {
  const std::string& host = address.host;
  httplib::Client client(host == "0.0.0.0" ? "127.0.0.1"
                         : host == "::"    ? "::1"
                                           : host,
                         address.port);
  client.set_connection_timeout(web_timeout_seconds);
  client.set_read_timeout(web_timeout_seconds);
  const httplib::Result answer = client.Get("/healthz");
  return answer && answer->status == 200;
}

Web::~Web() {
  serving_->http.stop();
  serving_->thread.join();
}

}  // namespace orbcade::server
