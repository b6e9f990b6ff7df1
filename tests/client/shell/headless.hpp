// The whole client with no window. It reaches no server but those inside its own process.
#pragma once

#include <thread>

#include "client/screens/shell/app.hpp"
#include "tests/client/shell/events.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

class Headless {
 public:
  // It draws on `shown`, if there is one.
  explicit Headless(client::Launch launch = {.name = "Tester"}, gfx::Canvas* shown = nullptr) {
    launch.profile = launch.profile.empty() ? folder.path() : launch.profile;
    launch.seed = 1;
    launch.thinker = think_at_once;
    is_in_real_time_ = launch.dial != nullptr;
    launch.lan_listen_host = "127.0.0.1";
    if (!launch.dial) {
      launch.dial = [](const protocol::Address&) {
        return [] { return std::make_unique<Unplugged>(); };
      };
    }
    app.emplace(launch, shown != nullptr ? *shown : canvas, mixer);
  }

  // Time is simulated, unless the game has been given a way to a real server.
  void frame(const Events& events = {}) {
    frame(events, is_in_real_time_ ? Clock::now() : now + frame_time);
  }
  void frame(const Events& events, Instant when) { app->frame(events, size, now = when); }

  // Draws frames until it is so. The limit is in real time, which work in the background needs.
  void run_until(const std::function<bool()>& done) {
    const Instant limit = Clock::now() + std::chrono::seconds(40);
    for (frame(); !done(); frame()) {
      if (Clock::now() > limit) {
        throw std::runtime_error(fmt::format("stuck on the screen {}", app->screen_name()));
      }
      is_in_real_time_ ? std::this_thread::sleep_until(now + frame_time)
                       : std::this_thread::yield();
    }
  }

  const ui::Placed* widget(std::string_view label) {
    const auto placed = app->ui().placed();
    const auto found = std::ranges::find(placed, label, &ui::Placed::label);
    return found == placed.end() ? nullptr : &*found;
  }

  void click(std::string_view label) {
    run_until([&] { return widget(label) != nullptr; });
    frame(click_on(widget(label)->pixels.centre()));
  }

  ScratchFolder folder;
  gfx::Canvas canvas;
  audio::Mixer mixer;
  gfx::Vec2 size{1280, 720};
  Instant now = Clock::now();
  std::optional<client::App> app;

 private:
  static constexpr std::chrono::milliseconds frame_time{16};

  bool is_in_real_time_ = false;

  struct Unplugged final : session::Transport {
    void send(std::string /*payload*/) override {}
    std::optional<session::TransportEvent> receive() override {
      return session::Closed{"unplugged"};
    }
  };
};

// A game's own scene, with the test looking on after each draw.
class WatchedScene final : public client::Scene {
 public:
  using Watcher = std::function<void(const client::Stage&)>;

  static client::MatchRequest request(const Setup& setup, std::vector<int> bots, Watcher watcher) {
    return {setup, 1, std::move(bots),
            [watcher = std::move(watcher)](const session::MatchInfo& info) {
              return std::make_unique<WatchedScene>(info, watcher);
            }};
  }

  WatchedScene(const session::MatchInfo& info, Watcher watcher)
      : scene_(client::find_entry(info.setup.game).make_scene(info)),
        watcher_(std::move(watcher)) {}

  void control(const client::Stage& stage, const client::Controls& controls) override {
    scene_->control(stage, controls);
  }
  void draw(const client::Stage& stage) override {
    scene_->draw(stage);
    watcher_(stage);
  }

 private:
  std::unique_ptr<Scene> scene_;
  Watcher watcher_;
};

}  // namespace orbcade::testing
