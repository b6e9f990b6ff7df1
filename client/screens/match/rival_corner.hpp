// The rival's face beside a match. It reacts to good moves on either side, and now and then speaks.
#pragma once

#include "client/screens/career/speech.hpp"

namespace orbcade::client {

class RivalCorner {
 public:
  RivalCorner(const Journey& journey, const Rival& rival) : journey_(journey), rival_(rival) {}

  // `strip` is the scene's place for chat, in pixels.
  void draw(Shell& shell, const Rect& window, const session::LiveMatch& match,
            const std::optional<Rect>& strip);

 private:
  struct Watched {
    std::optional<std::int64_t> figure;
    std::int64_t gain = 0;
    float since_gain = 0;
  };

  void follow(const session::LiveMatch& match, float seconds);
  bool has_moved_well(const World& world, Seat seat, float seconds);
  void react(Expression expression, std::string_view line);

  const Journey& journey_;
  const Rival& rival_;
  std::array<Watched, 2> seats_;
  Speech speech_;
  Expression expression_ = Expression::calm;
  float since_reaction_ = 0;
  std::string_view last_line_;
  bool is_over_ = false;
};

}  // namespace orbcade::client
