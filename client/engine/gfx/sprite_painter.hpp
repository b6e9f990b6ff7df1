// Paints sprites in the background, one batch at a time, and hands them to the atlas.
#pragma once

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/canvas.hpp"
#include "common/os/jobs.hpp"

namespace orbcade::gfx {

class SpritePainter {
 public:
  struct Order {
    std::uint64_t key = 0;
    int variant = 0;
  };

  explicit SpritePainter(Jobs jobs) : jobs_(std::move(jobs)) {}

  bool busy() const { return painting_.is_pending() || !finished_.empty(); }
  void start(std::vector<Order> orders, int columns, int rows, Colour (*painter)(int, Vec2));
  // A few in each frame, since copying them takes time too.
  void deliver(Atlas& atlas);

 private:
  struct Painted {
    std::uint64_t key = 0;
    std::vector<std::uint32_t> pixels;
  };

  Jobs jobs_;
  Job<std::vector<Painted>> painting_;
  std::vector<Painted> finished_;
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace orbcade::gfx
