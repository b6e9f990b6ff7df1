// The daily challenges: today's board for each solo mode, and a button to try for it.
#include "client/screens/community/page.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client::community {
namespace {

// These have no score to compete for.
constexpr std::array<std::string_view, 4> unscored_modes{"tutorial", "technique", "sandbox",
                                                         "practice"};

class DailyScreen final : public Page {
 public:
  explicit DailyScreen(Hub& owner) : Page(owner, "daily", std::chrono::seconds(15)) {
    for (const Game* game : catalogue()) {
      for (const Mode& mode : game->modes) {
        if (mode.max_seats == 1 && std::ranges::count(unscored_modes, mode.name) == 0) {
          challenges_.emplace_back(game, &mode);
        }
      }
    }
  }

  std::string_view game() const override { return challenges_.at(chosen_).first->name; }

 private:
  const Mode& mode() const { return *challenges_.at(chosen_).second; }

  void ask(v1::ClientMessage& request) override {
    request.mutable_get_daily()->set_game(std::string(game()));
    request.mutable_get_daily()->set_mode(std::string(mode().name));
  }

  void hear(const v1::ServerMessage& message) override {
    if (message.daily_board().game() == game() && message.daily_board().mode() == mode().name) {
      board_ = message.daily_board();
      answered(board_.rows_size());
    }
  }

  void show(Rect window) override {
    Rect page = shell().header(window, tr("Daily challenges"));
    const auto challenge = [this](Rect area) {
      draw_offer(open_panel(ui, area.cut_top(ui.upright() ? 160
                                             : ui.flat()  ? 108
                                                          : 132,
                                             ui.compact() ? 8 : 14)));
      draw_board(open_panel(ui, area));
    };
    if (ui.compact()) {
      show_panes(page, {{"Games", [this](Rect area) { draw_choices(area); }},
                        {"Today's best", challenge}});
    } else {
      draw_choices(page.cut_left(page.w * 0.32F, 20));
      challenge(page);
    }
  }

  void draw_choices(const Rect& area) {
    draw_list(
        ui, "challenges", open_panel(ui, area), static_cast<int>(challenges_.size()),
        [this](int at, Rect row) {
          const auto [game, mode] = challenges_[at];
          if (press_row(ui, fmt::format("{}:{}", game->name, mode->name), row, at == chosen_)) {
            chosen_ = at;
            pane = 1;
            reload();
          }
          draw_game_mark(canvas, row, game->name);
          draw_lines(canvas, row, tr(game->title), tr(mode->title));
        });
  }

  void draw_offer(Rect area) {
    if (ui.button("Play",
                  ui.upright() ? area.cut_bottom(row_height)
                               : area.cut_right(ui.flat() ? 120 : 170, 20).inset(0, 14),
                  {Look::primary, Icon::play})) {
      v1::ClientMessage message;
      ask(message);
      message.mutable_get_daily()->set_play(true);
      session().send(message);
    }
    ui.prefer_last();
    draw_heading(canvas, area, mode_title(game(), mode().name));
    draw_note(canvas, area,
              tr("The same game for everyone, five minutes at most. Your best try counts."));
  }

  void draw_board(Rect area) {
    constexpr std::int64_t day_minutes = 24 * 60;
    const std::int64_t left =
        day_minutes - shell().platform().calendar_seconds() / 60 % day_minutes;
    canvas.text(tr("Ends in {} h {} min", left / 60, left % 60), area.at(1, 0) + Vec2{0, 14},
                {15, theme::muted, Weight::regular, Align::right});
    draw_heading(canvas, area, tr("Today's best"));
    if (!loaded(area)) {
      return;
    }
    if (board_.rows().empty()) {
      draw_empty(canvas, area, Icon::star, tr("No score yet today. Set the first."));
    }
    draw_list(ui, "scores", area, board_.rows_size(), [this](int place, Rect row) {
      const v1::Player& player = board_.rows(place).player();
      if (press_rank(ui, row, place, player, player.id() == hub.me(), "",
                     ui::grouped(board_.rows(place).score()))) {
        shell().push(profile_screen(hub, player.id()));
      }
    });
  }

  std::vector<std::pair<const Game*, const Mode*>> challenges_;
  int chosen_ = 0;
  v1::DailyBoard board_;
};

}  // namespace

ScreenPtr daily_screen(Hub& hub) {
  return std::make_unique<DailyScreen>(hub);
}

}  // namespace orbcade::client::community
