// Runs one studio screen with no window, on a fixed clock, and notes what it asks of the shell.
#pragma once

#include "client/screens/studio/studio.hpp"
#include "tests/client/shell/quiet_shell.hpp"
#include "tests/support/files.hpp"

namespace orbcade::client::studio {

class FakeShell final : public testing::QuietShell {
 public:
  explicit FakeShell(gfx::Canvas& canvas, gfx::Vec2 size = {1280, 720})
      : size_(size), ui_(canvas, silence_) {}

  void frame(const std::vector<ui::Event>& events = {}, float seconds = 0) {
    canvas().begin(size_);
    ui_.navigation = screen->navigable();
    ui_.begin(events, seconds);
    screen->frame(*this, {0, 0, size_.x, size_.y});
    ui_.end();
  }
  void press(ui::Key key) { frame({{.kind = ui::Event::Kind::key_down, .key = key}}); }
  void type(std::u32string_view text) {
    for (const char32_t character : text) {
      frame({{.kind = ui::Event::Kind::text, .character = character}});
    }
  }
  // The first widget whose label contains this.
  gfx::Rect widget(std::string_view label) {
    frame();
    for (const ui::Placed& placed : ui_.placed()) {
      if (placed.label.find(label) != std::string::npos) {
        return placed.pixels;
      }
    }
    throw std::runtime_error("no widget is called " + std::string(label));
  }
  void drag(gfx::Vec2 from, gfx::Vec2 to, ui::Button button = ui::Button::left) {
    frame({{.kind = ui::Event::Kind::pointer_down, .at = from, .button = button}});
    frame({{.kind = ui::Event::Kind::pointer_move, .at = to}});
    frame({{.kind = ui::Event::Kind::pointer_up, .at = to, .button = button}});
    frame();
  }
  void click(std::string_view label) {
    const gfx::Vec2 at = widget(label).centre();
    drag(at, at);
  }

  void push(std::unique_ptr<Screen> next) override { screen = std::move(next); }
  void pop() override { popped = true; }
  void play(MatchRequest request) override { played = std::move(request); }
  void open(const std::filesystem::path& file) override { opened = file; }
  void toast(std::string message) override { last_line = std::move(message); }
  void log(std::string_view line) override { last_line = line; }
  gfx::Rect header(gfx::Rect area, std::string_view /*title*/) override { return area.inset(40); }
  ui::Ui& ui() override { return ui_; }
  Progress& progress() override { return progress_; }
  const Preferences& preferences() const override { return preferences_; }
  const std::filesystem::path& folder() const override { return folder_.path(); }

  std::unique_ptr<Screen> screen;
  bool popped = false;
  std::optional<MatchRequest> played;
  std::filesystem::path opened;
  std::string last_line;

 private:
  gfx::Vec2 size_;
  audio::Audio silence_;
  ui::Ui ui_;
  Progress progress_;
  Preferences preferences_;
  testing::ScratchFolder folder_;
};

}  // namespace orbcade::client::studio
