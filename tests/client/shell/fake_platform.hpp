// A Platform on which everything repeats: its clock and its chance are the test's, and work is done
// at once. It reaches no server unless it is given a dialer.
#pragma once

#include "client/platform/platform.hpp"
#include "common/core/random.hpp"

namespace orbcade::testing {

class FakePlatform final : public client::Platform {
 public:
  Instant now() const override { return time; }
  std::int64_t calendar_seconds() const override {
    constexpr std::int64_t a_morning = 1'800'000'000;
    return a_morning + static_cast<std::int64_t>(to_seconds(time.time_since_epoch()));
  }
  std::string random_bytes(std::size_t count) override {
    std::string bytes(count, '\0');
    std::ranges::generate(bytes, [this] { return static_cast<char>(random.next()); });
    return bytes;
  }
  Jobs jobs() override { return run_at_once; }
  ui::Language language() const override { return ui::Language::english; }
  ui::Clipboard clipboard() override {
    return {[this] { return copied; }, [this](std::string_view text) { copied = text; }};
  }
  session::Dialer dialer(const protocol::Address& /*address*/) override { return dial; }

  Instant time{std::chrono::hours(1)};
  Random random{1};
  std::string copied;
  session::Dialer dial = [] { return std::make_unique<Unplugged>(); };

 private:
  struct Unplugged final : session::Transport {
    void send(std::string /*payload*/) override {}
    std::optional<session::TransportEvent> receive() override {
      return session::Closed{"unplugged"};
    }
  };
};

}  // namespace orbcade::testing
