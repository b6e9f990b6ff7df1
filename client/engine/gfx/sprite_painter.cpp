#include "client/engine/gfx/sprite_painter.hpp"

#include "client/engine/gfx/paint.hpp"

namespace orbcade::gfx {

void SpritePainter::start(std::vector<Order> orders, int columns, int rows,
                          Colour (*painter)(int, Vec2)) {
  columns_ = columns;
  rows_ = rows;
  painting_ = Job<std::vector<Painted>>(
      jobs_, [orders = std::move(orders), columns, rows, painter](const std::stop_token&) {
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
  if (painting_.is_ready()) {
    finished_ = painting_.take();
  }
  for (int count = 0; count < deliveries && !finished_.empty(); ++count) {
    if (atlas.find(finished_.back().key) == nullptr) {
      atlas.add(finished_.back().key, columns_, rows_, finished_.back().pixels);
    }
    finished_.pop_back();
  }
}

}  // namespace orbcade::gfx
