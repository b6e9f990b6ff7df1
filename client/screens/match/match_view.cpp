#include "client/screens/match/match_view.hpp"

#include "client/screens/parts.hpp"
#include "client/screens/shell/bug_report.hpp"
#include "common/os/files.hpp"

namespace orbcade::client {
namespace {

constexpr int max_saved_corrections = 3;

}  // namespace

MatchView::MatchView(App& app, std::shared_ptr<session::LiveMatch> match,
                     std::unique_ptr<Scene> scene)
    : app_(app),
      match_(std::move(match)),
      entry_(find_entry(match_->info().setup.game)),
      scene_(scene ? std::move(scene) : entry_.make_scene(match_->info())) {
  const session::MatchInfo& info = match_->info();
  app.log(fmt::format("match start {}:{} id={} seat={}", info.setup.game, info.setup.mode, info.id,
                      info.local_seats.empty() ? -1 : number(info.local_seats[0])));
}

FixedList<Seat, max_seats> MatchView::key_seats() const {
  const session::MatchInfo& info = match_->info();
  if (info.mode->pacing == Pacing::turns && !info.local_seats.empty()) {
    return {info.local_seats[0]};
  }
  return info.local_seats;
}

Stage MatchView::stage() const {
  const Vec2 pixels = app_.canvas().list().size;
  return {.source = *match_,
          .canvas = app_.canvas(),
          .ui = app_.ui(),
          .audio = app_.ui().audio(),
          .preferences = app_.preferences(),
          .progress = app_.progress(),
          .area = {0, 0, pixels.x, pixels.y},
          .seconds = match_->paused() && !match_->result() ? 0 : app_.ui().seconds(),
          .bindings = bindings_,
          .shell = &app_};
}

void MatchView::control(bool listening) {
  listening = listening && !match_->result() && !key_seats().empty();
  const bool was_listening = std::exchange(listening_, listening);
  if (!listening && !was_listening) {
    return;
  }
  if (!was_listening) {
    // The keys may have been changed from the menu.
    bindings_ = app_.settings().bindings(entry_.game, entry_.actions);
    mapper_.emplace(bindings_, key_seats());
  }
  ui::Ui& ui = app_.ui();
  const auto pixels = app_.canvas().in_pixels();
  mapper_->begin_frame();
  if (!was_listening && ui.pointer().x >= 0) {
    mapper_->place_pointer(ui.pointer());
  }
  for (const ui::Event& event : listening ? ui.events() : std::span<const ui::Event>{}) {
    if (event.kind != ui::Event::Kind::pointer_down || !ui.covers(event.at)) {
      mapper_->read(event);
    }
  }
  if (!listening) {
    mapper_->release_all();
  }
  scene_->control(stage(), mapper_->controls());
}

bool MatchView::finished() const {
  return since_end_ > (scene_->busy() ? 5 : 1);
}

void MatchView::draw(Rect window) {
  ui::Ui& ui = app_.ui();
  {
    const auto pixels = app_.canvas().in_pixels();
    scene_->draw(stage());
  }
  if (match_->result()) {
    since_end_ += ui.seconds();
  } else {
    if (!match_->paused()) {
      countdown_.draw(app_, window, match_->info(), match_->countdown());
    }
    draw_absences(window);
  }
  if (match_->result() ? !finished() : !match_->paused()) {
    ui.animate();
  }
  note_corrections();
  if (app_.launch().trace) {
    trace();
  }
}

void MatchView::draw_absences(Rect window) const {
  const session::MatchInfo& info = match_->info();
  for (int seat = 0; seat < info.setup.seats; ++seat) {
    const std::optional<double> left = match_->absence(seat_at(seat));
    if (left && !info.is_local(seat_at(seat))) {
      draw_notice(app_.ui(), window,
                  tr("{} lost the connection, and has {} s to come back",
                     info.players.at(seat).name, static_cast<int>(std::ceil(*left))));
      window.cut_top(62);
    }
  }
}

void MatchView::note_corrections() {
  const int count = match_->corrections();
  const bool fresh = std::exchange(corrections_, count) != count;
  // Only on boards is prediction meant to be exact; elsewhere another's move may correct it.
  if (fresh && count <= max_saved_corrections && match_->info().mode->pacing == Pacing::boards) {
    try {
      app_.log(
          fmt::format("correction saved {}", save_correction(app_.folder(), *match_).string()));
    } catch (const FileError& error) {
      app_.log(error.what());
    }
  }
}

void MatchView::trace() {
  const auto note = [this](std::size_t slot, const std::string& line) {
    if (std::exchange(traced_.at(slot), line) != line) {
      app_.trace(line);
    }
  };
  for (int seat = 0; seat < match_->info().setup.seats; ++seat) {
    std::string line = fmt::format("stats seat={}", seat);
    for (const Stat& stat : match_->confirmed().stats(seat_at(seat))) {
      line += fmt::format(" {}={}", stat.name, stat.value);
    }
    note(seat, line);
  }
  note(max_seats, fmt::format("second {} corrections={}",
                              number(match_->confirmed().tick()) / ticks_per_second, corrections_));
}

}  // namespace orbcade::client
