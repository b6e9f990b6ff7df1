#include "client/screens/studio/sharing.hpp"

#include "client/screens/studio/replay_scene.hpp"

namespace orbcade::client::studio {
namespace {

// For the screen to slide in, and for sprites to be painted.
constexpr float settling_seconds = 0.5F;

// Plays the excerpt with nothing around it, since a platform may record what shows.
class RecordingScreen final : public Screen {
 public:
  RecordingScreen(Shell& shell, Excerpt excerpt)
      : excerpt_(std::move(excerpt)),
        scene_(load_replay_index(excerpt_.replay)),
        bare_(shell.canvas(), shell.ui().audio()) {
    excerpt_.to = std::min(excerpt_.to, scene_.replay_index().end());
    scene_.replay_player().seek(excerpt_.from);
    scene_.replay_player().play(false);
  }

  std::string_view name() const override { return "recording"; }
  std::string_view game() const override { return scene_.entry().game; }
  const Venue* venue() const override { return &scene_.venue(); }

  void frame(Shell& shell, Rect area) override {
    ui::Ui& ui = shell.ui();
    ui.animate();
    ReplayPlayer& player = scene_.replay_player();
    age_ += ui.seconds();
    if (!recording_ && age_ > settling_seconds) {
      recording_ = shell.platform().record(excerpt_);
      player.play(excerpt_.is_clip());
      if (!recording_) {
        shell.pop();
      }
    }
    bare_.begin({}, ui.seconds(), ui.unit(),
                ui.upright() ? ui::Form::upright
                : ui.flat()  ? ui::Form::flat
                             : ui::Form::wide);
    bare_.accent = ui.accent;
    scene_.draw(bare_, ui.audio(), shell.preferences(), area, player.advance(ui.seconds()));
    bare_.end();
    if (has_shown_) {
      wait_for_file(shell, area);
    } else if (recording_ && player.tick() >= excerpt_.to) {
      player.play(false);
      recording_->finish();
      has_shown_ = true;
    }
  }

 private:
  void wait_for_file(Shell& shell, const Rect& area) {
    ui::Ui& ui = shell.ui();
    if (const std::optional<std::filesystem::path> file = recording_->saved()) {
      shell.toast(file->empty() ? std::string(tr("Look in your downloads."))
                                : tr("Saved as {}", file->string()));
      shell.pop();
      return;
    }
    ui.canvas().box(area, 0, gfx::theme::night.faded(0.7F));
    ui.spinner(area.centre() - Vec2{0, 30}, 36);
    if (ui.button("Cancel", Rect::around(area.centre() + Vec2{0, 60}, {180, 46}))) {
      shell.pop();
    }
  }

  Excerpt excerpt_;
  ReplayScene scene_;
  ui::Ui bare_;  // it gets no input
  std::unique_ptr<Recording> recording_;
  float age_ = 0;
  bool has_shown_ = false;
};

void record(Shell& shell, const Moment& moment, Tick from, Tick to) {
  const std::optional<std::filesystem::path> file = moment.file();
  if (!file) {
    shell.toast(std::string(tr("The replay is not here yet.")));
    return;
  }
  const std::string name = fmt::format("{}-{}", file->stem().string(), number(from));
  shell.later([&shell, excerpt = Excerpt{*file, from, to, shell.folder() / "clips" / name}] {
    shell.push(std::make_unique<RecordingScreen>(shell, excerpt));
  });
}

}  // namespace

int count_share_buttons(Shell& shell, const std::string& match) {
  ReplayLinks* links = shell.replay_links();
  return 2 + (links != nullptr ? links->has_link(match) + links->can_withdraw(match) : 0);
}

bool share_buttons(Shell& shell, Rect area, const Moment& moment) {
  const int count = count_share_buttons(shell, moment.match);
  const bool is_column = area.h > 80;
  int place = 0;
  bool any_pressed = false;
  const auto offer = [&](std::string_view label, gfx::Icon icon) {
    const bool pressed = shell.ui().button(
        label, is_column ? area.cut_top(46, 8) : area.column(place++, count, 8), {.icon = icon});
    any_pressed |= pressed;
    return pressed;
  };
  ReplayLinks* links = shell.replay_links();
  if (count > 3 && offer("Stop sharing", gfx::Icon::lock)) {
    links->withdraw(moment.match);
  }
  if (count > 2 && offer("Copy a link", gfx::Icon::link)) {
    links->copy_link(moment.match, moment.opens);
  }
  if (offer("Save a picture", gfx::Icon::picture)) {
    record(shell, moment, moment.tick, moment.tick);
  }
  if (offer("Save a clip", gfx::Icon::camera)) {
    record(shell, moment, moment.from, moment.to);
  }
  return any_pressed;
}

}  // namespace orbcade::client::studio
