#include "client/games/blobs/art/blob_sets.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr std::string_view set_key = "blobs.set";

// In the order of BlobSet.
constexpr std::array set_prizes{Prize{"Jelly"}, Prize{"Candy", {}, 1},
                                Prize{"Kittens", "blobs.chain_5"}, Prize{"Gems", {}, 3},
                                Prize{"Neon", {}, 5}};

void show_set(gfx::Canvas& canvas, int set) {
  const auto view = canvas.transformed({1.2F, {}});
  const auto show = [&](float column, float row, rules::Cell cell, int joins) {
    draw_cell(canvas, Vec2{column, row} * cell_size,
              {.cell = cell, .joins = joins, .set = static_cast<BlobSet>(set)});
  };
  show(-1, -0.5F, rules::Cell::yellow, 0);
  show(-1, 0.5F, rules::Cell::red, join::right);
  show(0, 0.5F, rules::Cell::red, join::left);
  show(1, -0.5F, rules::Cell::green, join::below);
  show(1, 0.5F, rules::Cell::green, join::above);
}

}  // namespace

BlobSet blob_set_of(const Progress& progress) {
  return static_cast<BlobSet>(chosen_prize(progress, set_key, set_prizes.size()));
}

Wardrobe blob_sets() {
  return {std::string(set_key), "Blob set", {set_prizes.begin(), set_prizes.end()}, show_set};
}

}  // namespace orbcade::client::blobs
