// An HTTP server on loopback that keeps what is posted to it, and answers as it is told to.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include <fmt/format.h>
#include <asio.hpp>

#include "common/core/text.hpp"

namespace orbcade::testing {

class Receiver {
 public:
  struct Post {
    std::string path;
    std::map<std::string, std::string> headers;  // in lower case
    std::string body;
  };

  // Each is a status and any headers, as in "429 Slow\r\nRetry-After: 3". Later ones are 204.
  explicit Receiver(std::deque<std::string> answers = {}) : answers_(std::move(answers)) {
    accept();
    thread_ = std::jthread([this] { io_.run(); });
  }
  ~Receiver() { io_.stop(); }

  std::string url(std::string_view path) const {
    return fmt::format("http://127.0.0.1:{}{}", acceptor_.local_endpoint().port(), path);
  }

  std::optional<Post> take(std::chrono::seconds patience = std::chrono::seconds(60)) {
    std::unique_lock lock(mutex_);
    if (!news_.wait_for(lock, patience, [this] { return !posts_.empty(); })) {
      return std::nullopt;
    }
    Post post = std::move(posts_.front());
    posts_.pop_front();
    return post;
  }

 private:
  void accept() {
    acceptor_.async_accept([this](const asio::error_code&, asio::ip::tcp::socket socket) {
      asio::ip::tcp::iostream stream(std::move(socket));
      stream.expires_after(std::chrono::seconds(30));
      Post post;
      std::string line;
      stream >> line >> post.path;
      for (std::getline(stream, line); std::getline(stream, line) && line != "\r";) {
        const std::size_t colon = line.find(':');
        post.headers[ascii_lower(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
      }
      post.body.resize(std::stoul("0" + post.headers["content-length"]));
      stream.read(post.body.data(), std::ssize(post.body));
      stream << "HTTP/1.1 " << (answers_.empty() ? "204 No Content" : answers_.front())
             << "\r\nContent-Length: 0\r\n\r\n"
             << std::flush;
      if (!answers_.empty()) {
        answers_.pop_front();
      }
      const std::scoped_lock lock(mutex_);
      posts_.push_back(std::move(post));
      news_.notify_all();
      accept();
    });
  }

  std::deque<std::string> answers_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<Post> posts_;
  asio::io_context io_;
  asio::ip::tcp::acceptor acceptor_{io_, {asio::ip::address_v4::loopback(), 0}};
  std::jthread thread_;
};

}  // namespace orbcade::testing
