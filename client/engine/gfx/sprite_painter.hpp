// Paints sprites in the background, one batch at a time, and hands them to the atlas.
#pragma once

#include <deque>

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/canvas.hpp"
#include "common/core/jobs.hpp"

namespace orbcade::gfx {

class SpritePainter {
 public:
  struct Order {
    std::uint64_t key = 0;
    int variant = 0;
  };

  explicit SpritePainter(Jobs jobs) : jobs_(std::move(jobs)) {}

  bool busy() const { return !painting_.empty(); }
  void start(std::span<const Order> orders, int columns, int rows, Colour (*painter)(int, Vec2));
  // A few in each frame, since copying them takes time too.
  void deliver(Atlas& atlas);

 private:
  Jobs jobs_;
  // With each one's key in the atlas.
  std::deque<std::pair<std::uint64_t, std::shared_ptr<Job>>> painting_;
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace orbcade::gfx
