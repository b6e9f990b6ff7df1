#include "client/engine/gfx/atlas.hpp"

#include <utility>

namespace orbcade::gfx {
namespace {

constexpr int first_atlas_height = 512;
// Clear texels around each entry, so that filtering never reads a neighbour.
constexpr int gutter = 1;

}  // namespace

void Atlas::clear() {
  // Untouched pages cost nothing, and growing then copies nothing.
  pixels_.reserve(static_cast<std::size_t>(width) * max_height);
  pixels_.assign(static_cast<std::size_t>(width) * first_atlas_height, 0);
  shelves_.clear();
  entries_.clear();
  changed_ = {0, first_atlas_height};
  full_ = false;
  const std::vector<std::uint32_t> block(9, 0xffffffff);
  add(0, 3, 3, block);
}

void Atlas::begin_frame() {
  // Starting again early leaves the frame that follows room for all that it needs.
  if (full_ || shelves_.back().top > max_height * 3 / 4) {
    clear();
  }
}

const Atlas::Entry* Atlas::find(std::uint64_t key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? nullptr : &found->second;
}

Atlas::Shelf* Atlas::find_room(int columns, int rows) {
  for (Shelf& shelf : shelves_) {
    if (rows <= shelf.height && shelf.height <= rows + rows / 3 + 8 &&
        shelf.used + columns <= width) {
      return &shelf;
    }
  }
  const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
  const int tall = (rows + 7) / 8 * 8;
  if (top + tall > max_height || columns > width) {
    return nullptr;
  }
  if (top + tall > height()) {
    pixels_.resize(static_cast<std::size_t>(top + tall) * width);
  }
  return &shelves_.emplace_back(Shelf{top, tall, 0});
}

Atlas::Entry Atlas::add(std::uint64_t key, int columns, int rows,
                        std::span<const std::uint32_t> pixels, Vec2 bearing) {
  Shelf* shelf = find_room(columns + 2 * gutter, rows + 2 * gutter);
  if (shelf == nullptr) {
    full_ = true;
    return {};
  }
  const int left = shelf->used + gutter;
  const int top = shelf->top + gutter;
  shelf->used += columns + 2 * gutter;
  for (int y = 0; y < rows; ++y) {
    std::copy_n(pixels.begin() + y * columns, columns, pixels_.begin() + (top + y) * width + left);
  }
  const Rows written{shelf->top, shelf->top + shelf->height};
  changed_ = changed_.first == changed_.end ? written
                                            : Rows{std::min(changed_.first, written.first),
                                                   std::max(changed_.end, written.end)};
  return entries_[key] = {{left, top, columns, rows}, bearing};
}

Atlas::Rows Atlas::take_changes() {
  return std::exchange(changed_, {});
}

}  // namespace orbcade::gfx
