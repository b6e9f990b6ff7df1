#include "server/ops/admin/admin_socket.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <system_error>
#include <thread>

#include "common/os/files.hpp"

namespace orbcade::server {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() { ::close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

namespace {

constexpr std::size_t max_admin_bytes = 16 << 20;
constexpr int request_seconds = 2;
constexpr int answer_seconds = 120;

std::filesystem::path admin_folder(const std::filesystem::path& data) {
  return data / "admin";
}

// A socket's path may be only 107 bytes long, so it is named through its open folder.
int reach(const Descriptor& socket, const std::filesystem::path& data, auto bind_or_connect) {
  const Descriptor folder(::open(admin_folder(data).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format("/proc/self/fd/{}/socket", folder.number())
      .copy(address.sun_path, sizeof address.sun_path - 1);
  const bool reached = folder.number() >= 0 &&
                       bind_or_connect(socket.number(), reinterpret_cast<const sockaddr*>(&address),
                                       sizeof address) == 0;
  return reached ? 0 : errno;
}

void limit_waits(const Descriptor& socket, int seconds) {
  const timeval limit{seconds, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    ::setsockopt(socket.number(), SOL_SOCKET, option, &limit, sizeof limit);
  }
}

void say_all(const Descriptor& socket, const replay::Json& message) {
  const std::string line = replay::to_line(message);
  ::send(socket.number(), line.data(), line.size(), MSG_NOSIGNAL);
  ::shutdown(socket.number(), SHUT_WR);
}

std::string hear_all(const Descriptor& socket) {
  std::string bytes;
  std::array<char, 4096> piece{};
  for (ssize_t count = 0; bytes.size() < max_admin_bytes &&
                          (count = ::recv(socket.number(), piece.data(), piece.size(), 0)) > 0;) {
    bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

}  // namespace

struct AdminSocket::Listening {
  Descriptor socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  std::jthread thread;
};

AdminSocket::AdminSocket(const std::filesystem::path& data, Answer answer)
    : listening_(std::make_unique<Listening>()) {
  std::filesystem::create_directories(admin_folder(data));
  std::filesystem::permissions(admin_folder(data), std::filesystem::perms::owner_all);
  std::filesystem::remove(admin_folder(data) / "socket");
  const Descriptor& socket = listening_->socket;
  if (const int error = reach(socket, data, ::bind);
      error != 0 || ::listen(socket.number(), 8) != 0) {
    throw FileError(fmt::format("cannot open a socket in {}: {}", admin_folder(data).string(),
                                std::generic_category().message(error)));
  }
  std::filesystem::permissions(
      admin_folder(data) / "socket",
      std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  listening_->thread =
      std::jthread([&socket, answer = std::move(answer)](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          const Descriptor caller(::accept4(socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
          limit_waits(caller, request_seconds);
          try {
            say_all(caller, answer(replay::parse_object(hear_all(caller))));
          } catch (const std::exception& fault) {
            say_all(caller, {{"error", fault.what()}});
          }
        }
      });
}

AdminSocket::~AdminSocket() {
  listening_->thread.request_stop();
  ::shutdown(listening_->socket.number(), SHUT_RDWR);
}

replay::Json ask_server(const std::filesystem::path& data, const replay::Json& request) {
  const Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (const int error = reach(socket, data, ::connect); error != 0) {
    throw FileError(fmt::format("cannot reach a server running on {}: {}", data.string(),
                                std::generic_category().message(error)));
  }
  limit_waits(socket, answer_seconds);
  say_all(socket, request);
  replay::Json answer = replay::Json::parse(hear_all(socket), nullptr, false);
  if (!answer.is_object()) {
    throw FileError("the server running on " + data.string() + " did not answer");
  }
  return answer;
}

}  // namespace orbcade::server
