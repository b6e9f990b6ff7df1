// A server's front page: quick match or a new room for each game, and joining a room by its code.
#include "client/screens/community/hub.hpp"
#include "common/core/error.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

class LobbyScreen final : public OnlineScreen {
 public:
  LobbyScreen(const Online& online, community::Hub& hub) : OnlineScreen(online), hub_(hub) {}

  std::string_view name() const override { return "lobby"; }

 private:
  void draw(Rect area) override {
    Rect page = shell().header(area, tr("Play online"));
    if (shell().ui().compact()) {
      ui::show_panes(
          shell().ui(), page, pane_,
          {{"Play", [this](Rect pane) { draw_compact_games(pane); }, 290},
           {"Community", [this](Rect pane) { draw_community(pane); }},
           {"Chat", [this](Rect pane) { hub_.chat().draw_panel(pane, ChatChannel::lobby); }}});
      return;
    }
    hub_.draw_menu(page.cut_top(row_height, 16), 6);
    Rect side = page.cut_right(std::min(400.0F, page.w * 0.38F), 20);
    const Rect code = page.cut_bottom(78, 12);
    const auto entries = game_entries();
    const float height = (page.h + 12) / static_cast<float>(entries.size()) - 12;
    for (const GameEntry* entry : entries) {
      draw_game(*entry, page.cut_top(height, 12));
    }
    draw_code(open_panel(shell().ui(), code).inset(-2, -8));
    draw_server(open_panel(shell().ui(), side.cut_top(160, 12)).inset(-2, -6));
    hub_.chat().draw_panel(side, ChatChannel::lobby);
  }

  void draw_compact_games(Rect area) {
    const auto count = static_cast<float>(game_entries().size());
    const float height = std::min(104.0F, (area.h - ui::fingertip) / count - 6);
    for (const GameEntry* entry : game_entries()) {
      draw_game(*entry, area.cut_top(height, 6));
    }
    draw_code(area.cut_top(ui::fingertip));
  }

  void draw_community(Rect area) {
    ui::Ui& ui = shell().ui();
    hub_.draw_menu(area.cut_top(ui.upright() ? 200 : 120, 12), ui.upright() ? 2 : 3);
    draw_server(open_panel(ui, area.cut_top(144)));
  }

  void draw_game(const GameEntry& entry, Rect area) {
    ui::Ui& ui = shell().ui();
    gfx::Canvas& canvas = shell().canvas();
    const Game& game = find_game(catalogue(), entry.game);
    ui.panel(area);
    area = area.inset(ui.compact() ? 10 : 22, 0);
    const Rect badge = ui.compact() ? area.cut_left(38, 8) : area.cut_left(52, 18);
    draw_emblem(canvas, entry, badge.centre(), badge.w / 2);
    const bool wide = area.w > 560;
    const bool narrow = area.w < 400;
    // Upright, the buttons go below the title if they can.
    const bool stacked = narrow && area.h > 90;
    Rect buttons = stacked ? area.cut_bottom(row_height + 12, -4)
                           : area.cut_right(wide     ? 330
                                            : narrow ? 170
                                                     : 260,
                                            narrow ? 6 : 14);
    buttons = Rect::around(buttons.centre(), {buttons.w, row_height});
    const Rect private_room = narrow ? buttons.cut_right(row_height, 6) : buttons.column(1, 2, 10);
    const TextStyle small{14, theme::muted};
    const std::string_view blurb = wide && !ui.compact() ? tr(game.blurb) : "";
    Rect words =
        Rect::around(area.centre(), {area.w, 32 + canvas.paragraph_height(blurb, area.w, small)});
    canvas.text(tr(game.title), words.cut_top(32).at(0, 0.5F),
                {.size = 23, .weight = Weight::heavy, .max_width = words.w});
    canvas.paragraph(blurb, words, small);

    const Colour accent = std::exchange(ui.accent, entry.mood.light);
    if (ui.button(fmt::format("Quick match##{}", game.name),
                  narrow ? buttons : buttons.column(0, 2, 10), {Look::primary})) {
      navigator().go(route::Queue{std::string(game.name)});
    }
    ui.prefer_last();
    ui.accent = accent;
    if (ui.button(fmt::format("Private room##{}", game.name), private_room,
                  {.icon = narrow ? Icon::lock : Icon::none})) {
      v1::ClientMessage message;
      message.mutable_create_room()->mutable_setup()->set_game(std::string(game.name));
      session().send(message);
    }
  }

  void draw_server(Rect area) {
    ui::Ui& ui = shell().ui();
    gfx::Canvas& canvas = shell().canvas();
    const v1::Welcome& welcome = session().welcome();
    const bool hosting = connection().hosting != nullptr;
    draw_heading(canvas, area, hosting ? tr("You are hosting") : welcome.server_name());
    const Rect strip = area.cut_bottom(row_height, 10);
    canvas.text(
        fmt::format("{} · {} · {} ms", welcome.you().name(), to_text(connection().invite.address),
                    to_milliseconds(session().round_trip())),
        area.at(0, 0.3F), {.size = 15, .colour = theme::muted, .max_width = area.w});
    if (ui.button("Copy invite", strip.column(0, 2, 10))) {
      copy_invite();
    }
    if (ui.button(hosting ? "Stop hosting" : "Disconnect", strip.column(1, 2, 10))) {
      shell().later([&connections = connections()] { connections.disconnect(); });
    }
  }

  void draw_code(Rect area) {
    ui::Ui& ui = shell().ui();
    const Rect strip = area.cut_right(area.w > 630 ? 330 : ui.upright() ? 200 : 260, 10);
    const bool entered = ui.field("Room code", area, code_, {"Room code", 24});
    const bool join = ui.button("Join", strip.column(0, 2, 10)) || entered;
    const bool watch = ui.button("Watch", strip.column(1, 2, 10), {.icon = Icon::eye});
    if (join || watch) {
      try {
        session().join_room(protocol::parse_room_code(code_), watch);
      } catch (const BadInput& error) {
        shell().toast(sentence(error.message()));
      }
    }
  }

  community::Hub& hub_;
  std::string code_;
  int pane_ = 0;
};

}  // namespace

ScreenPtr lobby_screen(const Online& online, community::Hub& hub) {
  return std::make_unique<LobbyScreen>(online, hub);
}

}  // namespace orbcade::client
