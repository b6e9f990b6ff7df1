// The game without its window: it puts the screens, the profile and the connections together. It
// takes events and a time, and draws on a canvas, so tests can run all of it with no display.
#pragma once

#include "client/app/ambience.hpp"
#include "client/app/bookmark.hpp"
#include "client/app/display.hpp"
#include "client/app/launch.hpp"
#include "client/app/overlays.hpp"
#include "client/app/widget_trace.hpp"
#include "client/engine/audio/mixer.hpp"
#include "client/profile/profile.hpp"
#include "client/screens/navigator.hpp"

namespace orbcade::client {

class Connections;

class App final : public Shell {
 public:
  App(Launch launch, Platform& platform, gfx::Canvas& canvas, audio::Mixer& mixer);
  ~App() override;

  void frame(std::span<const ui::Event> events, gfx::Vec2 pixels, Instant now);
  // Between frames: keeps the connections alive, and saves what has changed.
  void keep_alive(Instant now);
  // Does that too. True if there is something new to draw.
  bool wants_frame(Instant now);
  // Goes where a link leads.
  void follow(const protocol::Invite& invite);
  void practise(const protocol::Position& position);
  // The link that leads back to the room that the player is in; empty outside one.
  std::string place();
  // The window's close button.
  void ask_to_quit();
  bool quitting() const { return quitting_; }
  void set_display(const Display& display) { display_ = display; }
  void set_focused(bool focused);
  // A match is on, or a gamepad is in use, which the system takes for idleness.
  bool needs_screen() const;
  // Where the window should save the frame just drawn, for a bug report.
  std::optional<std::filesystem::path> take_screenshot_request() {
    return std::exchange(screenshot_, std::nullopt);
  }
  // Under Launch::trace, logs where the widgets are, now that they can be seen.
  void note_frame_shown();
  std::string_view screen_name() const { return navigator_.screen_name(); }

  void push(std::unique_ptr<Screen> screen) override { navigator_.push(std::move(screen)); }
  void pop() override { navigator_.pop(); }
  void later(std::function<void()> change) override { navigator_.later(std::move(change)); }
  void quit() override;
  void play(MatchRequest request) override;
  void open(const std::filesystem::path& file) override;
  void toast(std::string message) override;
  void log(std::string_view line) override;
  gfx::Rect header(gfx::Rect area, std::string_view title) override;
  ReplayLinks* replay_links() override;
  std::string link_to(const protocol::Position& position) override;
  bool is_tracing() const override { return launch_.trace; }
  void fullscreen_button(const gfx::Rect& area) override;
  Instant now() const override { return now_; }
  bool attended() const override;
  Platform& platform() override { return platform_; }
  ui::Ui& ui() override { return ui_; }
  Progress& progress() override { return profile_.progress; }
  const Preferences& preferences() const override { return profile_.settings.play; }
  const std::filesystem::path& folder() const override { return profile_.folder(); }

  // For the platform, and for tests.
  Profile& profile() { return profile_; }
  Settings& settings() { return profile_.settings; }
  Navigator& navigator() { return navigator_; }
  Connections& connections();

 private:
  // Those that need the whole protocol's headers.
  struct Parts;

  void start();
  void update_connections();
  void tell_of_failure(const std::runtime_error& error);
  ui::Key button_for(const ActionSpec& action) const;
  void read_shell_keys();
  void go_back();
  void draw_screen(gfx::Rect area);
  void follow_mood();
  void apply_changes();
  void note_screen_change();
  void draw_browsing_hint(gfx::Rect area);
  void save_when_due();
  void report_bug();

  Launch launch_;
  Platform& platform_;
  gfx::Canvas& canvas_;
  audio::Mixer& mixer_;
  ui::Ui ui_;
  Profile profile_;
  Bookmark bookmark_{profile_.folder()};
  Navigator navigator_;
  std::unique_ptr<Parts> parts_;

  Instant now_ = platform_.now();
  Instant last_frame_ = now_;
  Instant last_input_ = now_;
  Instant next_save_;
  Display display_;
  bool focused_ = true;
  bool stale_ = true;
  bool quitting_ = false;
  bool has_fullscreen_button_ = false;
  bool unsaved_ = false;
  // The keys work the widgets of a screen whose keys are otherwise its own.
  bool browsing_ = false;

  Ambience ambience_;
  float arrival_ = 0;
  Toasts toasts_;
  FrameOverlay overlay_;
  std::optional<std::filesystem::path> screenshot_;
  WidgetTrace widget_trace_;
};

}  // namespace orbcade::client
