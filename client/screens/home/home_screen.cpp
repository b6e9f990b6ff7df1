// The games, each playing itself on its card, and the way to everything else.
#include "client/connections/connections.hpp"
#include "client/engine/audio/cues.hpp"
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
    asking_to_quit_ = true;
    return false;
  }

  void frame(Shell& /*shell*/, Rect area) override {
    ui::Ui& ui = shell_.ui();
    const bool live = shell_.attended() && !asking_to_quit_ && !shell_.preferences().reduced_motion;
    if (live) {
      ui.animate();
      turn_ += ui.seconds();
    }
    Rect page = page_of(area);
    draw_top_bar(page.cut_top(64, 22));
    const Rect footer = page.cut_bottom(54, 26);
    const int count = static_cast<int>(cards_.size());
    const float height = std::min(page.h, page.w * 0.52F);
    for (int card = 0; card < count; ++card) {
      draw_card(card, Rect::around(page.centre(), {page.w, height}).column(card, count, 20),
                live ? ui.seconds() : 0);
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
  void draw_top_bar(Rect bar) {
    ui::Ui& ui = shell_.ui();
    draw_logo(shell_.canvas(), bar.at(0, 0.5F), 50, turn_);
    bar = bar.inset(0, 9);
    if (ui.button("Quit##corner", bar.cut_right(46, 6), {Look::quiet, Icon::power})) {
      asking_to_quit_ = true;
    }
    shell_.fullscreen_button(bar.cut_right(46, 20));
    const std::string player = profile_.player_name();
    const float width = shell_.canvas().text(player, bar.at(1, 0.5F),
                                             {18, theme::text, Weight::bold, Align::right, 300});
    draw_avatar(shell_.canvas(), bar.at(1, 0.5F) - Vec2{width + 30, 0}, 20, theme::accent, player,
                false);
  }

  void draw_card(int position, Rect area, float seconds) {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    LiveCard& card = cards_[position];
    const gfx::Mood& mood = card.entry().mood;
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
    const Rect window = words.cut_top(words.h - 116, 14);
    canvas.box({area.x, window.bottom(), area.w, area.bottom() - window.bottom()}, 22, frame);
    canvas.box(window, 0, {mood.zenith, mix(mood.zenith, mood.horizon, 0.6F)});
    card.draw(shell_, window, seconds);
    // The frame goes on last, and rounds the picture's corners.
    canvas.outline(window.inset(-10), 22, 10.5F, frame);
    canvas.box({area.x, window.bottom() - 14, 10, 40}, 0, frame);
    canvas.box({area.right() - 10, window.bottom() - 14, 10, 40}, 0, frame);
    canvas.outline(area, 22, 1.5F + touch.warmth, mood.light.faded(0.3F + 0.7F * touch.warmth));
    ui.focus_ring(touch, area, 22);

    words = words.inset(10, 0);
    Rect title = words.cut_top(36, 2);
    const Vec2 arrow = title.cut_right(32, 6).centre();
    canvas.circle(arrow, 16, mood.light.faded(0.18F + 0.82F * touch.warmth));
    draw_icon(canvas, Icon::play, arrow + Vec2{1, 0}, 14,
              mix(mood.light, theme::night, touch.warmth));
    canvas.text(tr(game.title), title.at(0, 0.5F),
                {.size = 26,
                 .colour = mood.light.lighter(0.45F),
                 .weight = Weight::heavy,
                 .max_width = title.w,
                 .shadow = true});
    canvas.paragraph(tr(game.blurb), words, {words.w > 200 ? 15.0F : 13.0F, theme::muted});
  }

  void draw_footer(Rect area) {
    ui::Ui& ui = shell_.ui();
    const Rect strip = Rect::around(area.centre(), {std::min(area.w, 780.0F), area.h});
    const bool connected = connections_.online() != nullptr;
    if (ui.button("Play online", strip.column(0, 3, 16), {Look::primary, Icon::globe})) {
      const auto lobby = [&navigator = navigator_] { navigator.go(route::Lobby{}); };
      connected ? lobby() : navigator_.go(route::Servers{lobby});
    }
    if (ui.button("Replays", strip.column(1, 3, 16), {.icon = Icon::film})) {
      navigator_.go(route::Replays{});
    }
    if (ui.button("Settings", strip.column(2, 3, 16), {.icon = Icon::gear})) {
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
