// Equal cells in rows, and the picture cards that menus fill them with.
#pragma once

#include "client/screens/parts.hpp"

namespace orbcade::client {

struct Grid {
  // As many across as fit at `least_width` each.
  Grid(float width, float least_width, float cell_height, float spacing = 8)
      : across(std::max(1, static_cast<int>((width + spacing) / (least_width + spacing)))),
        height(cell_height),
        gap(spacing) {}

  float height_of(std::size_t cells) const;
  Rect cell(const Rect& area, std::size_t position) const;

  int across;
  float height;
  float gap;
};

struct PictureCard {
  std::string_view label;  // as a button's
  // Draws in `tip_picture_size`, centred on the origin.
  std::function<void(gfx::Canvas&)> draw;
  bool selected = false;
  Icon badge = Icon::none;
  // Translated. It tells what would unlock the card, which is then no button.
  std::string lock;
  std::optional<Colour> tint;
};

// True when it is pressed.
bool press_card(ui::Ui& ui, Rect area, const PictureCard& card);

}  // namespace orbcade::client
