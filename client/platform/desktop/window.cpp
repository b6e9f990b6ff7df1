#include "client/platform/desktop/window.hpp"

#include <SFML/Window/Window.hpp>
#include <csignal>
#include <thread>

#include "client/app/app.hpp"
#include "client/engine/effects/easing.hpp"
#include "client/platform/desktop/context_settings.hpp"
#include "client/platform/desktop/desktop_platform.hpp"
#include "client/platform/desktop/devices.hpp"
#include "client/platform/desktop/offscreen.hpp"
#include "client/platform/desktop/pads.hpp"
#include "client/platform/desktop/shaped_text.hpp"
#include "client/platform/desktop/speaker.hpp"
#include "client/platform/desktop/system.hpp"
#include "client/platform/desktop/window_watch.hpp"

namespace orbcade::client {
namespace {

constexpr auto resting_poll = std::chrono::milliseconds(12);
// Used after a while without input. It is still often enough to keep a match's clock.
constexpr auto dozing_poll = std::chrono::milliseconds(50);
constexpr auto doze_after = std::chrono::seconds(2);
// A hidden window's screens still follow the server, at this pace and without being painted.
constexpr auto hidden_frame_interval = std::chrono::milliseconds(250);
// A new window reports that it has lost the focus, though it has not.
constexpr auto focus_grace = std::chrono::milliseconds(700);
constexpr int unfocused_frame_cap = 30;
constexpr int icon_side = 64;

volatile std::sig_atomic_t stop_signal = 0;

std::vector<std::uint8_t> paint_icon() {
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < icon_side; ++y) {
    for (int x = 0; x < icon_side; ++x) {
      const gfx::Vec2 from_centre = gfx::Vec2{x, y} - gfx::Vec2{31.5F, 31.5F};
      const auto disc = [](gfx::Vec2 p, float radius) {
        return gfx::ease::unit(radius - length(p));
      };
      const gfx::Vec2 from_moon = from_centre - gfx::Vec2{17, -19};
      const float ring = disc(from_centre, 30) - disc(from_centre, 17.5F);
      const gfx::Colour colour =
          over(gfx::theme::gold.faded(disc(from_moon, 12)),
               mix(gfx::theme::accent, gfx::rgb(0x8a63ff), static_cast<float>(y) / icon_side)
                   .faded(ring * (1 - disc(from_moon, 15))));
      for (const float part : {colour.r, colour.g, colour.b, colour.a}) {
        pixels.push_back(static_cast<std::uint8_t>(part * 255));
      }
    }
  }
  return pixels;
}

WindowSize size_for_desktop() {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  const unsigned height = std::min(std::max(720U, desktop.height * 3 / 4), desktop.height);
  return {std::min(height * 16 / 9, desktop.width), height};
}

class GameWindow {
 public:
  GameWindow(const Launch& launch, WindowSize size) : windowed_(size) {
    open(false);
    const Instant opened = Clock::now();
    app_.emplace(launch, platform_, canvas_, mixer_);
    follow_settings();
    draw(Clock::now());
    app_->log(fmt::format("first frame after {} ms", to_milliseconds(Clock::now() - opened)));
    pads_.emplace();
  }

  void run() {
    while (!app_->quitting() && stop_signal == 0) {
      const Instant now = Clock::now();
      read_events(now);
      follow_visibility(now);
      follow_settings();
      speaker_.update(now);
      if (!frame_due(now)) {
        rest(now);
        continue;
      }
      draw(now);
      const Settings& settings = app_->settings();
      const int cap = focused_ || settings.constant_frame_rate
                          ? settings.frame_cap
                          : std::min(settings.frame_cap, unfocused_frame_cap);
      // Counting from the last deadline keeps the average rate true when a sleep runs over.
      deadline_ = std::max(deadline_ + from_seconds(1.0 / cap), now);
      std::this_thread::sleep_until(deadline_);
    }
  }

 private:
  void open(bool fullscreen) {
    renderer_.reset();
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    if (fullscreen) {
      windowed_ = {window_.getSize().x, window_.getSize().y};
      window_.create(desktop, "Orbcade", sf::Style::Fullscreen, gfx::wanted_context());
    } else {
      window_.create({windowed_.width, windowed_.height}, "Orbcade", sf::Style::Default,
                     gfx::wanted_context());
      // SFML 2.5 centres a window wrongly on X11.
      const auto margin = [](unsigned room, unsigned used) {
        return static_cast<int>(room - std::min(room, used)) / 2;
      };
      window_.setPosition(
          {margin(desktop.width, windowed_.width), margin(desktop.height, windowed_.height)});
    }
    window_.setIcon(icon_side, icon_side, paint_icon().data());
    watch_.emplace(window_.getSystemHandle());
    gfx::check_context(window_.getSettings());
    renderer_.emplace();
    fullscreen_ = fullscreen;
    vsync_.reset();
    opened_at_ = Clock::now();
    redraw_ = true;
  }

  void follow_visibility(Instant now) {
    stirred_at_ = watch_->update() || !events_.empty() ? now : stirred_at_;
    redraw_ |= watch_->take_damage();
    if (std::exchange(hidden_, watch_->hidden()) == watch_->hidden()) {
      return;
    }
    app_->log(hidden_ ? "window hidden" : "window shown");
    app_->set_focused(focused_ && !hidden_);
    if (hidden_) {
      devices_.read({.type = sf::Event::LostFocus}, events_);
    }
  }

  bool frame_due(Instant now) {
    if (hidden_ && events_.empty() && now - drawn_at_ < hidden_frame_interval) {
      app_->keep_alive(now);
      return false;
    }
    return !events_.empty() || redraw_ || app_->settings().constant_frame_rate ||
           app_->wants_frame(now);
  }

  void rest(Instant now) const {
    // A gamepad is only polled, so a slower pace could miss a quick press.
    const bool alert = !hidden_ && (now - stirred_at_ < doze_after || (focused_ && pads_->any()));
    watch_->wait(alert ? resting_poll : dozing_poll);
  }

  void follow_settings() {
    const Settings& settings = app_->settings();
    if (settings.fullscreen != fullscreen_) {
      open(settings.fullscreen);
      // The old window takes its key releases with it.
      devices_.read({.type = sf::Event::LostFocus}, events_);
      app_->log(fmt::format("window {}x{} fullscreen={}", window_.getSize().x, window_.getSize().y,
                            fullscreen_));
    }
    if (std::exchange(vsync_, settings.vsync) != settings.vsync) {
      window_.setVerticalSyncEnabled(settings.vsync);
    }
  }

  void read_events(Instant now) {
    sf::Event event{};
    while (window_.pollEvent(event)) {
      if (event.type == sf::Event::LostFocus && now - opened_at_ < focus_grace) {
        continue;
      }
      if (event.type == sf::Event::Closed) {
        app_->ask_to_quit();
      } else if (event.type == sf::Event::Resized) {
        redraw_ = true;
      } else if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus) {
        focused_ = event.type == sf::Event::GainedFocus;
        app_->set_focused(focused_ && !hidden_);
      }
      devices_.read(event, events_);
    }
    // A gamepad goes on reporting while another program has the focus.
    std::vector<ui::Event> unwanted;
    pads_->read(now, focused_ ? events_ : unwanted);
  }

  void draw(Instant now) {
    const gfx::Vec2 size{std::max(window_.getSize().x, 1U), std::max(window_.getSize().y, 1U)};
    app_->frame(events_, size, now);
    events_.clear();
    redraw_ = false;
    drawn_at_ = now;
    if (hidden_) {
      return;
    }
    window_.setActive();
    renderer_->render(canvas_);
    if (const auto file = app_->take_screenshot_request()) {
      app_->later([picture = renderer_->read(size), file] { save_picture(picture, *file); });
    }
    window_.display();
    app_->note_frame_shown();
  }

  sf::Window window_;
  std::optional<WindowWatch> watch_;
  WindowSize windowed_;
  std::optional<gfx::Renderer> renderer_;
  DesktopPlatform platform_;
  gfx::Canvas canvas_{platform_.jobs(), system_fonts()};
  audio::Mixer mixer_;
  std::optional<Pads> pads_;
  audio::Speaker speaker_{mixer_};
  std::optional<App> app_;
  Devices devices_;
  std::vector<ui::Event> events_;
  std::optional<bool> vsync_;
  bool fullscreen_ = false;
  bool focused_ = true;
  bool hidden_ = false;
  bool redraw_ = true;
  Instant stirred_at_;
  Instant drawn_at_;
  Instant opened_at_;
  Instant deadline_;
};

}  // namespace

void run_window(const Launch& launch, std::optional<WindowSize> size) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { stop_signal = 1; });
  }
  GameWindow(launch, size ? *size : size_for_desktop()).run();
}

}  // namespace orbcade::client
