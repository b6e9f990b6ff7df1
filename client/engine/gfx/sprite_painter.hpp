// Paints sprites on a thread of its own, one batch at a time, and hands them to the atlas.
#pragma once

#include <future>

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/canvas.hpp"

namespace orbcade::gfx {

class SpritePainter {
 public:
  struct Order {
    std::uint64_t key = 0;
    int variant = 0;
  };

  bool busy() const { return painting_.valid() || !dry_.empty(); }
  void start(std::vector<Order> orders, int columns, int rows, Colour (*painter)(int, Vec2));
  // A few in each frame, since copying them takes time too.
  void deliver(Atlas& atlas);

 private:
  struct Painted {
    std::uint64_t key = 0;
    std::vector<std::uint32_t> pixels;
  };

  std::future<std::vector<Painted>> painting_;
  std::vector<Painted> dry_;
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace orbcade::gfx
