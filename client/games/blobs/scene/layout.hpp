// Where the boards stand on the screen.
#pragma once

#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

struct Place {
  Seat seat{};
  gfx::Transform transform;  // from the board to the page
  bool side_on_left = false;
  bool small = false;  // a rival's, with no room for its coming pairs
};

struct Layout {
  gfx::Transform view;  // from the page to pixels
  // The seats of this computer come first.
  std::vector<Place> places;
  // On a compact screen: the room for words, and for a drill's buttons.
  Rect words;
  Rect buttons;
};

Layout lay_out(const Stage& stage);

}  // namespace orbcade::client::blobs
