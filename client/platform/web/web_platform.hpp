// The Platform of the browser client. It asks the page for all that a browser does.
#pragma once

#include <emscripten/val.h>

#include <deque>
#include <map>

#include "client/platform/platform.hpp"
#include "common/net/tls_context.hpp"

namespace orbcade::client {

class WebPlatform final : public Platform {
 public:
  // `page` is the Page of page/bridge.ts.
  explicit WebPlatform(emscripten::val page) : page_(std::move(page)) {}

  std::string random_bytes(std::size_t count) override;
  // They run in the page's workers, each of which has a copy of this program.
  Jobs jobs() override;
  ui::Language language() const override;
  ui::Clipboard clipboard() override;
  session::Dialer dialer(const protocol::Address& address) override;
  Abilities abilities() const override;
  std::optional<protocol::Invite> own_server() const override;
  std::string own_page() const override { return page_["origin"].as<std::string>(); }
  void pick_file() override { page_.call<void>("pickFile"); }
  void hand_over(const std::filesystem::path& file) override {
    page_.call<void>("download", file.string());
  }

  // The page records its canvas, and gives the player the file.
  std::unique_ptr<Recording> record(const Excerpt& excerpt) override;

  // A worker has answered. On failure, `output` says why.
  void finish_job(int worker, bool succeeded, std::string output);

 private:
  void start_jobs();

  emscripten::val page_;
  std::optional<net::TlsContext> tls_;
  std::deque<QueuedJob> waiting_;
  // By worker.
  std::map<int, QueuedJob> running_;
};

}  // namespace orbcade::client
