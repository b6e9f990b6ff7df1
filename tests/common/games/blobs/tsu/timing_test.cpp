// At the standard delay, versus is Tsu on every tick.
#include "common/games/blobs/bot/tactics.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "tests/common/games/blobs/table.hpp"
#include "tests/common/games/blobs/tsu/model.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::blobs {
namespace {

static_assert(default_delay_ticks == hidden_delay_ticks);

tsu::Columns columns_of(const Field& field) {
  tsu::Columns cells;
  for (int x = 0; x < columns; ++x) {
    for (int y = 0; y < field.height(x); ++y) {
      cells[x] += name(field.at(x, y));
    }
  }
  return cells;
}

// One round of the rules and of the model, side by side. Bots choose, and their pairs are put in
// place at once, after a short random wait that makes links fall on the same tick now and then.
class SideBySide {
 public:
  SideBySide(std::uint64_t seed, int delay)
      : model(2 + static_cast<int>(seed % 3), 16 * ticks_per_second),
        random_(seed),
        dealer_(expand_seed(seed)) {
    Setup setup = setup_for("versus", {{"margin", 16}, {"colours", seed % 4 == 0 ? 4 : 3}},
                            static_cast<int>(model.players.size()));
    setup.delay = delay;
    state_ = start(setup);
  }

  // The first tick on which they differ.
  std::optional<int> play() {
    while (state_.stage == Stage::playing) {
      const int tick = number(state_.tick);
      deal(state_, dealer_);
      std::array<std::uint32_t, max_seats> scatters{};
      std::array<Record, max_seats> before{};
      for (int seat = 0; seat < state_.options.seats; ++seat) {
        steer(seat_at(seat));
        scatters[seat] = state_.boards[seat].supply.scatters.front();
        before[seat] = state_.boards[seat].record;
      }
      step(state_);
      for (int seat = 0; seat < state_.options.seats; ++seat) {
        tell_model(seat, before[seat], tick);
      }
      model.play(tick, scatters);
      if (!agree(tick)) {
        return tick;
      }
    }
    return std::nullopt;
  }

  tsu::Match model;

 private:
  void steer(Seat seat) {
    Board& board = state_.boards[index(seat)];
    if (board.phase != Phase::steering) {
      board.controls = {};
    } else if (!board.controls.holds(Key::down) && random_.below(2) == 0) {
      Skill skill = skill_at(1, false);
      skill.fire_links = 1 + random_.below(4);
      const Placement where =
          choose_placement(observe(state_, seat, skill, 0), skill, random_.next());
      board.piece.column = where.column;
      board.piece.facing = where.facing;
      board.piece.height =
          std::min(resting_height(board.piece, board.field) + random_.below(2) * steps_per_cell,
                   12 * steps_per_cell);
      apply(state_, seat, pressing(Key::down));
    }
  }

  void tell_model(int seat, const Record& before, int tick) {
    const Board& board = state_.boards[seat];
    tsu::Player& player = model.players[seat];
    const bool locked = board.record.pieces > before.pieces;
    if (locked || board.phase == Phase::steering) {
      player.soft_drop(static_cast<int>(board.record.score - before.score));
    }
    if (locked) {
      const Piece& piece = board.piece;
      const std::pair pivot{piece.column, name(piece.pair.pivot)[0]};
      const std::pair partner{piece.column + across(piece.facing), name(piece.pair.partner)[0]};
      piece.facing == Facing::down ? player.lock(tick, partner, pivot)
                                   : player.lock(tick, pivot, partner);
    }
  }

  bool agree(int tick) {
    for (int seat = 0; seat < state_.options.seats; ++seat) {
      const Board& board = state_.boards[seat];
      const tsu::Player& player = model.players[seat];
      if (std::exchange(fields_[seat], board.field) != board.field) {
        cells_[seat] = columns_of(board.field);
      }
      const bool spawned = board.phase == Phase::steering && board.age == 0;
      if (cells_[seat] != player.columns || board.record.score != player.score ||
          board.record.sent != player.sent || board.garbage.ready != player.ready ||
          board.garbage.waiting != player.waiting || spawned != (tick == player.next_pair) ||
          board.out_at != (player.out_at < 0 ? never : Tick{player.out_at})) {
        return false;
      }
    }
    return true;
  }

  Random random_;
  Dealer dealer_;
  State state_;
  std::array<Field, max_seats> fields_{};
  std::array<tsu::Columns, max_seats> cells_;
};

TEST_CASE("two thousand rounds of two to four seats equal plain Tsu on every tick") {
  std::array<int, 5> seen{};
  for (std::uint64_t seed = 1; seed <= 2000; ++seed) {
    SideBySide round(seed, default_delay_ticks);
    if (const std::optional<int> tick = round.play()) {
      FAIL("seed " << seed << " differs on tick " << *tick);
    }
    const tsu::Match& m = round.model;
    const std::array counts{m.clashes, m.crossings, m.offsets, m.all_clears, m.margin_links};
    std::ranges::transform(seen, counts, seen.begin(), std::plus());
  }
  CAPTURE(seen);
  CHECK(std::ranges::min(seen) >= 200);
}

TEST_CASE("one tick more of delay shows against that model") {
  int differing = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    differing += SideBySide(seed, default_delay_ticks + 1).play() ? 1 : 0;
  }
  CHECK(differing >= 15);
}

TEST_CASE("with its snapshots withheld for the whole delay, a board is predicted exactly") {
  Setup setup{.game = "blobs", .settings = {{"colours", 3}, {"margin", 16}}};
  setup.delay = GENERATE(default_delay_ticks, max_delay_ticks);
  setup.seats = GENERATE(2, 3, 4);
  testing::check_conformance(game(), setup, GENERATE(11, 12));
}

}  // namespace
}  // namespace orbcade::blobs
