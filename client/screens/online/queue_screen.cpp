// Waiting for an opponent, with the game's rules to read meanwhile and a bot on offer.
#include <set>

#include "client/screens/home/how_to_play.hpp"
#include "client/screens/online_screen.hpp"
#include "common/core/clock_text.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

class QueueScreen final : public OnlineScreen {
 public:
  QueueScreen(const Online& online, std::string_view game, std::string_view mode)
      : OnlineScreen(online),
        entry_(find_entry(game)),
        mode_(find_mode(find_game(catalogue(), game), mode).name),
        since_(online.shell.now()),
        refusals_(connection().refusals),
        matches_(connection().matches) {
    ask();
  }

  ~QueueScreen() override { session().leave_queue(); }

  std::string_view name() const override { return "queue"; }
  std::string_view game() const override { return entry_.game; }

 private:
  void ask() {
    v1::ClientMessage message;
    v1::GameMode& first = *message.mutable_queue()->add_games();
    first.set_game(std::string(entry_.game));
    first.set_mode(mode_);
    for (const std::string_view game : also_) {
      message.mutable_queue()->add_games()->set_game(std::string(game));
    }
    session().send(message);
  }

  // The usual one, and those with a rating of their own.
  std::vector<const Mode*> rated_modes() const {
    std::vector<const Mode*> modes;
    for (const Mode& mode : find_game(catalogue(), entry_.game).modes) {
      if (modes.empty() || mode.rated_apart || mode.name == mode_) {
        modes.push_back(&mode);
      }
    }
    return modes;
  }

  void choose_mode(Rect& area) {
    const std::vector<const Mode*> modes = rated_modes();
    std::vector<std::string_view> titles(modes.size());
    std::ranges::transform(modes, titles.begin(), &Mode::title);
    auto chosen = static_cast<int>(std::ranges::find(modes, mode_, &Mode::name) - modes.begin());
    if (modes.size() > 1 && shell().ui().tabs(area.cut_top(44, 10), chosen, titles)) {
      mode_ = modes.at(chosen)->name;
      ask();
    }
  }

  void draw_other_games(Rect area) {
    choose_mode(area);
    draw_heading(shell().canvas(), area, tr("Also look for"));
    for (const Game* game : catalogue()) {
      bool wanted = also_.contains(game->name);
      if (game->name != entry_.game &&
          shell().ui().toggle(game->title, area.cut_top(shell().ui().target(40), 6), wanted)) {
        wanted ? void(also_.insert(game->name)) : void(also_.erase(game->name));
        ask();
      }
    }
  }

  void draw(Rect area) override {
    if (session().queue().games().empty()) {
      // Out of the queue: a match was found and played, or the request was refused.
      if (connection().matches != matches_ || connection().refusals != refusals_) {
        shell().pop();
        return;
      }
      if (std::exchange(reconnects_, session().reconnects()) != session().reconnects()) {
        ask();
      }
    }
    Rect page = shell().header(area, mode_title(entry_.game, mode_));
    ui::Ui& ui = shell().ui();
    if (ui.compact()) {
      ui::show_panes(ui, page, pane_,
                     {{"Search",
                       [this](Rect pane) {
                         draw_wait(Rect::around(
                             pane.centre(), {std::min(pane.w, 400.0F), std::min(pane.h, 486.0F)}));
                       }},
                      {"Games", [&](Rect pane) { draw_other_games(open_panel(ui, pane)); }},
                      {"Help", [this](Rect pane) { draw_help(pane); }}});
      return;
    }
    Rect side = page.cut_right(std::min(440.0F, page.w * 0.42F), 20);
    const std::size_t height = 34 + 46 * catalogue().size() + (rated_modes().size() > 1 ? 54 : 0);
    draw_other_games(open_panel(ui, side.cut_top(static_cast<float>(height), 14)));
    draw_help(side);
    draw_wait(Rect::around(page.centre(), {400, 486}));
  }

  void draw_help(const Rect& area) {
    Rect help = open_panel(shell().ui(), area);
    draw_heading(shell().canvas(), help, tr("How to play"));
    draw_tips(shell().ui(), help.inset(0, 6), entry_);
  }

  void draw_wait(Rect area) {
    ui::Ui& ui = shell().ui();
    gfx::Canvas& canvas = shell().canvas();
    const double waited = to_seconds(shell().now() - since_);
    const float size = std::clamp((area.h - 240) / 224, 0.1F, 1.0F);
    const Vec2 centre = area.cut_top(190 * size, 34 * size).centre();
    for (int wave = 0; wave < 3 && !shell().preferences().reduced_motion; ++wave) {
      const auto spread = static_cast<float>(std::fmod(waited / 3 + wave / 3.0, 1.0));
      canvas.ring(centre, (60 + 80 * spread) * size, 2, ui.accent.faded(0.6F * ease::arch(spread)));
    }
    ui.animate();
    const float bob = shell().preferences().reduced_motion ? 0 : 4 * gfx::sway(waited, 3);
    draw_poster(canvas, entry_, Rect::around(centre + Vec2{0, bob}, Vec2{220, 190} * size));
    const std::uint32_t held = session().queue().held_seconds();
    if (std::exchange(held_seconds_, held) != held) {
      hold_end_ = shell().now() + std::chrono::seconds(held);
    }
    const auto left = static_cast<int>(std::ceil(to_seconds(hold_end_ - shell().now())));
    canvas.text(held > 0 ? tr("You left several matches unplayed") : tr("Looking for an opponent"),
                area.cut_top(40).centre(), {26, theme::text, Weight::bold, Align::centre, area.w});
    canvas.text(held > 0 ? tr("The search starts in {}", clock_text(std::max(0, left)))
                         : clock_text(static_cast<int>(waited)),
                area.cut_top(30, 16).centre(),
                {.size = 20, .colour = theme::muted, .align = Align::centre, .tabular = true});
    if (ui.button("Cancel", area.cut_top(50, 18).inset(60, 0))) {
      shell().pop();
    }
    ui.prefer_last();
    if (!session().queue().bot_offered()) {
      return;
    }
    if (ui.button("Play a bot meanwhile", area.cut_top(50, 10).inset(60, 0),
                  {Look::primary, Icon::robot})) {
      v1::ClientMessage message;
      message.mutable_accept_bot()->mutable_game()->set_game(std::string(entry_.game));
      message.mutable_accept_bot()->mutable_game()->set_mode(mode_);
      session().send(message);
    }
    draw_note(canvas, area, tr("You keep your place in the queue."), Align::centre);
  }

  const GameEntry& entry_;
  std::string mode_;
  std::set<std::string_view> also_;
  Instant since_;
  std::uint32_t held_seconds_ = 0;
  Instant hold_end_;
  int refusals_;
  int matches_;
  int pane_ = 0;
  int reconnects_ = session().reconnects();
};

}  // namespace

ScreenPtr queue_screen(const Online& online, std::string_view game, std::string_view mode) {
  return std::make_unique<QueueScreen>(online, game, mode);
}

}  // namespace orbcade::client
