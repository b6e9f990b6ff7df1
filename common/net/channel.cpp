#include "common/net/channel.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <vector>

#include <asio/execution_context.hpp>
#include <asio/post.hpp>

#include "common/core/error.hpp"
#include "common/protocol/crypto.hpp"
#include "common/protocol/limits.hpp"

namespace orbcade::net {
namespace {

using asio::ip::tcp;

constexpr std::chrono::seconds linger_time{2};
constexpr std::chrono::milliseconds follow_up_time{15};
constexpr std::size_t kept_buffer_bytes = 4096;
// After this many reads, other connections get their turn.
constexpr int reads_per_turn = 8;

bool is_wait(int error) {
  return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

}  // namespace

// What OpenSSL reads and writes. Going through Asio keeps this portable, and a closed peer raises
// no SIGPIPE.
struct Channel::Plumbing {
  static int write(BIO* bio, const char* data, std::size_t size, std::size_t* written) {
    asio::error_code error;
    Channel& channel = channel_of(bio);
    *written = channel.websocket_ ? channel.write_wrapped({data, size}, error)
                                  : channel.socket_.write_some(asio::buffer(data, size), error);
    BIO_clear_retry_flags(bio);
    if (error == asio::error::would_block) {
      BIO_set_retry_write(bio);
    }
    return error ? 0 : 1;
  }

  static int read(BIO* bio, char* data, std::size_t size, std::size_t* count) {
    Channel& channel = channel_of(bio);
    asio::error_code error;
    *count = channel.websocket_ ? channel.read_wrapped(data, size, error)
                                : channel.read_wire(data, size, error);
    BIO_clear_retry_flags(bio);
    if (error == asio::error::would_block) {
      BIO_set_retry_read(bio);
    }
    return error ? 0 : 1;
  }

  static long control(BIO* /*bio*/, int command, long /*number*/, void* /*pointer*/) {
    return command == BIO_CTRL_FLUSH ? 1 : 0;
  }

  static Channel& channel_of(BIO* bio) { return *static_cast<Channel*>(BIO_get_data(bio)); }

  static const BIO_METHOD* method() {
    static const BIO_METHOD* const method = [] {
      BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "asio socket");
      BIO_meth_set_write_ex(made, write);
      BIO_meth_set_read_ex(made, read);
      BIO_meth_set_ctrl(made, control);
      return made;
    }();
    return method;
  }
};

// The channels of one event loop that have something to write, so that they share one posted call.
class Channel::Outbox : public asio::execution_context::service {
 public:
  using key_type = Outbox;

  explicit Outbox(asio::execution_context& context) : service(context) {}

  void add(std::shared_ptr<Channel> channel) {
    if (waiting_.empty()) {
      asio::post(channel->socket_.get_executor(), [this] { flush(); });
    }
    waiting_.push_back(std::move(channel));
  }

 private:
  void shutdown() override { waiting_.clear(); }
  void flush() {
    for (const std::shared_ptr<Channel>& channel : waiting_) {
      channel->flush();
    }
    waiting_.clear();
  }

  std::vector<std::shared_ptr<Channel>> waiting_;
};

Channel::Channel(tcp::socket socket, const TlsContext& context, std::size_t max_frame_bytes)
    : socket_(std::move(socket)),
      outbox_(
          asio::use_service<Outbox>(asio::query(socket_.get_executor(), asio::execution::context))),
      deadline_(socket_.get_executor()),
      ssl_(SSL_new(context.native()), SSL_free),
      reader_(max_frame_bytes) {
  BIO* bio = BIO_new(Plumbing::method());
  protocol::require_openssl(ssl_ && bio != nullptr, "start a TLS connection");
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_.get(), bio, bio);
  (context.is_server() ? SSL_set_accept_state : SSL_set_connect_state)(ssl_.get());
}

Channel::~Channel() = default;

void Channel::start(Listener listener) {
  listener_ = std::move(listener);
  asio::error_code gone;  // the handshake will find that out
  std::ignore = socket_.set_option(tcp::no_delay(true), gone);
  std::ignore = socket_.non_blocking(true, gone);
  end_after(protocol::handshake_time, "the TLS handshake took too long");
  asio::post(socket_.get_executor(), [self = shared_from_this()] { self->proceed(); });
}

// From start() until the end, exactly one call of this is always waiting, and keeps it alive.
void Channel::proceed() {
  int wanted = SSL_ERROR_NONE;
  try {
    if (socket_.is_open()) {
      wanted = open_ ? read_frames() : shake_hands();
    }
  } catch (const std::exception& fault) {
    end(message_of(fault));
  }
  if (!socket_.is_open()) {
    std::exchange(listener_, {}).ended(end_reason_);
  } else if (wanted == SSL_ERROR_WANT_WRITE) {
    socket_.async_wait(tcp::socket::wait_write,
                       [self = shared_from_this()](const asio::error_code&) { self->proceed(); });
  } else if (wanted == SSL_ERROR_NONE || !unread_.empty() ||
             (websocket_ && (!websocket_->received.empty() || websocket_->is_closed()))) {
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->proceed(); });
  } else {
    // Read, since async_wait costs an epoll_ctl each time. An error here is ignored: OpenSSL will
    // meet it on its next read.
    socket_.async_read_some(asio::buffer(inbox_), [self = shared_from_this()](
                                                      const asio::error_code&, std::size_t count) {
      self->unread_ = {self->inbox_.data(), count};
      self->proceed();
    });
  }
}

std::size_t Channel::read_wire(char* data, std::size_t size, asio::error_code& error) {
  if (unread_.empty()) {
    return socket_.read_some(asio::buffer(data, size), error);
  }
  const std::size_t count = unread_.copy(data, size);
  unread_.remove_prefix(count);
  return count;
}

std::size_t Channel::read_wrapped(char* data, std::size_t size, asio::error_code& error) {
  std::string& received = websocket_->received;
  if (received.empty() && !websocket_->is_closed()) {
    try {
      websocket_->receive({data, read_wire(data, size, error)});
      asio::error_code later;  // the next write meets it again
      send_wrapped(later);
    } catch (const BadInput& fault) {
      end(fault.message());
      error = asio::error::connection_aborted;
      return 0;
    }
  }
  const std::size_t count = received.copy(data, size);
  received.erase(0, count);
  if (count == 0 && !error) {
    error = websocket_->is_closed() ? asio::error_code(asio::error::eof) : asio::error::would_block;
  }
  return count;
}

void Channel::send_wrapped(asio::error_code& error) {
  std::string& unsent = websocket_->unsent;
  while (!unsent.empty() && !error) {
    unsent.erase(0, socket_.write_some(asio::buffer(unsent), error));
  }
  if (unsent.empty() && unsent.capacity() > kept_buffer_bytes) {
    unsent.shrink_to_fit();
  }
}

// The bytes count as written only once the whole of their message has left.
std::size_t Channel::write_wrapped(std::string_view bytes, asio::error_code& error) {
  if (wrapped_bytes_ == 0) {
    websocket_->send(bytes);
    wrapped_bytes_ = bytes.size();
  }
  send_wrapped(error);
  return error ? 0 : std::exchange(wrapped_bytes_, 0);
}

// This and read_frames() return what OpenSSL waits for, or SSL_ERROR_NONE if there is more to do.
int Channel::shake_hands() {
  const int error = SSL_get_error(ssl_.get(), SSL_do_handshake(ssl_.get()));
  if (error == SSL_ERROR_NONE) {
    deadline_.cancel();
    open_ = true;
    const X509* peer = SSL_get0_peer_certificate(ssl_.get());
    listener_.opened(login_binding(ssl_.get()), peer != nullptr ? fingerprint_of(peer) : "");
  } else if (!is_wait(error)) {
    end({"the TLS handshake failed: {}", failure(error)});
  }
  return error;
}

int Channel::read_frames() {
  // The buffer is empty whenever we wait, so all of a thread's connections can share it.
  static thread_local std::array<char, 16384> buffer;
  int error = SSL_ERROR_NONE;
  for (int reads = 0; error == SSL_ERROR_NONE; ++reads) {
    if (reads == reads_per_turn || !socket_.is_open()) {
      return SSL_ERROR_NONE;
    }
    std::size_t count = 0;
    const int result = SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &count);
    error = SSL_get_error(ssl_.get(), result);
    if (error == SSL_ERROR_NONE) {
      deliver({buffer.data(), count});
      error = SSL_has_pending(ssl_.get()) != 0 ? SSL_ERROR_NONE : SSL_ERROR_WANT_READ;
    }
  }
  if (is_wait(error)) {
    return error;
  }
  const Message reason = failure(error);
  if (error == SSL_ERROR_ZERO_RETURN && reader_.is_mid_frame() && !closing_) {
    listener_.bad_frame("the last frame was cut short");
  }
  // A peer that has only closed its own side can still read our last words.
  if (error == SSL_ERROR_ZERO_RETURN) {
    flush();
  }
  end(reason);
  return error;
}

void Channel::deliver(std::string_view bytes) {
  if (closing_) {
    return;
  }
  reader_.feed(bytes);
  while (!closing_ && socket_.is_open()) {
    std::optional<std::string_view> frame;
    try {
      frame = reader_.next();
    } catch (const BadInput& fault) {
      listener_.bad_frame(fault.what());
      close();
    }
    if (!frame) {
      return;
    }
    listener_.received(*frame);
  }
}

void Channel::send(std::string_view payload) {
  if (closing_ || !socket_.is_open()) {
    return;
  }
  if (unsent_.size() + payload.size() > max_unsent_) {
    end("the other side is not reading what it is sent");
    return;
  }
  append_frame(unsent_, payload);
  if (!std::exchange(flush_pending_, true)) {
    outbox_.add(shared_from_this());
  }
}

void Channel::send_urgent(std::string_view payload, std::string filler) {
  send(payload);
  if (!open_ || closing_) {
    return;
  }
  deadline_.expires_after(follow_up_time);
  deadline_.async_wait(
      [weak = weak_from_this(), filler = std::move(filler)](const asio::error_code& cancelled) {
        if (const std::shared_ptr<Channel> self = weak.lock(); self && !cancelled) {
          self->send(filler);
        }
      });
}

void Channel::flush() {
  std::string_view rest = unsent_;
  int error = SSL_ERROR_NONE;
  while (!rest.empty() && socket_.is_open() && error == SSL_ERROR_NONE) {
    std::size_t written = 0;
    error = SSL_get_error(ssl_.get(), SSL_write_ex(ssl_.get(), rest.data(), rest.size(), &written));
    rest.remove_prefix(written);
  }
  unsent_.erase(0, unsent_.size() - rest.size());
  flush_pending_ = error == SSL_ERROR_WANT_WRITE;
  if (flush_pending_) {
    socket_.async_wait(tcp::socket::wait_write,
                       [self = shared_from_this()](const asio::error_code&) { self->flush(); });
    return;
  }
  if (error != SSL_ERROR_NONE) {
    end(failure(error));
  }
  if (unsent_.capacity() > kept_buffer_bytes) {
    unsent_.shrink_to_fit();
  }
  if (closing_ && socket_.is_open()) {
    // Reading goes on until the peer closes too: closing on unread bytes would reset the
    // connection, and the peer could lose our last frame.
    SSL_shutdown(ssl_.get());
    ERR_clear_error();
  }
}

void Channel::close() {
  if (std::exchange(closing_, true) || !socket_.is_open()) {
    return;
  }
  if (!open_) {
    end("closed");
    return;
  }
  end_after(linger_time, "closed");
  if (!flush_pending_) {
    flush();
  }
}

void Channel::end_after(std::chrono::seconds wait, const char* reason) {
  deadline_.expires_after(wait);
  deadline_.async_wait([weak = weak_from_this(), reason](const asio::error_code& cancelled) {
    if (const std::shared_ptr<Channel> self = weak.lock(); self && !cancelled) {
      self->end(reason);
    }
  });
}

void Channel::end(const Message& reason) {
  if (socket_.is_open()) {
    end_reason_ = reason;
    asio::error_code ignored;
    std::ignore = socket_.close(ignored);
    deadline_.cancel();
  }
}

Message Channel::failure(int error) {
  const std::string reason = protocol::take_openssl_error();
  return error == SSL_ERROR_SSL ? Message(reason) : Message("the other side closed the connection");
}

}  // namespace orbcade::net
