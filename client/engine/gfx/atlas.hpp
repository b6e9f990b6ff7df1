// The one texture, which holds every glyph and sprite in use. It is a cache: when it fills, it
// starts again with the next frame.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "client/engine/gfx/geometry.hpp"

namespace orbcade::gfx {

class Atlas {
 public:
  static constexpr int width = 2048;
  static constexpr int max_height = 8192;
  // Plain shapes sample this texel.
  static constexpr Vec2 white_texel{2, 2};

  struct Entry {
    Rect texels;
    Vec2 bearing;  // for a glyph, from the pen to its top left corner
  };

  struct Rows {
    int first = 0;
    int end = 0;
  };

  Atlas() { clear(); }

  void begin_frame();
  const Entry* find(std::uint64_t key) const;
  // `pixels` are premultiplied RGBA. The entry is empty if there is no room in this frame.
  Entry add(std::uint64_t key, int columns, int rows, std::span<const std::uint32_t> pixels,
            Vec2 bearing = {});

  int height() const { return static_cast<int>(pixels_.size()) / width; }
  const std::uint32_t* row(int y) const { return &pixels_[static_cast<std::size_t>(y) * width]; }
  // The rows written since the last call.
  Rows take_changes();

 private:
  struct Shelf {
    int top = 0;
    int height = 0;
    int used = 0;
  };

  void clear();
  Shelf* find_room(int columns, int rows);

  std::vector<std::uint32_t> pixels_;
  std::vector<Shelf> shelves_;
  std::unordered_map<std::uint64_t, Entry> entries_;
  Rows changed_;
  bool full_ = false;
};

}  // namespace orbcade::gfx
