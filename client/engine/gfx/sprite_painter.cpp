#include "client/engine/gfx/sprite_painter.hpp"

#include "client/engine/gfx/paint.hpp"

namespace orbcade::gfx {

void SpritePainter::start(std::vector<Order> orders, int columns, int rows,
                          Colour (*painter)(int, Vec2)) {
  columns_ = columns;
  rows_ = rows;
  painting_ = std::async(std::launch::async, [orders = std::move(orders), columns, rows, painter] {
    std::vector<Painted> painted;
    painted.reserve(orders.size());
    for (const Order order : orders) {
      const auto one = [order, painter](Vec2 at) { return painter(order.variant, at); };
      painted.push_back({order.key, paint(one, columns, rows, standard_samples)});
    }
    return painted;
  });
}

void SpritePainter::deliver(Atlas& atlas) {
  constexpr int deliveries = 4;
  if (painting_.valid() &&
      painting_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    dry_ = painting_.get();
  }
  for (int count = 0; count < deliveries && !dry_.empty(); ++count) {
    if (atlas.find(dry_.back().key) == nullptr) {
      atlas.add(dry_.back().key, columns_, rows_, dry_.back().pixels);
    }
    dry_.pop_back();
  }
}

}  // namespace orbcade::gfx
