// Steering a pair by finger, from anywhere on the screen: slide sideways to move it, tap to turn
// it, pull down to drop it faster, and flick down to drop it all the way.
#pragma once

#include "client/games/blobs/scene/actions.hpp"
#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

class Gestures {
 public:
  // Adds to `controls` the keys that the fingers stand for. It takes those that come down in
  // `zone`, which is in pixels.
  void read(const Stage& stage, Seat seat, const Rect& zone, Controls& controls);

 private:
  struct Finger {
    int number = 0;
    Vec2 anchor;  // where it last did something
    float seconds = 0;
    bool strayed = false;
    bool dropped = false;
  };

  void slide(Vec2 to, Seat seat, Controls& controls);

  std::optional<Finger> finger_;
  bool wants_drop_ = false;
  bool dropping_ = false;
  int pieces_ = 0;
};

}  // namespace orbcade::client::blobs
