#include "server/runtime/http/server.hpp"

#include <fmt/core.h>

#include <array>

#include <asio/post.hpp>
#include <asio/write.hpp>

#include "common/core/error.hpp"

namespace orbcade::server::http {
namespace {

// An answer this small fits the socket's own buffer, so it is never refused.
constexpr std::size_t small_answer_bytes = 16 << 10;
constexpr std::size_t shared_piece_bytes = 64 << 10;
constexpr char tls_handshake_byte = 0x16;

}  // namespace

class Server::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, asio::ip::tcp::socket socket, asio::ip::address peer)
      : server_(server),
        socket_(std::move(socket)),
        peer_(std::move(peer)),
        deadline_(socket_.get_executor()) {}

  void start() {
    list_ = &server_.reading_;
    place_ = list_->insert(list_->end(), shared_from_this());
    server_.handover_.tls ? look_at_first_byte() : await_request();
  }

  void close() {
    const std::shared_ptr<Connection> self = shared_from_this();
    if (list_ != nullptr) {
      std::exchange(list_, nullptr)->erase(place_);
      asio::error_code ignored;
      std::ignore = socket_.close(ignored);
      deadline_.cancel();
    }
  }

 private:
  void enter(Connections& list, Duration time) {
    list.splice(list.end(), *std::exchange(list_, &list), place_);
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](const asio::error_code& cancelled) {
      if (!cancelled) {
        self->close();
      }
    });
  }

  void look_at_first_byte() {
    enter(server_.reading_, server_.limits_.request_time);
    socket_.async_receive(asio::buffer(piece_, 1), asio::socket_base::message_peek,
                          [self = shared_from_this()](const asio::error_code& error, std::size_t) {
                            if (error || self->list_ == nullptr) {
                              self->close();
                            } else if (self->piece_[0] == tls_handshake_byte) {
                              self->server_.handover_.tls(std::move(self->socket_), self->peer_);
                              self->close();
                            } else {
                              self->await_request();
                            }
                          });
  }

  void await_request() {
    enter(server_.reading_, server_.limits_.request_time);
    reader_.emplace();
    read_on();
  }

  void read_on() {
    try {
      if (std::optional<Request> request = reader_.value().read(unread_)) {
        dispatch(std::move(*request));
        return;
      }
    } catch (const BadInput& fault) {
      enter(server_.answering_, server_.limits_.answer_time);
      send({.status = 400, .body = fmt::format("{}\n", fault.what())}, true, false);
      return;
    }
    socket_.async_read_some(
        asio::buffer(piece_),
        [self = shared_from_this()](const asio::error_code& error, std::size_t size) {
          self->unread_.append(self->piece_.data(), size);
          error || self->list_ == nullptr ? self->close() : self->read_on();
        });
  }

  void dispatch(Request request) {
    enter(server_.answering_, server_.limits_.answer_time);
    upgrade_ = request.headers.contains("upgrade") ? request : Request{};
    Reply reply = [self = shared_from_this(), loop = socket_.get_executor(),
                   with_body = request.method != "HEAD",
                   keep_alive = request.keep_alive](Response response) mutable {
      asio::post(loop, [self = std::move(self), response = std::move(response), with_body,
                        keep_alive] { self->send(response, with_body, keep_alive); });
    };
    server_.handler_(std::move(request), std::move(reply));
  }

  void send(const Response& response, bool with_body, bool keep_alive) {
    const std::size_t size = response.body.size();
    const bool fits =
        size <= small_answer_bytes || server_.unsent_bytes_ + size <= server_.limits_.unsent_bytes;
    unsent_ = fits ? to_bytes(response, with_body, keep_alive)
                   : to_bytes({.status = 503, .body = "too many downloads are under way\n"},
                              with_body, keep_alive);
    server_.unsent_bytes_ += unsent_.size();
    asio::async_write(socket_, asio::buffer(unsent_),
                      [self = shared_from_this(), keep_alive, switches = response.status == 101,
                       rest = with_body ? response.shared_body : nullptr](
                          const asio::error_code& error, std::size_t) {
                        self->server_.unsent_bytes_ -= std::exchange(self->unsent_, {}).size();
                        // A WebSocket's client must wait for the answer before it sends anything.
                        if (switches && !error && self->list_ != nullptr && self->unread_.empty()) {
                          self->server_.handover_.upgraded(std::move(self->socket_), self->peer_,
                                                           self->upgrade_);
                        }
                        error || switches ? self->close() : self->send_rest(rest, 0, keep_alive);
                      });
  }

  void send_rest(const std::shared_ptr<const std::string>& body, std::size_t sent,
                 bool keep_alive) {
    if (list_ == nullptr || !body || sent == body->size()) {
      !keep_alive || list_ == nullptr ? close() : await_request();
      return;
    }
    enter(server_.answering_, server_.limits_.answer_time);
    asio::async_write(socket_, asio::buffer(asio::buffer(*body) + sent, shared_piece_bytes),
                      [self = shared_from_this(), body, sent, keep_alive](
                          const asio::error_code& error, std::size_t size) {
                        error ? self->close() : self->send_rest(body, sent + size, keep_alive);
                      });
  }

  Server& server_;
  asio::ip::tcp::socket socket_;
  asio::ip::address peer_;
  asio::steady_timer deadline_;
  // Null once it is closed.
  Connections* list_ = nullptr;
  Connections::iterator place_;
  std::optional<RequestReader> reader_;
  std::array<char, 1024> piece_{};
  std::string unread_;
  std::string unsent_;
  // Kept only while its answer may be 101.
  Request upgrade_;
};

void Server::accept(asio::ip::tcp::socket socket, const asio::ip::address& peer) {
  if (reading_.size() + answering_.size() >= limits_.connections) {
    (reading_.empty() ? answering_ : reading_).front()->close();
  }
  std::make_shared<Connection>(*this, std::move(socket), peer)->start();
}

int status_of(const protocol::Address& address, std::string_view path, Duration patience) {
  asio::ip::tcp::iostream stream;
  stream.expires_after(patience);
  stream.connect(address.host, std::to_string(address.port));
  stream << "GET " << path << " HTTP/1.0\r\n\r\n" << std::flush;
  std::string version;
  int status = 0;
  stream >> version >> status;
  return status;
}

}  // namespace orbcade::server::http
