// The best hundred ratings in each game.
#include "client/screens/community/page.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client::community {
namespace {

class LeaderboardScreen final : public Page {
 public:
  explicit LeaderboardScreen(Hub& owner) : Page(owner, "leaderboard", std::chrono::seconds(15)) {}

  std::string_view game() const override { return ladders_[chosen_].game->name; }

 private:
  void ask(v1::ClientMessage& request) override {
    request.mutable_get_leaderboard()->set_game(ladders_[chosen_].name);
  }

  void hear(const v1::ServerMessage& message) override {
    if (message.has_leaderboard() && message.leaderboard().game() == ladders_[chosen_].name) {
      board_ = message.leaderboard();
      answered(board_.rows_size());
    }
  }

  void show(Rect window) override {
    Rect page = shell().header(window, tr("Leaderboards"));
    page = Rect::around(page.centre(), {std::min(page.w, 900.0F), page.h});
    if (choose_ladder(ui, ui.compact() ? page.cut_top(ui::fingertip, 8) : page.cut_top(52, 14),
                      chosen_)) {
      reload();
    }
    Rect list = open_panel(ui, page);
    canvas.paragraph(tr("Matches between two people on the standard settings are rated."),
                     list.cut_bottom(ui.upright() ? 38 : 17, 13),
                     {14, theme::faint, Weight::regular, Align::centre});
    if (!loaded(list)) {
      return;
    }
    if (board_.rows().empty()) {
      draw_empty(canvas, list, Icon::crown,
                 tr("Nobody is rated in this game yet. Win a quick match to take first place."));
    }
    draw_list(ui, board_.game(), list, board_.rows_size(), [this](int place, Rect row) {
      const v1::Player& player = board_.rows(place).player();
      const v1::Rating& rating = board_.rows(place).rating();
      if (press_rank(
              ui, row, place, player, player.id() == hub.me(),
              tr("Won {} · Lost {} · Drawn {}", rating.wins(), rating.losses(), rating.draws()),
              std::to_string(std::lround(rating.rating())))) {
        shell().push(profile_screen(hub, player.id()));
      }
    });
  }

  std::vector<Ladder> ladders_ = ladders(catalogue());
  int chosen_ = 0;
  v1::Leaderboard board_;
};

}  // namespace

ScreenPtr leaderboard_screen(Hub& hub) {
  return std::make_unique<LeaderboardScreen>(hub);
}

}  // namespace orbcade::client::community
