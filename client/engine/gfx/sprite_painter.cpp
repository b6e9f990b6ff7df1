#include "client/engine/gfx/sprite_painter.hpp"

#include "client/engine/gfx/paint.hpp"

namespace orbcade::gfx {
namespace {

struct Painting {
  Colour (*painter)(int, Vec2);
  int variant;
  int columns;
  int rows;
};

std::string paint_sprite(std::string_view input) {
  const auto order = unpack<Painting>(input);
  const auto one = [order](Vec2 at) { return order.painter(order.variant, at); };
  return packed(paint(one, order.columns, order.rows, standard_samples));
}

}  // namespace

void SpritePainter::start(std::span<const Order> orders, int columns, int rows,
                          Colour (*painter)(int, Vec2)) {
  columns_ = columns;
  rows_ = rows;
  for (const Order order : orders) {
    painting_.emplace_back(
        order.key,
        start_job(jobs_, paint_sprite, packed(Painting{painter, order.variant, columns, rows})));
  }
}

void SpritePainter::deliver(Atlas& atlas) {
  constexpr int deliveries = 4;
  for (int count = 0; count < deliveries && busy() && painting_.front().second->is_done();
       ++count) {
    const auto& [key, job] = painting_.front();
    if (std::string_view pixels = job->output(); atlas.find(key) == nullptr) {
      atlas.add(key, columns_, rows_, unpack_list<std::uint32_t>(pixels));
    }
    painting_.pop_front();
  }
}

}  // namespace orbcade::gfx
