// What the server sends only while a screen is showing it. A screen asks in each frame.
#pragma once

#include "client/session/session.hpp"

namespace orbcade::client::community {

class Feeds {
 public:
  // As last sent; empty at first.
  const v1::Lobby& lobby();
  void want_tables() { wanted_.tables = true; }

  void hear(const v1::ServerMessage& message);
  void end_frame(session::Session& session);

 private:
  struct Wishes {
    bool lobby = false;
    bool tables = false;
  };

  Wishes wanted_;
  Wishes told_;
  // The server may have forgotten them.
  bool must_repeat_ = false;
  std::string room_;
  v1::Lobby lobby_;
};

}  // namespace orbcade::client::community
