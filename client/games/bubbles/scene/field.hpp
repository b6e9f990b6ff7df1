// One seat's field on screen. It watches the state for events, and animates and sounds them.
#pragma once

#include "client/games/bubbles/scene/debris.hpp"
#include "client/games/bubbles/scene/moment.hpp"

namespace orbcade::client::bubbles {

class Field {
 public:
  // `angle` is where the seat aims, if that is known.
  void follow(const Stage& stage, const Moment& moment, const Voice& voice,
              std::optional<int> angle);
  // In the field's own units; see art.hpp.
  void draw(const Stage& stage, const Moment& moment) const;
  bool busy() const { return debris_.busy(); }
  float jolt() const { return debris_.shake.strength(); }

 private:
  // What has been noticed already.
  struct Seen {
    int round = 0;
    int shots = 0;
    int bounces = 0;
    int pending = 0;
    int seconds_left = 0;
    Tick impact = never;
    Tick descent = never;
    std::uint32_t loaded_draw = 0;
    bool won = false;
    bool lost = false;
  };

  void notice_shot(const Moment& moment, const Voice& voice);
  void notice_impact(const Stage& stage, const Moment& moment, const Voice& voice);
  void notice_status(const Stage& stage, const Moment& moment, const Voice& voice);

  Debris debris_;
  Seen seen_;
  bool local_ = false;
  float angle_ = 0;
  float swapped_ = 1;
};

}  // namespace orbcade::client::bubbles
