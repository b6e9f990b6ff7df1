// The whole client with no window. Its time is simulated, and it reaches no real server.
#pragma once

#include "client/app/app.hpp"
#include "client/games/catalogue/entries.hpp"
#include "tests/client/shell/events.hpp"
#include "tests/client/shell/neighbourhood.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

class Headless {
 public:
  // Any address leads to `town`, if there is one. It draws on `shown`, if there is one.
  explicit Headless(client::Launch launch = {.name = "Tester"}, Neighbourhood* town = nullptr,
                    gfx::Canvas* shown = nullptr)
      : town_(town) {
    if (launch.profile.empty()) {
      launch.profile = folder.path();
      protocol::Identity(std::string(32, 'T')).save(folder / "identity.key");
    }
    launch.seed = 1;
    if (town != nullptr) {
      platform.dial = town->dialer();
      now = town->now();
    }
    app.emplace(launch, platform, shown != nullptr ? *shown : canvas, mixer);
  }

  void frame(const Events& events = {}) { frame(events, now + std::chrono::milliseconds(16)); }
  void frame(const Events& events, Instant when) {
    now = when;
    if (town_ != nullptr) {
      town_->update(now = std::max(now, town_->now()));
    }
    app->frame(events, size, now);
  }

  // Draws frames until it is so.
  void run_until(const std::function<bool()>& done) {
    const Instant limit = now + std::chrono::minutes(5);
    for (frame(); !done(); frame()) {
      if (now > limit) {
        throw std::runtime_error(fmt::format("stuck on the screen {}", app->screen_name()));
      }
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
  FakePlatform platform;
  Instant& now = platform.time;
  std::optional<client::App> app;

 private:
  Neighbourhood* town_;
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
