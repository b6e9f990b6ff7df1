// The player's own screen: their avatar, records, achievements and what they have unlocked.
#include "client/connections/connections.hpp"
#include "client/games/catalogue/entries.hpp"
#include "client/games/portrait.hpp"
#include "client/screens/career/pages.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {
namespace {

class PlayerScreen final : public Screen {
 public:
  PlayerScreen(const Online& online, Profile& profile)
      : shell_(online.shell),
        connections_(online.connections),
        profile_(profile),
        avatar_before_(profile.settings.avatar) {}

  std::string_view name() const override { return "player"; }

  bool back(Shell& /*shell*/) override {
    // A server hears of an avatar at the login.
    const std::shared_ptr<Connection>& online = connections_.online();
    if (profile_.settings.avatar != avatar_before_ && online &&
        online->session->room() == nullptr) {
      connections_.redial();
    }
    return true;
  }

  void frame(Shell& /*shell*/, Rect area) override {
    constexpr std::array<std::string_view, 4> titles{"Avatar", "Records", "Medals", "Collection"};
    ui::Ui& ui = shell_.ui();
    Rect page = shell_.header(area, profile_.player_name());
    draw_summary(open_panel(ui, ui.upright() ? page.cut_top(96, 8)
                                             : page.cut_left(ui.flat()       ? 160
                                                             : page.w > 1000 ? 290
                                                                             : 220,
                                                             ui.flat() ? 8 : 20)));
    ui.tabs(page.cut_top(ui.compact() ? ui::fingertip : 50, 8), tab_, titles);
    ui.panel(page);
    page = page.inset(ui.compact() ? 8 : 18, 6);
    if (tab_ == 0) {
      edit_avatar(shell_, page, profile_);
    } else {
      constexpr std::array pages{show_records, show_achievements, show_collection};
      pages.at(tab_ - 1)(shell_, page);
    }
  }

 private:
  struct Count {
    std::size_t reached = 0;
    std::size_t all = 0;
  };

  void draw_summary(Rect area) {
    ui::Ui& ui = shell_.ui();
    Count rivals;
    Count achievements;
    for (const GameEntry* entry : game_entries()) {
      const Career& career = entry->career;
      rivals.all += career.journey.rivals.size();
      rivals.reached += std::min<std::size_t>(rivals_beaten(shell_.progress(), entry->game),
                                              career.journey.rivals.size());
      achievements.all += career.achievements.size();
      achievements.reached += std::ranges::count_if(
          career.achievements,
          [this](const Achievement& one) { return has_achieved(shell_.progress(), one.id); });
    }
    const float row = ui.upright() ? 36 : 56;
    const Rect portrait =
        ui.upright() ? area.cut_left(area.h, 16) : area.cut_top(area.h - 2 * row - 10, 10);
    const float radius = std::min(portrait.w, portrait.h) * 0.46F;
    if (!ui.upright()) {
      gfx::draw_sunburst(ui.canvas(), portrait.centre(), radius * 1.35F, 0.1F,
                         colour_of(profile_.player()).faded(0.5F));
    }
    draw_avatar(ui.canvas(), portrait.centre(), radius * (ui.upright() ? 1 : 0.85F),
                profile_.player());
    draw_count(area.cut_top(row), tr("Rivals beaten"), rivals);
    draw_count(area.cut_top(row), tr("Medals"), achievements);
  }

  void draw_count(Rect row, std::string_view title, Count count) {
    gfx::Canvas& canvas = shell_.canvas();
    const float size = shell_.ui().compact() ? 13 : 16;
    Rect words = row.cut_top(size + 8);
    words.cut_right(canvas.text(fmt::format("{}/{}", count.reached, count.all), words.at(1, 0.5F),
                                {size, theme::gold, Weight::bold, Align::right}),
                    4);
    canvas.text(title, words.at(0, 0.5F), {.size = size, .max_width = words.w});
    shell_.ui().progress(
        row.cut_top(8),
        static_cast<float>(count.reached) / static_cast<float>(std::max<std::size_t>(1, count.all)),
        theme::gold);
  }

  Shell& shell_;
  Connections& connections_;
  Profile& profile_;
  int avatar_before_;
  int tab_ = 0;
};

}  // namespace

ScreenPtr player_screen(const Online& online, Profile& profile) {
  return std::make_unique<PlayerScreen>(online, profile);
}

}  // namespace orbcade::client
