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
    hub_.draw_menu(page.cut_top(row_height, 16));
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

  void draw_game(const GameEntry& entry, Rect area) {
    ui::Ui& ui = shell().ui();
    gfx::Canvas& canvas = shell().canvas();
    const Game& game = find_game(catalogue(), entry.game);
    ui.panel(area);
    area = area.inset(22, 0);
    draw_emblem(canvas, entry, area.cut_left(52, 18).centre(), 26);
    const bool wide = area.w > 560;
    Rect buttons = area.cut_right(wide ? 330 : 260, 14);
    buttons = Rect::around(buttons.centre(), {buttons.w, row_height});
    const TextStyle small{14, theme::muted};
    const std::string_view blurb = wide ? tr(game.blurb) : "";
    Rect words =
        Rect::around(area.centre(), {area.w, 32 + canvas.paragraph_height(blurb, area.w, small)});
    canvas.text(tr(game.title), words.cut_top(32).at(0, 0.5F),
                {.size = 23, .weight = Weight::heavy, .max_width = words.w});
    canvas.paragraph(blurb, words, small);

    const Colour accent = std::exchange(ui.accent, entry.mood.light);
    if (ui.button(fmt::format("Quick match##{}", game.name), buttons.column(0, 2, 10),
                  {Look::primary})) {
      navigator().go(route::Queue{std::string(game.name)});
    }
    ui.prefer_last();
    ui.accent = accent;
    if (ui.button(fmt::format("Private room##{}", game.name), buttons.column(1, 2, 10))) {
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
    const Rect strip = area.cut_right(area.w > 630 ? 330 : 260, 10);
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
};

}  // namespace

ScreenPtr lobby_screen(const Online& online, community::Hub& hub) {
  return std::make_unique<LobbyScreen>(online, hub);
}

}  // namespace orbcade::client
