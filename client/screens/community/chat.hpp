// Chat: the panel of the lobby and of a room, and the emotes of a match.
#pragma once

#include <deque>
#include <optional>

#include "client/engine/gfx/geometry.hpp"
#include "common/core/clock.hpp"
#include "orbcade/v1/community.pb.h"

namespace orbcade::v1 {
class ServerMessage;
}

namespace orbcade::client {
enum class ChatChannel : bool { lobby, room };
}

namespace orbcade::client::community {

class Hub;

class Chat {
 public:
  explicit Chat(Hub& hub) : hub_(hub) {}

  void clear();
  void hear(const v1::ServerMessage& message);
  void draw_panel(gfx::Rect area, ChatChannel channel);
  // Given a `strip`, in pixels, the newest line shows there alone.
  void draw_over_match(gfx::Rect window, const std::optional<gfx::Rect>& strip);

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

  Log& log_of(ChatChannel channel) { return channel == ChatChannel::room ? room_ : lobby_; }
  void say(ChatChannel channel, const std::string& text, v1::Chat::Emote emote);
  void draw_log(gfx::Rect area, Log& log);
  void draw_tray(gfx::Rect& column);

  Hub& hub_;
  Log lobby_;
  Log room_;
  std::string room_code_;
  // A line that the server has yet to take: if it is refused, it becomes the draft again.
  std::string unconfirmed_;
  ChatChannel unconfirmed_channel_ = ChatChannel::lobby;
  bool tray_open_ = false;
  int lines_dragged_ = 0;
};

}  // namespace orbcade::client::community
