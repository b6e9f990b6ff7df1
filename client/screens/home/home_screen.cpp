// The games, each playing itself on its card, and the way to everything else.
#include "client/connections/connections.hpp"
#include "client/engine/audio/cues.hpp"
#include "client/screens/career/unfinished.hpp"
#include "client/screens/home/live_card.hpp"
#include "client/screens/screens.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

class HomeScreen final : public Screen {
 public:
  HomeScreen(const Online& online, const Profile& profile, std::uint64_t seed)
      : shell_(online.shell),
        navigator_(online.navigator),
        connections_(online.connections),
        profile_(profile) {
    for (const GameEntry* entry : game_entries()) {
      cards_.emplace_back(*entry, seed);
    }
  }

  std::string_view name() const override { return "home"; }

  bool back(Shell& /*shell*/) override {
    asking_to_quit_ = shell_.platform().abilities().quit;
    return false;
  }

  void frame(Shell& /*shell*/, Rect area) override {
    ui::Ui& ui = shell_.ui();
    const bool live = shell_.attended() && !asking_to_quit_ && !shell_.preferences().reduced_motion;
    if (live) {
      ui.animate();
      turn_ += ui.seconds();
    }
    Rect page = page_of(ui, area);
    draw_top_bar(ui.compact() ? page.cut_top(ui::fingertip, 10) : page.cut_top(64, 22));
    const Rect footer = ui.compact() ? page.cut_bottom(52, 12) : page.cut_bottom(54, 26);
    for (int card = 0; card < std::ssize(cards_); ++card) {
      draw_card(card, card_place(page, card), live ? ui.seconds() : 0);
    }
    draw_footer(footer);

    if (asking_to_quit_) {
      constexpr std::array<std::string_view, 2> answers{"Quit", "Stay"};
      const int answer = ui.dialog("Quit Orbcade?", "Your scores and replays are saved.", answers);
      asking_to_quit_ = answer < 0;
      if (answer == 0) {
        shell_.quit();
      }
    }
  }

 private:
  Rect card_place(const Rect& page, int card) const {
    const int count = static_cast<int>(cards_.size());
    if (!shell_.ui().upright()) {
      return Rect::around(page.centre(), {page.w, std::min(page.h, page.w * 0.52F)})
          .column(card, count, shell_.ui().compact() ? 10 : 20);
    }
    const int rows = (count + 1) / 2;
    const int row = card / 2;
    const float pitch = (page.h + 10) / static_cast<float>(rows);
    return Rect{page.x, page.y + pitch * static_cast<float>(row), page.w, pitch - 10}.column(
        card % 2, 2, 10);
  }

  void draw_top_bar(Rect bar) {
    ui::Ui& ui = shell_.ui();
    const float logo_size = ui.compact() ? 30 : 50;
    draw_logo(shell_.canvas(), bar.cut_left(logo_width(shell_.canvas(), logo_size)).at(0, 0.5F),
              logo_size, turn_);
    bar = bar.inset(0, ui.compact() ? 0 : 9);
    if (shell_.platform().abilities().quit &&
        ui.button("Quit##corner", bar.cut_right(46, 6), {Look::quiet, Icon::power})) {
      asking_to_quit_ = true;
    }
    shell_.fullscreen_button(bar.cut_right(46, ui.compact() ? 4 : 20));
    const Player player = profile_.player();
    const TextStyle style{18, theme::text, Weight::bold, Align::left,
                          std::clamp(bar.w - 72, 1.0F, 300.0F)};
    Rect plate = bar.cut_right(
        std::min(shell_.canvas().text_width(player.name, style), style.max_width) + 66);
    const ui::Touch touch = ui.touch("##you", plate);
    shell_.canvas().box(plate, plate.h / 2,
                        mix(theme::raised.faded(0.7F), ui.accent, 0.25F * touch.warmth));
    ui.focus_ring(touch, plate, plate.h / 2);
    draw_avatar(shell_.canvas(), plate.cut_left(plate.h, 4).centre(), 19, player);
    shell_.canvas().text(player.name, plate.at(0, 0.5F), style);
    if (touch.clicked) {
      ui.audio().play(audio::cue::press);
      navigator_.go(route::Player{});
    }
  }

  void draw_card(int position, Rect area, float seconds) {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    LiveCard& card = cards_[position];
    const gfx::Mood& mood = card.entry().mood();
    const Game& game = find_game(catalogue(), card.entry().game);
    const ui::Touch touch = ui.touch(game.title, area);
    if (position == chosen_) {
      ui.prefer_last();
    }
    if (touch.clicked) {
      chosen_ = position;
      ui.audio().play(audio::cue::press);
      navigator_.go(route::Game{std::string(card.entry().game)});
    }

    area = area.moved({0, touch.held ? -3 : -8 * touch.warmth});
    const Colour frame = mix(theme::panel, mood.light, 0.1F + 0.08F * touch.warmth);
    canvas.shadow(area.moved({0, 12}), 22, 44,
                  mix(gfx::black.faded(0.42F), mood.light.faded(0.3F), touch.warmth),
                  area.inset(12));
    Rect words = area.inset(10);
    const bool with_blurb = !ui.compact() || area.h > 300;
    const Rect window =
        with_blurb ? words.cut_top(words.h - 116, 14) : words.cut_top(words.h - 36, 4);
    canvas.box({area.x, window.bottom(), area.w, area.bottom() - window.bottom()}, 22, frame);
    canvas.box(window, 0, {mood.zenith, mix(mood.zenith, mood.horizon, 0.6F)});
    card.draw(shell_, window, seconds);
    // The frame goes on last, and rounds the picture's corners.
    canvas.outline(window.inset(-10), 22, 10.5F, frame);
    canvas.box({area.x, window.bottom() - 14, 10, 40}, 0, frame);
    canvas.box({area.right() - 10, window.bottom() - 14, 10, 40}, 0, frame);
    canvas.outline(area, 22, 1.5F + touch.warmth, mood.light.faded(0.3F + 0.7F * touch.warmth));
    ui.focus_ring(touch, area, 22);

    words = words.inset(ui.compact() ? 2 : 10, 0);
    Rect title = words.cut_top(36, 2);
    if (title.w > 130) {
      const Vec2 arrow = title.cut_right(32, 6).centre();
      canvas.circle(arrow, 16, mood.light.faded(0.18F + 0.82F * touch.warmth));
      draw_icon(canvas, Icon::play, arrow + Vec2{1, 0}, 14,
                mix(mood.light, theme::night, touch.warmth));
    }
    canvas.text(tr(game.title), title.at(0, 0.5F),
                {.size = ui.compact() ? 21.0F : 26.0F,
                 .colour = mood.light.lighter(0.45F),
                 .weight = Weight::heavy,
                 .max_width = title.w,
                 .shadow = true});
    canvas.paragraph(with_blurb ? tr(game.blurb) : "", words,
                     {words.w > 200 ? 15.0F : 13.0F, theme::muted});
  }

  void draw_footer(Rect area) {
    ui::Ui& ui = shell_.ui();
    const std::string unfinished = latest_unfinished(shell_.progress());
    const int count = unfinished.empty() ? 3 : 4;
    Rect strip =
        Rect::around(area.centre(), {std::min(area.w, 260.0F * static_cast<float>(count)), area.h});
    // Upright, all but the first are icons.
    const auto place = [&](int from_right) {
      return !ui.upright() ? strip.column(count - 1 - from_right, count, ui.compact() ? 8 : 16)
             : from_right + 1 < count ? strip.cut_right(58, 8)
                                      : strip;
    };
    const Rect settings = place(0);
    const Rect replays = place(1);
    const Rect online = place(2);
    if (!unfinished.empty() && ui.button("Continue", place(3), {Look::primary, Icon::step_on})) {
      continue_match(shell_, connections_, unfinished);
    }
    const bool connected = connections_.online() != nullptr;
    if (ui.button("Play online", online,
                  {unfinished.empty() ? Look::primary : Look::plain, Icon::globe})) {
      const auto lobby = [&navigator = navigator_] { navigator.go(route::Lobby{}); };
      connected ? lobby() : navigator_.go(route::Servers{lobby});
    }
    if (ui.button("Replays", replays, {.icon = Icon::film})) {
      navigator_.go(route::Replays{});
    }
    if (ui.button("Settings", settings, {.icon = Icon::gear})) {
      navigator_.go(route::Settings{});
    }
  }

  Shell& shell_;
  Navigator& navigator_;
  Connections& connections_;
  const Profile& profile_;
  std::vector<LiveCard> cards_;
  int chosen_ = 0;
  float turn_ = 0;
  bool asking_to_quit_ = false;
};

}  // namespace

ScreenPtr home_screen(const Online& online, const Profile& profile, std::uint64_t seed) {
  return std::make_unique<HomeScreen>(online, profile, seed);
}

}  // namespace orbcade::client
