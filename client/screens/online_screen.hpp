// The base of screens that need a server. Each closes itself once its connection has gone.
#pragma once

#include "client/connections/connections.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {

class OnlineScreen : public Screen {
 public:
  explicit OnlineScreen(const Online& online)
      : online_(online), connection_(online.connections.online()) {}

  void frame(Shell& /*shell*/, Rect area) final {
    if (connection_ && connections().online() == connection_) {
      draw(area);
    } else {
      shell().pop();
    }
  }

 protected:
  virtual void draw(Rect area) = 0;

  Shell& shell() const { return online_.shell; }
  Navigator& navigator() const { return online_.navigator; }
  Connections& connections() const { return online_.connections; }
  Connection& connection() const { return *connection_; }
  session::Session& session() const { return *connection_->session; }

  // Puts an invite on the clipboard; with a room's code, it leads straight into that room.
  void copy_invite(const std::string& room = {}) const {
    copy_invite(connection_->invite_to(room));
  }
  void copy_invite(const protocol::Invite& invite) const {
    const std::string link = connection_->link_to(invite, shell().platform());
    shell().ui().clipboard.write(link);
    shell().log(fmt::format("invite {}", link));
    shell().toast(std::string(tr("The invite is on the clipboard. Send it to a friend.")));
  }

 private:
  Online online_;
  std::shared_ptr<Connection> connection_;
};

}  // namespace orbcade::client
