// Choosing where to play: an invite, a server visited before, or a game hosted here.
#include "client/screens/screens.hpp"
#include "client/screens/shell/connections.hpp"
#include "common/core/error.hpp"

namespace orbcade::client {
namespace {

constexpr int max_invite_characters = 400;

class ServersScreen final : public Screen {
 public:
  ServersScreen(App& app, std::function<void()> then) : app_(app), then_(std::move(then)) {}

  std::string_view name() const override { return "servers"; }

  void frame(Shell& /*shell*/, Rect area) override {
    Rect page = app_.header(area, tr("Play online"));
    Rect left = page.cut_left(page.w * 0.52F, 20);
    draw_join(open_panel(app_.ui(), left.cut_top(std::max(270.0F, left.h * 0.54F), 20)));
    draw_host(open_panel(app_.ui(), left));
    if (const std::optional<protocol::Invite> picked = app_.community().draw_servers(page)) {
      join(to_text(*picked));
    }
  }

 private:
  // This screen makes way once the player is logged in.
  std::function<void()> arrival() const {
    return [&app = app_, then = then_] {
      if (app.screen_name() == "servers") {
        app.pop();
      }
      app.later(then);
    };
  }

  void join(std::string_view text) {
    try {
      const protocol::Invite invite = protocol::parse_invite(text);
      problem_.clear();
      if (!invite.room.empty()) {
        then_ = [&app = app_] { app.push(lobby_screen(app)); };
      }
      app_.connections().join(invite, arrival());
    } catch (const BadInput& error) {
      problem_ = sentence(error.what());
    }
  }

  void draw_join(Rect area) {
    ui::Ui& ui = app_.ui();
    draw_heading(app_.canvas(), area, tr("Join a server"));
    draw_note(app_.canvas(), area, tr("Paste the invite that a friend sent, or type an address."));
    const bool entered = ui.field("Invite", area.cut_top(50, 8), invite_,
                                  {"orbcade://host:7480", max_invite_characters, true});
    const Rect strip = area.cut_bottom(50, 4);
    app_.canvas().paragraph(problem_, area, {15, theme::danger});
    if (ui.button("Join", strip.column(0, 2, 12), {Look::primary, Icon::globe}) || entered) {
      join(invite_);
    }
    if (ui.button("Paste and join", strip.column(1, 2, 12))) {
      join(ui.clipboard.read().substr(0, max_invite_characters));
    }
  }

  void draw_host(Rect area) {
    draw_heading(app_.canvas(), area, tr("Host on your network"));
    draw_note(app_.canvas(), area,
              tr("This computer becomes the server, for as long as the game is open."));
    if (app_.ui().button("Host a game", area.cut_bottom(50).column(0, 2, 12),
                         {.icon = Icon::people})) {
      app_.later([&app = app_, then = arrival()] { app.connections().host(then); });
    }
  }

  App& app_;
  std::function<void()> then_;
  std::string invite_;
  std::string problem_;
};

}  // namespace

ScreenPtr servers_screen(App& app, std::function<void()> then) {
  return std::make_unique<ServersScreen>(app, std::move(then));
}

}  // namespace orbcade::client
