// The game without its window: a stack of screens, the profile and the connections. It takes
// events and a time, and draws on a canvas, so tests can run all of it with no display.
#pragma once

#include <deque>

#include "client/engine/audio/mixer.hpp"
#include "client/games/catalogue/entries.hpp"
#include "client/profile/profile.hpp"
#include "client/screens/shell/ambience.hpp"
#include "client/screens/shell/launch.hpp"
#include "client/screens/shell/overlays.hpp"
#include "client/screens/shell/widget_trace.hpp"

namespace orbcade::session {
class LiveMatch;
}

namespace orbcade::client {

class Connections;

class App final : public Shell {
 public:
  App(Launch launch, gfx::Canvas& canvas, audio::Mixer& mixer);
  ~App() override;

  void frame(std::span<const ui::Event> events, gfx::Vec2 pixels, Instant now);
  // Between frames: keeps the connections alive, and saves what has changed.
  void keep_alive(Instant now);
  // Does that too. True if there is something new to draw.
  bool wants_frame(Instant now);
  // The window's close button.
  void ask_to_quit();
  bool quitting() const { return quitting_; }
  void set_focused(bool focused);
  // Where the window should save the frame just drawn, for a bug report.
  std::optional<std::filesystem::path> take_screenshot_request() {
    return std::exchange(screenshot_, std::nullopt);
  }
  // Under Launch::trace, logs where the widgets are, now that they can be seen.
  void note_frame_shown();
  std::string_view screen_name() const { return screens_.back()->name(); }

  void push(std::unique_ptr<Screen> screen) override;
  void pop() override;
  void quit() override;
  void play(MatchRequest request) override;
  void open(const std::filesystem::path& file) override;
  void toast(std::string message) override;
  void log(std::string_view line) override;
  gfx::Rect header(gfx::Rect area, std::string_view title) override;
  ui::Ui& ui() override { return ui_; }
  Progress& progress() override { return profile_.progress; }
  const Preferences& preferences() const override { return profile_.settings.play; }
  const std::filesystem::path& folder() const override { return profile_.folder(); }

  // The rest is for the shell's own screens.
  Profile& profile() { return profile_; }
  Settings& settings() { return profile_.settings; }
  const Launch& launch() const { return launch_; }
  std::string player_name() const;
  Connections& connections() { return *connections_; }
  Community& community() { return *community_; }
  void fullscreen_button(const gfx::Rect& area);
  // Closes the screens of the online room, match or queue, and any above them.
  void close_room_screens();
  // Advances the sessions, once a frame. A match screen calls it after sending its inputs.
  void update_connections();
  Instant now() const { return now_; }
  // The window has the focus, and was touched in the last minutes.
  bool attended() const;
  // Runs after the frame. If it throws, the player is told why.
  void later(std::function<void()> change) { changes_.push_back(std::move(change)); }
  // Logs the line only under Launch::trace.
  void trace(std::string_view line);
  // The match on screen in this frame, for the overlay and bug reports.
  void show_match(std::shared_ptr<session::LiveMatch> match, Duration round_trip);

 private:
  void start();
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
  gfx::Canvas& canvas_;
  audio::Mixer& mixer_;
  ui::Ui ui_;
  Profile profile_;
  std::unique_ptr<Connections> connections_;
  std::unique_ptr<Community> community_;
  std::vector<std::unique_ptr<Screen>> screens_;
  std::deque<std::function<void()>> changes_;

  Instant now_ = Clock::now();
  Instant last_frame_ = now_;
  Instant last_input_ = now_;
  Instant next_save_;
  bool focused_ = true;
  bool updated_ = false;
  bool stale_ = true;
  bool quitting_ = false;
  bool unsaved_ = false;
  // The keys work the widgets of a screen whose keys are otherwise its own.
  bool browsing_ = false;

  Ambience ambience_;
  float arrival_ = 0;
  Toasts toasts_;
  FrameOverlay overlay_;
  std::shared_ptr<session::LiveMatch> match_;
  Duration round_trip_{};
  std::optional<std::filesystem::path> screenshot_;
  WidgetTrace widget_trace_;
};

}  // namespace orbcade::client
