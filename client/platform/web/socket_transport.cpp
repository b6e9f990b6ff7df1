#include "client/platform/web/socket_transport.hpp"

#include <openssl/ssl.h>

#include <array>

#include "client/platform/web/bytes.hpp"
#include "common/core/error.hpp"
#include "common/protocol/limits.hpp"

namespace orbcade::client {

SocketTransport::SocketTransport(emscripten::val socket, const net::TlsContext& tls,
                                 std::string address)
    : socket_(std::move(socket)),
      ssl_(SSL_new(tls.native()), SSL_free),
      address_(std::move(address)),
      reader_(protocol::max_server_frame_bytes) {
  protocol::require_openssl(ssl_ != nullptr, "start a TLS connection");
  SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_connect_state(ssl_.get());
  SSL_do_handshake(ssl_.get());
  flush();
}

SocketTransport::~SocketTransport() {
  if (open_ && !ended_) {
    SSL_shutdown(ssl_.get());
    flush();
  }
  socket_.call<void>("close");
}

void SocketTransport::flush() {
  BIO* const outgoing = SSL_get_wbio(ssl_.get());
  std::string bytes(BIO_ctrl_pending(outgoing), '\0');
  if (!bytes.empty()) {
    BIO_read(outgoing, bytes.data(), static_cast<int>(bytes.size()));
    socket_.call<void>("send", to_js(bytes));
  }
}

void SocketTransport::send(std::string payload) {
  std::string frame;
  net::append_frame(frame, payload);
  std::size_t written = 0;
  for (std::string_view rest = frame;
       !rest.empty() && SSL_write_ex(ssl_.get(), rest.data(), rest.size(), &written) == 1;) {
    rest.remove_prefix(written);
  }
  flush();
}

void SocketTransport::end(const Message& reason) {
  if (!std::exchange(ended_, true)) {
    events_.emplace_back(session::Closed{reason});
  }
}

void SocketTransport::read_frames(Instant when) {
  std::array<char, 16384> piece{};
  std::size_t count = 0;
  while (SSL_read_ex(ssl_.get(), piece.data(), piece.size(), &count) == 1) {
    reader_.feed({piece.data(), count});
    while (const std::optional<std::string_view> frame = reader_.next()) {
      events_.emplace_back(session::Arrived{std::string(*frame), when});
    }
  }
  if (SSL_get_error(ssl_.get(), 0) != SSL_ERROR_WANT_READ) {
    protocol::take_openssl_error();
    end("the other side closed the connection");
  }
}

void SocketTransport::take_in(const std::string& bytes, Instant when) {
  BIO_write(SSL_get_rbio(ssl_.get()), bytes.data(), static_cast<int>(bytes.size()));
  if (!open_) {
    const int error = SSL_get_error(ssl_.get(), SSL_do_handshake(ssl_.get()));
    open_ = error == SSL_ERROR_NONE;
    if (open_) {
      events_.emplace_back(
          session::Opened{net::login_binding(ssl_.get()),
                          net::fingerprint_of(SSL_get0_peer_certificate(ssl_.get())), when});
    } else if (error != SSL_ERROR_WANT_READ) {
      end({"the TLS handshake failed: {}", protocol::take_openssl_error()});
    }
  }
  try {
    if (open_) {
      read_frames(when);
    }
  } catch (const BadInput& fault) {
    end(fault.message());
  }
  flush();
}

std::optional<session::TransportEvent> SocketTransport::receive() {
  while (events_.empty() && !ended_) {
    const auto arrival = socket_.call<emscripten::val>("take");
    if (!arrival.isUndefined()) {
      take_in(arrival["bytes"].as<std::string>(),
              Clock::now() - from_seconds(arrival["age"].as<double>()));
    } else if (socket_["ended"].as<bool>()) {
      // A browser does not tell a page why.
      end(open_ ? Message("the other side closed the connection")
                : Message("cannot reach {}", address_));
    } else {
      break;
    }
  }
  if (events_.empty()) {
    return std::nullopt;
  }
  session::TransportEvent event = std::move(events_.front());
  events_.pop_front();
  return event;
}

}  // namespace orbcade::client
