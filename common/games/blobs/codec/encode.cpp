#include "common/games/blobs/rules/match.hpp"
#include "common/sim/scratch.hpp"
#include "orbcade/v1/blobs.pb.h"

namespace orbcade::blobs {
namespace {

int moment_number(Tick tick) {
  return tick == never ? -1 : number(tick);
}

void write(Pair pair, std::string& out) {
  out += static_cast<char>(pair.pivot);
  out += static_cast<char>(pair.partner);
}

void write(const Field& field, const Attic& attic, v1::blobs::Field& out) {
  for (int x = 0; x < columns; ++x) {
    std::string& column = *out.add_columns();
    for (int y = 0, height = field.height(x); y < height; ++y) {
      column += static_cast<char>(field.at(x, y));
    }
    *out.mutable_attic() += static_cast<char>(attic[x]);
  }
}

void write(const Options& options, v1::blobs::Options& out) {
  out.set_style(static_cast<v1::blobs::Options::Style>(options.style));
  out.set_version(options.version);
  out.set_untimed(options.untimed);
  out.set_teams(options.teams);
  out.set_delay(options.delay);
  out.set_colours(options.colours);
  out.set_ghosts(options.ghosts);
  out.set_bricks(options.bricks);
  out.set_wins_needed(options.wins_needed);
  out.set_margin_ticks(options.margin_ticks);
  out.set_start_level(options.start_level);
  out.mutable_handicaps()->Add(options.handicaps.begin(), options.handicaps.end());
}

void write(const Piece& piece, v1::blobs::Piece& out) {
  write(piece.pair, *out.mutable_pair());
  out.set_column(piece.column);
  out.set_height(piece.height);
  out.set_facing(static_cast<v1::blobs::Piece::Facing>(piece.facing));
  out.set_wedged(piece.wedged);
  out.set_floor_kicks(piece.floor_kicks);
  out.set_rest_ticks(piece.rest_ticks);
  out.set_hang_ticks(piece.hang_ticks);
}

void write(const Controls& controls, v1::blobs::Controls& out) {
  out.set_repeat_delay(controls.repeat_delay);
  out.set_repeat_interval(controls.repeat_interval);
  out.set_held(controls.held);
  out.set_direction(controls.direction);
  out.set_repeat_in(controls.repeat_in);
  out.set_shifts(controls.shifts);
  out.set_turns(controls.turns);
  out.set_drop(controls.drop);
}

void write(const Supply& supply, v1::blobs::Supply& out) {
  for (const Pair pair : supply.pairs) {
    write(pair, *out.mutable_pairs());
  }
  out.mutable_scatters()->Add(supply.scatters.begin(), supply.scatters.end());
  out.set_pairs_dealt(supply.pairs_dealt);
  out.set_scatters_dealt(supply.scatters_dealt);
  out.mutable_bag()->Add(supply.bag.begin(), supply.bag.end());
}

void write(const Garbage& garbage, v1::blobs::Garbage& out) {
  out.set_ready(garbage.ready);
  out.mutable_waiting()->Add(garbage.waiting.begin(), garbage.waiting.end());
  out.set_leftover(garbage.leftover);
  out.set_drop_points(garbage.drop_points);
  out.set_all_clear(garbage.all_clear);
  for (const Attack& attack : garbage.flying) {
    v1::blobs::Attack& written = *out.add_flying();
    written.set_sent(number(attack.sent));
    written.set_amount(attack.amount);
    written.set_ends_chain(attack.ends_chain);
  }
}

void write(const Record& record, v1::blobs::Record& out) {
  out.set_score(record.score);
  out.set_pieces(record.pieces);
  out.set_best_chain(record.best_chain);
  out.set_popped(record.popped);
  out.set_most_colours(record.most_colours);
  out.set_largest_group(record.largest_group);
  out.set_all_clears(record.all_clears);
  out.set_sent(record.sent);
  out.set_offset(record.offset);
  out.set_ghosts_popped(record.ghosts_popped);
  out.set_bricks_broken(record.bricks_broken);
}

void write(const Board& board, v1::blobs::Board& out) {
  write(board.field, board.attic, *out.mutable_field());
  for (int x = 0; x < columns; ++x) {
    out.add_touched(board.touched.column(x));
  }
  out.set_phase(static_cast<v1::blobs::Board::Phase>(board.phase));
  out.set_age(board.age);
  out.set_duration(board.duration);
  write(board.piece, *out.mutable_piece());
  write(board.controls, *out.mutable_controls());
  out.set_chain(board.chain);
  out.set_link_points(board.link_points);
  out.set_beat(board.beat);
  write(board.garbage, *out.mutable_garbage());
  write(board.record, *out.mutable_record());
  out.set_earlier_score(board.earlier_score);
  out.set_out_at(moment_number(board.out_at));
  out.set_wins(board.wins);
  out.set_retired(board.retired);
  write(board.supply, *out.mutable_supply());
}

void write(const Arcade& arcade, v1::blobs::Arcade& out) {
  out.set_level(arcade.level);
  out.set_clock(arcade.clock);
  out.set_time_won(arcade.time_won);
  out.set_doubled_ticks(arcade.doubled_ticks);
  out.set_slowed_ticks(arcade.slowed_ticks);
  out.set_quake_due(arcade.quake_due);
  out.set_level_up_at(moment_number(arcade.level_up_at));
  for (const Tick tick : arcade.special_at) {
    out.add_special_at(moment_number(tick));
  }
}

}  // namespace

void encode(const State& state, std::string& view) {
  Scratch<v1::blobs::View> scratch;
  v1::blobs::View& out = *scratch;
  out.set_tick(number(state.tick));
  write(state.options, *out.mutable_options());
  out.set_stage(static_cast<v1::blobs::View::Stage>(state.stage));
  out.set_stage_age(state.stage_age);
  out.set_round(state.round);
  out.set_drawn_rounds(state.drawn_rounds);
  out.set_round_winner(state.round_winner);
  out.set_exercise(state.exercise);
  for (const Board& board : state.boards) {
    write(board, *out.add_boards());
  }
  write(state.arcade, *out.mutable_arcade());
  state.delay.write(*out.mutable_delay());
  out.set_ticks_played(state.ticks_played);
  for (const Firing& firing : std::span(state.firings).first(state.boards.size())) {
    v1::blobs::Firing& written = *out.add_firings();
    written.set_locked(number(firing.locked));
    written.set_ends(number(firing.ends));
    written.set_links(firing.links);
    written.set_link_sent(firing.link_sent);
  }
  for (const UndoStep& step : state.history) {
    v1::blobs::UndoStep& written = *out.add_history();
    write(step.field, step.attic, *written.mutable_field());
    write(step.pair, *written.mutable_pair());
    write(step.record, *written.mutable_record());
  }
  out.SerializeToString(&view);
}

}  // namespace orbcade::blobs
