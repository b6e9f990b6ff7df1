// Acts on the servers' news: it opens the screens that a login, a room or a match calls for, tells
// the player of refusals, and keeps their replays.
#pragma once

#include <set>

#include "client/reports/bug_report.hpp"
#include "client/screens/community/hub.hpp"

namespace orbcade::client {

class ServerFollower {
 public:
  ServerFollower(const Online& online, Profile& profile, community::Hub& hub)
      : shell_(online.shell),
        navigator_(online.navigator),
        connections_(online.connections),
        profile_(profile),
        hub_(hub) {}

  // True if there was news.
  bool follow();
  // For bug reports from online matches, whose replays the server has only once they have ended.
  void await_report_replays() { awaited_ = replays_awaited(shell_.folder()); }
  // While reconnecting, says so and counts down.
  void draw_banner(Rect area) const;

 private:
  Connection& online() const { return *connections_.online(); }
  void handle(const news::NewServer& news);
  void handle(const news::Dialled& news);
  void handle(const news::StatusChanged& news);
  void handle(const news::LoggedIn& news) { navigator_.later(news.then); }
  void handle(const news::Heard& news);
  void handle(const news::Refused& news);
  void handle(const news::FetchedReplay& fetched);
  void follow_room();
  void follow_watchers();
  void fetch_own_replay();
  void ask_after_awaited();

  Shell& shell_;
  Navigator& navigator_;
  Connections& connections_;
  Profile& profile_;
  community::Hub& hub_;
  std::string room_;
  std::string match_;
  std::string fetched_;
  std::set<std::string> watchers_;
  std::set<std::string> awaited_;
  Instant next_asking_;
};

}  // namespace orbcade::client
