// Choosing where to play: an invite, a server visited before, or a game hosted here.
#include "client/connections/connections.hpp"
#include "client/screens/online/server_list.hpp"
#include "client/screens/screens.hpp"
#include "common/core/error.hpp"

namespace orbcade::client {
namespace {

constexpr int max_invite_characters = 400;

class ServersScreen final : public Screen {
 public:
  ServersScreen(const Online& online, Profile& profile, route::Servers route)
      : shell_(online.shell),
        navigator_(online.navigator),
        connections_(online.connections),
        list_(online.shell, profile),
        then_(std::move(route.then)),
        instead_(profile.servers.empty() ? std::move(route.instead) : std::nullopt) {}

  std::string_view name() const override { return "servers"; }
  bool poll() override { return list_.update(); }

  void frame(Shell& /*shell*/, Rect area) override {
    Rect page = shell_.header(area, tr("Play online"));
    ui::Ui& ui = shell_.ui();
    if (instead_) {
      draw_first_steps(page);
      return;
    }
    const auto ways_in = [&](Rect left) {
      draw_join(open_panel(ui, left.cut_top(std::max(270.0F, left.h * 0.54F), 20)));
      if (shell_.platform().abilities().host) {
        draw_host(open_panel(ui, left));
      }
    };
    const auto known = [this](Rect right) {
      if (const std::optional<protocol::Invite> picked = list_.draw(right)) {
        join(to_text(*picked));
      }
    };
    if (ui.compact()) {
      ui::show_panes(ui, page, pane_, {{"Join", ways_in, 470}, {"Servers", known, 470}});
    } else {
      ways_in(page.cut_left(page.w * 0.52F, 20));
      known(page);
    }
  }

 private:
  // For somebody who wants to play now, and knows no server.
  void draw_first_steps(Rect page) {
    ui::Ui& ui = shell_.ui();
    const auto here = [&](Rect area) {
      draw_bot(open_panel(ui, area.cut_top(area.h / 2 - 8, 16)));
      draw_host(open_panel(ui, area));
    };
    const auto elsewhere = [&](Rect area) {
      draw_join(open_panel(ui, area.cut_bottom(270, 16)));
      if (const std::optional<protocol::Invite> picked = list_.draw_nearby(open_panel(ui, area))) {
        join(to_text(*picked));
      }
    };
    if (ui.compact()) {
      ui::show_panes(ui, page, pane_, {{"Play", here, 400}, {"Join", elsewhere, 470}});
    } else {
      here(page.cut_left(page.w * 0.5F, 20));
      elsewhere(page);
    }
  }

  void draw_bot(Rect area) {
    ui::Ui& ui = shell_.ui();
    draw_poster(ui.canvas(), find_entry(instead_->setup.game),
                area.cut_right(area.w > 380 ? area.h : 0));
    draw_heading(ui.canvas(), area, tr("Play right now"));
    draw_note(ui.canvas(), area, tr("You have not joined a server yet. A bot is always ready."));
    if (ui.button("Play a bot", area.cut_bottom(50).cut_left(std::min(area.w, 260.0F)),
                  {Look::primary, Icon::robot})) {
      shell_.pop();
      shell_.play(*instead_);
    }
    ui.prefer_last();
  }

  // This screen makes way once the player is logged in.
  std::function<void()> arrival() const {
    return [&navigator = navigator_, then = then_] {
      if (navigator.screen_name() == "servers") {
        navigator.pop();
      }
      navigator.later(then);
    };
  }

  void join(std::string_view text) {
    try {
      const protocol::Invite invite = protocol::parse_invite(text);
      problem_.clear();
      if (!invite.room.empty()) {
        then_ = [&navigator = navigator_] { navigator.go(route::Lobby{}); };
      }
      connections_.join(invite, arrival());
    } catch (const BadInput& error) {
      problem_ = sentence(error.message());
    }
  }

  void draw_join(Rect area) {
    ui::Ui& ui = shell_.ui();
    draw_heading(shell_.canvas(), area, tr("Join a server"));
    draw_note(shell_.canvas(), area,
              tr("Paste the invite that a friend sent, or type an address."));
    const bool entered = ui.field("Invite", area.cut_top(50, 8), invite_,
                                  {"orbcade://host:7480", max_invite_characters, true});
    const Rect strip = area.cut_bottom(50, 4);
    shell_.canvas().paragraph(problem_, area, {15, theme::danger});
    if (ui.button("Join", strip.column(0, 2, 12), {Look::primary, Icon::globe}) || entered) {
      join(invite_);
    }
    if (ui.button("Paste and join", strip.column(1, 2, 12))) {
      join(ui.clipboard.read().substr(0, max_invite_characters));
    }
  }

  void draw_host(Rect area) {
    draw_heading(shell_.canvas(), area, tr("Host on your network"));
    draw_note(shell_.canvas(), area,
              tr("This computer becomes the server, for as long as the game is open."));
    if (shell_.ui().button("Host a game",
                           area.cut_bottom(50).column(0, shell_.ui().upright() ? 1 : 2, 12),
                           {.icon = Icon::people})) {
      shell_.later([&connections = connections_, then = arrival()] { connections.host(then); });
    }
  }

  Shell& shell_;
  Navigator& navigator_;
  Connections& connections_;
  ServerList list_;
  std::function<void()> then_;
  std::optional<MatchRequest> instead_;
  std::string invite_;
  std::string problem_;
  int pane_ = 0;
};

}  // namespace

ScreenPtr servers_screen(const Online& online, Profile& profile, route::Servers route) {
  return std::make_unique<ServersScreen>(online, profile, std::move(route));
}

}  // namespace orbcade::client
