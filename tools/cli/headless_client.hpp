// A client with no window, for `bot` and `watch`. What goes wrong with its server is thrown.
#pragma once

#include <functional>
#include <future>

#include "client/network/network.hpp"
#include "client/session/bot_player.hpp"
#include "tools/cli/commands.hpp"

namespace orbcade::cli {

class HeadlessClient {
 public:
  // Returns once it is logged in. `role` begins its name, if it is given none.
  HeadlessClient(const ServerChoice& server, std::string_view role, session::BotHabits habits);

  session::Session& session() { return session_; }
  // From --room or the invite; may be empty.
  const std::string& room() const { return invite_.room; }

  // `refused` hears of each request that the server refuses, and may throw. `idle` is called
  // whenever the client is online and not in a match.
  session::PlayedMatch finish_match(const std::function<void(const v1::Error&)>& refused,
                                    const std::function<void()>& idle);

 private:
  session::BotHabits with_thinking_thread(session::BotHabits habits);
  void check_connection();

  protocol::Invite invite_;
  session::Network network_;
  session::Session session_;
  std::future<void> thinking_;
  session::BotPlayer player_;
  // Outside a match a session gives up after a minute; a bot can as well try for five.
  int retries_left_ = 4;
};

}  // namespace orbcade::cli
