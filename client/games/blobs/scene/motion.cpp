#include "client/games/blobs/scene/motion.hpp"

#include "client/engine/effects/easing.hpp"

namespace orbcade::client::blobs {
namespace {

using rules::Phase;

constexpr float deepest_squash = 0.42F;
// Blobs melt together a little before they have quite stopped shaking.
constexpr float melting_share = 0.7F;

struct Fall {
  int cells = 0;
  int ticks = 0;
};

// The row that the cell now in row `y` stood in before the holes closed.
int row_before(unsigned holes, int y) {
  for (int row = 0; row <= y; ++row) {
    y += static_cast<int>(holes >> row & 1);
  }
  return y;
}

std::optional<Fall> fall_of(const rules::Board& board, int x, int y) {
  const auto freely = [](int cells) {
    const int within_board = std::clamp(cells, 0, rules::rows);
    return Fall{within_board, rules::free_fall_ticks[within_board]};
  };
  if (board.phase == Phase::collapsing) {
    const int cells = row_before(board.touched.column(x), y) - y;
    return cells > 0
               ? std::optional(Fall{cells, rules::collapse_ticks(cells) - rules::bounce_ticks})
               : std::nullopt;
  }
  if (!board.touched.has(x, y)) {
    return std::nullopt;
  }
  if (board.phase == Phase::landing) {
    return freely(across(board.piece.facing) != 0 ? board.piece.row() - y : 0);
  }
  if (board.phase == Phase::raining) {
    return freely(rules::rows - std::countr_zero(board.touched.column(x)));
  }
  return std::nullopt;
}

}  // namespace

Motion motion_of(const rules::Board& board, float age) {
  Motion motion;
  for (int x = 0; x < rules::columns; ++x) {
    float sunk = 0;
    float give = deepest_squash;
    for (int y = 0; y < board.field.height(x); ++y) {
      Pose& pose = motion.poses[x][y];
      if (board.phase == Phase::out) {
        const float falling = std::max(age - static_cast<float>(x * 5 % rules::columns) * 2, 0.0F);
        pose.lift = -falling * falling / 110;
        motion.still = {};
        continue;
      }
      const std::optional<Fall> fall = fall_of(board, x, y);
      if (!fall) {
        continue;
      }
      const float bounce = (age - static_cast<float>(fall->ticks)) / rules::bounce_ticks;
      if (bounce < 0) {
        const float share = age / static_cast<float>(fall->ticks);
        pose = {static_cast<float>(fall->cells) * (1 - share * share), -0.1F * share};
      } else {
        pose.squash = give * gfx::ease::wobble(bounce, 1.5F);
        pose.lift = -sunk - pose.squash / 2;
        sunk += pose.squash;
        give *= 0.6F;
      }
      if (bounce < melting_share) {
        motion.still = motion.still.without(rules::Bits::at(x, y));
      }
    }
  }
  return motion;
}

}  // namespace orbcade::client::blobs
