// Chat: the panel of the lobby, a room or a tournament, and the tray over a match.
#pragma once

#include <array>
#include <deque>
#include <optional>

#include "client/engine/gfx/geometry.hpp"
#include "client/session/match_source.hpp"
#include "common/core/clock.hpp"
#include "orbcade/v1/community.pb.h"

namespace orbcade::v1 {
class ServerMessage;
}

namespace orbcade::client {
enum class ChatChannel : std::uint8_t { lobby, room, tournament };
}

namespace orbcade::client::community {

class Hub;

class Chat {
 public:
  explicit Chat(Hub& hub) : hub_(hub) {}

  void clear();
  void hear(const v1::ServerMessage& message);
  // The tournament whose channel it is.
  void follow(const std::string& tournament);
  void draw_panel(gfx::Rect area, ChatChannel channel);
  // Given a `strip`, in pixels, the newest line shows there alone.
  void draw_over_match(gfx::Rect window, const session::MatchInfo& match,
                       const std::optional<gfx::Rect>& strip);

 private:
  struct Line {
    v1::Player from;  // with no id, the server itself
    std::string text;
    Instant when;
  };
  struct Log {
    std::deque<Line> lines;  // the newest first
    std::string draft;
    int scrolled = 0;  // how many of the newest lines are out of sight
  };

  Log& log_of(ChatChannel channel) { return logs_.at(static_cast<std::size_t>(channel)); }
  // Null for a channel that is not kept.
  Log* log_for(const v1::Chat& line);
  void add(Log& log, const v1::Chat& line, Instant when);
  void hear_recent(const v1::RecentChat& recent);
  void say(ChatChannel channel, const std::string& text, v1::Chat::Emote emote);
  void draw_log(gfx::Rect area, Log& log);
  void draw_tray(gfx::Rect& column, const session::MatchInfo& match);
  void draw_watchers_tray(gfx::Rect column);
  void draw_bubbles(gfx::Rect column, const std::optional<gfx::Rect>& strip);

  Hub& hub_;
  std::array<Log, 3> logs_;
  std::string tournament_;
  std::string room_code_;
  // A line that the server has yet to take: if it is refused, it becomes the draft again.
  std::string unconfirmed_;
  ChatChannel unconfirmed_channel_ = ChatChannel::lobby;
  bool tray_open_ = false;
  int lines_dragged_ = 0;
};

}  // namespace orbcade::client::community
