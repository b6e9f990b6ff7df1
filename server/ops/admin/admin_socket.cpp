#include "server/ops/admin/admin_socket.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <thread>
#include <tuple>
#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/posix/stream_descriptor.hpp>

#include "common/os/files.hpp"

namespace orbcade::server {
namespace {

using Local = asio::local::stream_protocol;

constexpr std::size_t max_admin_bytes = 16 << 20;
constexpr std::chrono::seconds request_time{2};
constexpr std::chrono::seconds admin_answer_time{120};

std::filesystem::path admin_folder(const std::filesystem::path& data) {
  return data / "admin";
}

// A socket's path may be only 107 bytes long, so it is named through its open folder. Throws
// std::system_error.
void use_endpoint(const std::filesystem::path& data, const auto& use) {
  const int opened = ::open(admin_folder(data).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  asio::io_context io;
  const asio::posix::stream_descriptor folder(io, opened);
  use(Local::endpoint(fmt::format("/proc/self/fd/{}/socket", opened)));
}

void say_all(Local::iostream& stream, const replay::Json& message) {
  stream.clear();
  stream << replay::to_line(message) << std::flush;
  asio::error_code gone;
  std::ignore = stream.socket().shutdown(Local::socket::shutdown_send, gone);
}

std::string hear_all(Local::iostream& stream) {
  std::string bytes;
  for (char byte = 0; bytes.size() < max_admin_bytes && stream.get(byte);) {
    bytes += byte;
  }
  return bytes;
}

}  // namespace

struct AdminSocket::Listening {
  void accept() {
    acceptor.async_accept([this](const asio::error_code& error, Local::socket socket) {
      if (!error) {
        serve(Local::iostream(std::move(socket)));
      }
      accept();
    });
  }

  void serve(Local::iostream caller) const {
    caller.expires_after(request_time);
    replay::Json reply;
    try {
      reply = answer(replay::parse_object(hear_all(caller)));
    } catch (const std::exception& fault) {
      reply = {{"error", fault.what()}};
    }
    caller.expires_after(request_time);
    say_all(caller, reply);
  }

  Answer answer;
  asio::io_context io{1};
  Local::acceptor acceptor{io};
  std::jthread thread;
};

AdminSocket::AdminSocket(const std::filesystem::path& data, Answer answer)
    : listening_(std::make_unique<Listening>()) {
  namespace fs = std::filesystem;
  fs::create_directories(admin_folder(data));
  fs::permissions(admin_folder(data), fs::perms::owner_all);
  fs::remove(admin_folder(data) / "socket");
  try {
    use_endpoint(data, [this](const Local::endpoint& endpoint) {
      listening_->acceptor = Local::acceptor(listening_->io, endpoint);
    });
  } catch (const std::system_error& fault) {
    throw FileError(fmt::format("cannot open a socket in {}: {}", admin_folder(data).string(),
                                fault.code().message()));
  }
  fs::permissions(admin_folder(data) / "socket", fs::perms::owner_read | fs::perms::owner_write);
  listening_->answer = std::move(answer);
  listening_->accept();
  listening_->thread = std::jthread([&io = listening_->io] { io.run(); });
}

AdminSocket::~AdminSocket() {
  listening_->io.stop();
}

replay::Json ask_server(const std::filesystem::path& data, const replay::Json& request) {
  Local::iostream server;
  server.expires_after(admin_answer_time);
  try {
    use_endpoint(data, [&server](const Local::endpoint& endpoint) {
      if (server.connect(endpoint); !server) {
        throw std::system_error(server.error());
      }
    });
  } catch (const std::system_error& fault) {
    throw FileError(fmt::format("cannot reach a server running on {}: {}", data.string(),
                                fault.code().message()));
  }
  say_all(server, request);
  replay::Json answer = replay::Json::parse(hear_all(server), nullptr, false);
  if (!answer.is_object()) {
    throw FileError("the server running on " + data.string() + " did not answer");
  }
  return answer;
}

}  // namespace orbcade::server
