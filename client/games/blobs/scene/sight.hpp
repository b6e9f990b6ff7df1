// One seat's board as this frame shows it.
#pragma once

#include "client/games/blobs/art/look.hpp"
#include "client/games/scene.hpp"
#include "common/games/blobs/rules/state.hpp"

namespace orbcade::client::blobs {

struct Sight {
  Sight(const session::MatchSource& source, Seat shown)
      : seat(shown),
        local(source.info().is_local(shown)),
        state(state_of<rules::State>(source.world_for(shown))),
        board(state.boards[index(shown)]),
        fraction(local ? source.predicted_fraction() : source.confirmed_fraction()) {}

  // For a seat that is not local.
  Sight(Seat shown, const rules::State& match, float share_of_tick)
      : seat(shown),
        local(false),
        state(match),
        board(match.boards[index(shown)]),
        fraction(share_of_tick) {}

  // In ticks, with the fraction.
  float now() const { return static_cast<float>(number(state.tick)) + fraction; }
  float stage_age() const { return static_cast<float>(state.stage_age) + fraction; }
  float phase_age() const {
    // The rules stop the boards between rounds, but what was falling should still come to rest.
    return static_cast<float>(board.age) +
           (state.stage == rules::Stage::result ? stage_age() : fraction);
  }
  // From 0 with room to spare to 1 at the top, the garbage in the tray counted.
  float danger() const {
    if (state.stage != rules::Stage::playing || board.phase == rules::Phase::out) {
      return 0;
    }
    const int coming = std::min(board.garbage.in_tray() / rules::columns, 5);
    const int height = board.field.height(rules::spawn_column) + coming;
    return std::clamp(static_cast<float>(height - 8) / 3, 0.0F, 1.0F);
  }

  Seat seat;
  bool local;
  const rules::State& state;
  const rules::Board& board;
  float fraction;
};

}  // namespace orbcade::client::blobs
