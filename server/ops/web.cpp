#include "server/ops/web.hpp"

#include <httplib.h>

#include <system_error>
#include <thread>

namespace orbcade::server {
namespace {

constexpr int web_threads = 4;
constexpr int web_timeout_seconds = 2;

void route(httplib::Server& http, Host& host) {
  // Healthy means that the thread which runs the matches answers.
  http.Get("/healthz", [&host](const httplib::Request&, httplib::Response& response) {
    host.with_arcade([](Arcade&, Context&) {});
    response.set_content("ok\n", "text/plain");
  });
  http.Get("/readyz", [&host](const httplib::Request&, httplib::Response& response) {
    try {
      host.with_store([](Store& store) { store.check_writable(); });
      response.set_content("ok\n", "text/plain");
    } catch (const std::exception&) {
      response.status = 503;
      response.set_content("the data folder cannot be written\n", "text/plain");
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
  httplib::Server http;
  std::thread thread;
};

Web::Web(Host& host, const wire::Address& address)
    : address_(address), serving_(std::make_unique<Serving>()) {
  httplib::Server& http = serving_->http;
  http.new_task_queue = [] { return new httplib::ThreadPool(web_threads); };
  http.set_read_timeout(web_timeout_seconds);
  http.set_write_timeout(web_timeout_seconds);
  http.set_keep_alive_max_count(1);
  http.set_keep_alive_timeout(web_timeout_seconds);
  http.set_payload_max_length(0);
  // The library's default would let two servers share a port without a word.
  http.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  route(http, host);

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
  httplib::Client client(host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host, address.port);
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
