// Checks only what a State could not hold. broken() then checks that the values make sense.
#include "common/core/error.hpp"
#include "common/games/blobs/rules/match.hpp"
#include "orbcade/v1/blobs.pb.h"

namespace orbcade::blobs {
namespace {

void expect(bool holds, const char* what) {
  if (!holds) {
    throw BadInput(std::string("the blobs view has a bad ") + what);
  }
}

template <class Enum>
Enum read_enum(int value, Enum last, const char* what) {
  expect(value >= 0 && value <= static_cast<int>(last), what);
  return static_cast<Enum>(value);
}

template <std::size_t Size>
std::array<int, Size> read_array(const auto& values, const char* what) {
  expect(values.size() == Size, what);
  std::array<int, Size> numbers{};
  std::copy(values.begin(), values.end(), numbers.begin());
  return numbers;
}

void append(auto& list, const auto& item, const char* what) {
  expect(!list.full(), what);
  list.push_back(item);
}

Tick read_moment(int value) {
  return value == -1 ? never : Tick{value};
}

Cell read_cell(char byte) {
  expect(is_cell_code(static_cast<unsigned char>(byte)), "cell");
  return static_cast<Cell>(byte);
}

Pair read_pair(std::string_view bytes) {
  expect(bytes.size() == 2, "pair");
  return {read_cell(bytes[0]), read_cell(bytes[1])};
}

void read(const v1::blobs::Field& in, Field& field, Attic& attic) {
  expect(in.columns_size() == columns && in.attic().size() == columns, "number of columns");
  for (int x = 0; x < columns; ++x) {
    expect(in.columns(x).size() <= rows, "column height");
    for (const char byte : in.columns(x)) {
      expect(byte != 0, "gap in a column");
      field.stack(x, read_cell(byte));
    }
    attic[x] = read_cell(in.attic()[x]);
  }
}

Options read(const v1::blobs::Options& in, int seats) {
  return {.style = read_enum(in.style(), Style::tutorial, "style"),
          .version = std::max(in.version(), 1),
          .seats = seats,
          .delay = in.delay(),
          .colours = in.colours(),
          .ghosts = in.ghosts(),
          .bricks = in.bricks(),
          .wins_needed = in.wins_needed(),
          .margin_ticks = in.margin_ticks(),
          .start_level = in.start_level(),
          .handicaps = read_array<max_seats>(in.handicaps(), "number of handicaps"),
          .untimed = in.untimed(),
          .teams = in.teams()};
}

Piece read(const v1::blobs::Piece& in) {
  return {.pair = read_pair(in.pair()),
          .column = in.column(),
          .height = in.height(),
          .facing = read_enum(in.facing(), Facing::left, "facing"),
          .wedged = in.wedged(),
          .floor_kicks = in.floor_kicks(),
          .rest_ticks = in.rest_ticks(),
          .hang_ticks = in.hang_ticks()};
}

Controls read(const v1::blobs::Controls& in) {
  return {.repeat_delay = in.repeat_delay(),
          .repeat_interval = in.repeat_interval(),
          .held = in.held(),
          .direction = in.direction(),
          .repeat_in = in.repeat_in(),
          .shifts = in.shifts(),
          .turns = in.turns(),
          .drop = in.drop()};
}

Supply read(const v1::blobs::Supply& in) {
  Supply supply{.pairs_dealt = in.pairs_dealt(),
                .scatters_dealt = in.scatters_dealt(),
                .bag = read_array<max_colours>(in.bag(), "bag")};
  const std::string_view pairs = in.pairs();
  for (std::size_t at = 0; at < pairs.size(); at += 2) {
    append(supply.pairs, read_pair(pairs.substr(at, 2)), "number of pairs");
  }
  for (const std::uint32_t scatter : in.scatters()) {
    append(supply.scatters, scatter, "number of scatters");
  }
  return supply;
}

Garbage read(const v1::blobs::Garbage& in) {
  Garbage garbage{.ready = in.ready(),
                  .waiting = read_array<max_seats>(in.waiting(), "tray"),
                  .leftover = in.leftover(),
                  .drop_points = in.drop_points(),
                  .all_clear = in.all_clear()};
  for (const v1::blobs::Attack& attack : in.flying()) {
    append(garbage.flying, Attack{Tick{attack.sent()}, attack.amount(), attack.ends_chain()},
           "number of attacks");
  }
  return garbage;
}

Record read(const v1::blobs::Record& in) {
  return {.score = in.score(),
          .pieces = in.pieces(),
          .best_chain = in.best_chain(),
          .popped = in.popped(),
          .most_colours = in.most_colours(),
          .largest_group = in.largest_group(),
          .all_clears = in.all_clears(),
          .sent = in.sent(),
          .offset = in.offset(),
          .ghosts_popped = in.ghosts_popped(),
          .bricks_broken = in.bricks_broken()};
}

Board read(const v1::blobs::Board& in) {
  Board board{.phase = read_enum(in.phase(), Phase::out, "phase"),
              .age = in.age(),
              .duration = in.duration(),
              .piece = read(in.piece()),
              .controls = read(in.controls()),
              .chain = in.chain(),
              .link_points = in.link_points(),
              .beat = in.beat(),
              .garbage = read(in.garbage()),
              .record = read(in.record()),
              .earlier_score = in.earlier_score(),
              .out_at = read_moment(in.out_at()),
              .wins = in.wins(),
              .retired = in.retired(),
              .supply = read(in.supply())};
  read(in.field(), board.field, board.attic);
  const auto touched = read_array<columns>(in.touched(), "set of touched cells");
  for (int x = 0; x < columns; ++x) {
    board.touched.lanes[x] = static_cast<std::uint16_t>(touched[x]);
  }
  return board;
}

Arcade read(const v1::blobs::Arcade& in) {
  Arcade arcade{.level = in.level(),
                .clock = in.clock(),
                .time_won = in.time_won(),
                .doubled_ticks = in.doubled_ticks(),
                .slowed_ticks = in.slowed_ticks(),
                .quake_due = in.quake_due(),
                .level_up_at = read_moment(in.level_up_at())};
  const auto moments = read_array<4>(in.special_at(), "list of special combos");
  std::transform(moments.begin(), moments.end(), arcade.special_at.begin(), read_moment);
  return arcade;
}

}  // namespace

void decode(std::string_view view, State& state) {
  v1::blobs::View in;
  expect(in.ParseFromArray(view.data(), static_cast<int>(view.size())), "encoding");
  state.tick = Tick{in.tick()};
  state.options = read(in.options(), in.boards_size());
  state.stage = read_enum(in.stage(), Stage::result, "stage");
  state.stage_age = in.stage_age();
  state.round = in.round();
  state.drawn_rounds = in.drawn_rounds();
  state.round_winner = in.round_winner();
  state.exercise = in.exercise();
  for (const v1::blobs::Board& board : in.boards()) {
    append(state.boards, read(board), "number of boards");
  }
  state.arcade = read(in.arcade());
  state.delay = in.has_delay() ? FittedDelay::read(in.delay()) : FittedDelay{state.options.delay};
  state.ticks_played = in.ticks_played();
  expect(in.firings_size() <= in.boards_size(), "number of firings");
  std::ranges::transform(in.firings(), state.firings.begin(), [](const v1::blobs::Firing& firing) {
    return Firing{Tick{firing.locked()}, Tick{firing.ends()}, firing.links(), firing.link_sent()};
  });
  for (const v1::blobs::UndoStep& step : in.history()) {
    UndoStep undo_step{.pair = read_pair(step.pair()), .record = read(step.record())};
    read(step.field(), undo_step.field, undo_step.attic);
    append(state.history, undo_step, "number of steps to undo");
  }
}

}  // namespace orbcade::blobs
