// The community's screens, each in a file of its name, and their base: a screen that asks the
// server for what it shows.
#pragma once

#include "client/screens/community/hub.hpp"
#include "client/screens/community/pieces.hpp"

namespace orbcade::client::community {

ScreenPtr rooms_screen(Hub& hub);
ScreenPtr tournaments_screen(Hub& hub);
ScreenPtr bracket_screen(Hub& hub, const std::string& tournament);
ScreenPtr tie_screen(Hub& hub);
ScreenPtr daily_screen(Hub& hub);
ScreenPtr leaderboard_screen(Hub& hub);
ScreenPtr devices_screen(Hub& hub);
ScreenPtr account_screen(Hub& hub);
ScreenPtr desk_screen(Hub& hub);
ScreenPtr case_screen(Hub& hub, const std::string& player);
ScreenPtr friends_screen(Hub& hub);
ScreenPtr profile_screen(Hub& hub, const std::string& player);

class Page : public OnlineScreen {
 public:
  // It asks when it shows or shows again, after a reconnection, and every `refresh` if that is set.
  Page(Hub& owner, std::string_view name, std::chrono::seconds refresh = {});
  ~Page() override;

  std::string_view name() const final { return name_; }
  virtual void hear(const v1::ServerMessage& /*message*/) {}

 protected:
  virtual void ask(v1::ClientMessage& /*request*/) {}
  virtual void show(Rect window) = 0;

  // Asks now, and shows the wait until answered() is called.
  void reload();
  void answered(int rows);
  // True once answered; until then it fills `area` with the wait, or with the failure.
  bool loaded(const Rect& area);

  void show_panes(const Rect& page, std::initializer_list<ui::Pane> panes) {
    ui::show_panes(ui, page, pane, panes);
  }

  int pane = 0;  // on a compact screen
  Hub& hub;
  ui::Ui& ui;
  gfx::Canvas& canvas;

 private:
  void draw(Rect area) final;
  void send_request();

  std::string_view name_;
  Duration refresh_;
  Instant asked_;
  int last_frame_ = -2;
  int reconnects_ = 0;
  int refusals_ = 0;
  bool answered_ = false;
};

}  // namespace orbcade::client::community
