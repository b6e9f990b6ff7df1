#include "client/screens/shell/app.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/screens.hpp"
#include "client/screens/shell/bug_report.hpp"
#include "client/screens/shell/connections.hpp"
#include "client/screens/shell/log.hpp"
#include "client/screens/shell/open_file.hpp"
#include "client/screens/studio/studio.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

using namespace std::chrono_literals;

// At 100%, the interface has at least this much room in its own units.
constexpr Vec2 least_room{1120, 720};
constexpr float arrival_seconds = 0.22F;
constexpr float longest_frame_seconds = 0.25F;
constexpr auto attention_span = 3min;

}  // namespace

App::App(Launch launch, gfx::Canvas& canvas, audio::Mixer& mixer)
    : launch_(std::move(launch)),
      canvas_(canvas),
      mixer_(mixer),
      ui_(canvas, mixer),
      profile_(launch_.profile),
      connections_(std::make_unique<Connections>(*this)),
      community_(launch_.community != nullptr ? launch_.community(*this)
                                              : std::make_unique<Community>()) {
  if (settings().name.empty()) {
    settings().name = launch_.name;
  }
  ui::set_language(settings().language);
  push(home_screen(*this));
  if (settings().name.empty() && launch_.game.empty() && launch_.file.empty()) {
    push(name_screen(*this, [this] { start(); }));
  } else {
    later([this] { start(); });
  }
  apply_changes();
}

App::~App() {
  while (!screens_.empty()) {
    screens_.pop_back();
  }
  profile_.save();
}

void App::start() {
  if (!launch_.file.empty()) {
    open(launch_.file);
  } else if (launch_.invite) {
    connections_->join(*launch_.invite, [this] {
      push(lobby_screen(*this));
      const bool seated = !connections_->online()->session->welcome().room().empty();
      if (!launch_.game.empty() && launch_.invite->room.empty() && !seated) {
        push(queue_screen(*this, launch_.game, launch_.mode));
      }
    });
  } else if (!launch_.game.empty()) {
    Setup setup{.game = launch_.game, .mode = launch_.mode};
    complete_setup(catalogue(), setup);
    const int level = launch_.bot_level.value_or(default_bot_level);
    push(offline_match_screen(*this, {setup, 1, std::vector<int>(setup.seats - 1, level)}, false));
  }
}

std::string App::player_name() const {
  const std::string& chosen = launch_.name.empty() ? profile_.settings.name : launch_.name;
  return chosen.empty() ? "Player" : chosen;
}

void App::push(std::unique_ptr<Screen> screen) {
  later([this, held = std::make_shared<std::unique_ptr<Screen>>(std::move(screen))] {
    screens_.push_back(std::move(*held));
    note_screen_change();
  });
}

void App::pop() {
  later([this] {
    if (screens_.size() > 1) {
      screens_.pop_back();
      note_screen_change();
    }
  });
}

void App::quit() {
  later([this] { ask_to_quit(); });
}

void App::close_room_screens() {
  later([this] {
    const std::shared_ptr<Connection> online = connections_->online();
    while (online && screens_.size() > 1 &&
           (online->match_shown || online->room_shown || screen_name() == "queue")) {
      screens_.pop_back();
      note_screen_change();
    }
  });
}

void App::note_screen_change() {
  ui_.reset();
  arrival_ = 0;
  browsing_ = false;
  stale_ = true;
  widget_trace_.forget_widgets();
  log(fmt::format("screen {}", screen_name()));
}

void App::play(MatchRequest request) {
  later([this, request = std::move(request)] { push(offline_match_screen(*this, request, true)); });
}

void App::open(const std::filesystem::path& file) {
  later([this, file] { open_by_content(*this, file); });
}

void App::apply_changes() {
  // They come in English, since the first arise before the settings have named the language.
  for (const std::string& notice : profile_.take_notices()) {
    log(notice);
    const std::string text = ui::tr_message(notice).value_or(notice);
    // A match would run on behind a dialog.
    !screens_.empty() && screen_name() == "match" ? toast(text) : push(message_screen(text));
  }
  while (!changes_.empty()) {
    const std::function<void()> change = std::move(changes_.front());
    // What a change asks for in its turn comes before the changes that were already waiting.
    std::deque<std::function<void()>> waiting(changes_.begin() + 1, changes_.end());
    changes_.clear();
    try {
      change();
    } catch (const std::runtime_error& error) {
      log(fmt::format("failed: {}", error.what()));
      push(message_screen(sentence(error.what())));
    }
    changes_.insert(changes_.end(), waiting.begin(), waiting.end());
  }
}

void App::toast(std::string message) {
  log(fmt::format("toast {}", message));
  toasts_.add(std::move(message), now_);
  stale_ = true;
}

void App::log(std::string_view line) {
  write_log(line);
}

void App::trace(std::string_view line) {
  if (launch_.trace) {
    log(line);
  }
}

void App::fullscreen_button(const Rect& area) {
  settings().fullscreen ^= ui_.button("Fullscreen", area, {Look::quiet, Icon::expand});
}

Rect App::header(Rect area, std::string_view title) {
  Rect page = page_of(area);
  Rect bar = page.cut_top(48, 22);
  if (ui_.button("Back", bar.cut_left(48, 18), {.icon = Icon::left})) {
    go_back();
  }
  fullscreen_button(bar.cut_right(48, 18));
  canvas_.text(title, bar.at(0, 0.48F),
               {.size = 34,
                .colour = ui_.accent.lighter(0.6F),
                .weight = Weight::heavy,
                .max_width = bar.w,
                .shadow = true});
  return page;
}

void App::go_back() {
  if (screens_.back()->back(*this)) {
    mixer_.play(audio::cue::back);
    pop();
  }
}

void App::ask_to_quit() {
  const auto objector =
      std::find_if(screens_.rbegin(), screens_.rend(),
                   [this](const auto& screen) { return !screen->may_quit(*this); });
  quitting_ = objector == screens_.rend();
  // Its question must be seen.
  for (auto above = screens_.rbegin(); !quitting_ && above != objector; ++above) {
    pop();
  }
  stale_ = true;
}

void App::set_focused(bool focused) {
  focused_ = focused;
  last_input_ = now_;
  stale_ = true;
}

bool App::attended() const {
  return focused_ && now_ - last_input_ < attention_span;
}

void App::show_match(std::shared_ptr<session::LiveMatch> match, Duration round_trip) {
  match_ = std::move(match);
  round_trip_ = round_trip;
}

void App::update_connections() {
  if (!std::exchange(updated_, true)) {
    stale_ |= connections_->update();
  }
}

void App::save_when_due() {
  if (unsaved_ && now_ >= next_save_ && !ui_.pointer_down()) {
    profile_.save();
    unsaved_ = false;
    next_save_ = now_ + 500ms;
  }
}

void App::keep_alive(Instant now) {
  now_ = now;
  stale_ |= connections_->update();
  save_when_due();
  apply_changes();
}

bool App::wants_frame(Instant now) {
  // A server's screens show pings and times, and ask again for their lists.
  if (stale_ || ui_.animating() || (connections_->online() && now - last_frame_ > 2s)) {
    return true;
  }
  keep_alive(now);
  return stale_ || toasts_.moving(now);
}

void App::draw_browsing_hint(Rect area) {
  if (!browsing_) {
    return;
  }
  const std::string_view hint = ui_.gamepad_in_use() ? tr("Choose a button. B goes back.")
                                                     : tr("Choose a button. Escape goes back.");
  const TextStyle style{16, theme::text, Weight::bold, Align::centre};
  const Rect plate =
      Rect::around(area.at(0.5F, 0) + Vec2{0, 96}, {canvas_.text_width(hint, style) + 40, 40});
  draw_plate(canvas_, plate, theme::raised);
  canvas_.text(hint, plate.centre(), style);
}

void App::report_bug() {
  later([this] {
    const std::filesystem::path report = save_bug_report(folder(), match_.get());
    screenshot_ = report / "screenshot.png";
    toast(tr("Bug report saved in {}", report.string()));
  });
}

void App::read_shell_keys() {
  for (const ui::Event& event : ui_.all_events()) {
    if (event.kind != ui::Event::Kind::key_down || event.repeat) {
      continue;
    }
    const bool backs =
        event.key == Key::escape || event.key == (ui_.navigation ? Key::pad_b : Key::pad_start);
    if (event.key == Key::f11) {
      settings().fullscreen = !settings().fullscreen;
    } else if (event.key == Key::f6 || event.key == Key::pad_select) {
      browsing_ = !browsing_ && !screens_.back()->navigable() && !ui_.modal_open();
      ui_.show_focus();
    } else if (backs && browsing_ && !ui_.modal_open() && !ui_.spelling()) {
      browsing_ = false;
    } else if (event.key == Key::f3) {
      settings().overlay = !settings().overlay;
    } else if (event.key == Key::f9) {
      report_bug();
    } else if (event.key == Key::f12) {
      widget_trace_.ask_for_frame();
    } else if (backs && !ui_.modal_open() && !ui_.spelling() && changes_.empty()) {
      go_back();
    }
  }
}

void App::follow_mood() {
  const auto themed = std::find_if(screens_.rbegin(), screens_.rend(),
                                   [](const auto& screen) { return !screen->game().empty(); });
  const GameEntry* entry = themed == screens_.rend() ? nullptr : &find_entry((*themed)->game());
  ambience_.follow(entry, screens_.back()->danger(), ui_, mixer_);
  mixer_.set_volumes(static_cast<float>(settings().effects_volume) / 100,
                     focused_ ? static_cast<float>(settings().music_volume) / 100 : 0);
}

void App::draw_screen(Rect area) {
  const bool calm = preferences().reduced_motion;
  ambience_.draw(ui_, area, calm);
  if (arrival_ < 1) {
    arrival_ += ui_.seconds() / arrival_seconds;
    ui_.animate();
  }
  const auto fade = canvas_.faded(ease::out(arrival_));
  const auto slide = canvas_.moved({0, calm ? 0 : 14 * (1 - ease::out(arrival_))});
  try {
    screens_.back()->frame(*this, area);
  } catch (const std::runtime_error& error) {
    log(fmt::format("failed: {}", error.what()));
    pop();
    push(message_screen(sentence(error.what())));
  }
}

void App::frame(std::span<const ui::Event> events, Vec2 pixels, Instant now) {
  const Instant started = Clock::now();
  const auto elapsed = static_cast<float>(std::max(0.0, to_seconds(now - last_frame_)));
  // After a rest, the time that passed is not time that anything should have moved.
  const float seconds = std::min(elapsed, ui_.animating() ? longest_frame_seconds : 1.0F / 60);
  now_ = last_frame_ = now;
  last_input_ = events.empty() ? last_input_ : now;
  updated_ = stale_ = false;
  match_.reset();
  ui::set_language(settings().language);

  const float unit = std::min(pixels.x / least_room.x, pixels.y / least_room.y) *
                     static_cast<float>(settings().interface_scale) / 100;
  const Rect area{0, 0, pixels.x / unit, pixels.y / unit};
  canvas_.begin(pixels);
  const auto view = canvas_.transformed({unit, {}});
  browsing_ &= !ui_.modal_open();
  ui_.navigation = screens_.back()->navigable() || browsing_;
  ui_.begin(events, seconds, unit);
  read_shell_keys();
  follow_mood();
  draw_screen(area);
  // A match has this in its menu, and most other screens in their header.
  if (!screens_.back()->navigable() && !match_ && !ui_.modal_open()) {
    fullscreen_button({area.right() - 58, 12, 44, 44});
  }
  update_connections();
  community_->draw_over_all(area);
  connections_->draw_banner(area);
  draw_browsing_hint(area);
  toasts_.draw(ui_, area, now);
  overlay_.record(elapsed, static_cast<float>(to_seconds(Clock::now() - started)));
  if (settings().overlay) {
    overlay_.draw(ui_, match_.get(), round_trip_);
  }
  ui_.end();

  unsaved_ = true;
  save_when_due();
  apply_changes();
}

void App::note_frame_shown() {
  if (launch_.trace) {
    widget_trace_.note_frame_shown(ui_, arrival_ >= 1);
  }
}

}  // namespace orbcade::client
