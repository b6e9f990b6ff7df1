// The base of screens that need a server. Each closes itself once its connection has gone.
#pragma once

#include "client/screens/screens.hpp"
#include "client/screens/shell/connections.hpp"

namespace orbcade::client {

class OnlineScreen : public Screen {
 public:
  explicit OnlineScreen(App& app) : app_(app), connection_(app.connections().online()) {}

  void frame(Shell& /*shell*/, Rect area) final {
    if (connection_ && app_.connections().online() == connection_) {
      draw(area);
    } else {
      app_.pop();
    }
  }

 protected:
  virtual void draw(Rect area) = 0;

  App& app() const { return app_; }
  Connection& connection() const { return *connection_; }
  session::Session& session() const { return *connection_->session; }

  // Puts an invite on the clipboard; with a room's code, it leads straight into that room.
  void copy_invite(const std::string& room = {}) const {
    protocol::Invite invite = connection_->invite;
    invite.room = room;
    app_.ui().clipboard.write(to_text(invite));
    app_.log(fmt::format("invite {}", to_text(invite)));
    app_.toast(std::string(tr("The invite is on the clipboard. Send it to a friend.")));
  }

 private:
  App& app_;
  std::shared_ptr<Connection> connection_;
};

}  // namespace orbcade::client
