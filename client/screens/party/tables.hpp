// Every table of a party's round, side by side.
#pragma once

#include <deque>

#include "client/screens/community/hub.hpp"
#include "client/screens/match/table_view.hpp"

namespace orbcade::client::party {

class Tables {
 public:
  explicit Tables(community::Hub& hub) : hub_(hub) {}

  // As large as they all fit. If that is under `least_width`, they scroll.
  void draw(const Rect& area, float least_width);

 private:
  void draw_table(int position, Rect cell);

  community::Hub& hub_;
  std::deque<TableView> views_;
};

}  // namespace orbcade::client::party
