#include "client/games/blobs/scene/cut_in.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/portrait.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr int links_between_cut_ins = 5;
constexpr int least_finale = 4;
constexpr float cut_in_ticks = rules::flash_ticks + rules::burst_ticks;
constexpr float half_height = 62;
constexpr float slant = 20;

std::string_view praise(int links) {
  return links >= 12  ? ui::tr("Unstoppable!")
         : links >= 9 ? ui::tr("Tremendous!")
         : links >= 6 ? ui::tr("Brilliant!")
                      : ui::tr("Splendid!");
}

void draw_band(gfx::Canvas& canvas, float top, float bottom, Colour left, Colour right) {
  canvas.quad({Vec2{0, top + slant}, Vec2{well_area.w, top - slant},
               Vec2{well_area.w, bottom - slant}, Vec2{0, bottom + slant}},
              {left, right, right, left});
}

}  // namespace

bool has_cut_in(const Sight& sight) {
  const int link = sight.board.chain;
  const rules::Phase phase = sight.board.phase;
  return sight.state.stage == rules::Stage::playing &&
         (phase == rules::Phase::flashing || phase == rules::Phase::bursting) &&
         (link % links_between_cut_ins == 0 ||
          (link >= least_finale && link == sight.state.firings[index(sight.seat)].links));
}

void draw_cut_in(const Stage& stage, const Sight& sight) {
  if (!has_cut_in(sight)) {
    return;
  }
  gfx::Canvas& canvas = stage.canvas;
  const rules::Board& board = sight.board;
  const float age =
      sight.phase_age() + (board.phase == rules::Phase::bursting ? rules::flash_ticks : 0.0F);
  const float coming = gfx::ease::out(age / 10);
  const float going = gfx::ease::in((age - cut_in_ticks + 8) / 8);
  const bool calm = stage.preferences.reduced_motion;
  // It keeps to the half of the well in which nothing is popping.
  const bool pops_high = (board.touched & rules::Bits::in_every_column(0xff80)).any();
  const auto clip = canvas.clipped(well_area);
  const auto fade = canvas.faded(coming - going);
  const auto moved = canvas.moved(
      {calm ? 0 : well_area.w * (coming - 1 + going), well_area.h * (pops_high ? 0.8F : 0.2F)});

  const rules::Cell mascot = sight.seat == Seat{} ? rules::Cell::blue : rules::Cell::red;
  const Colour colour = seat_colour(stage.source.info(), sight.seat);
  draw_band(canvas, -half_height - 4, half_height + 4, gfx::theme::gold, gfx::white);
  draw_band(canvas, -half_height, half_height, colour.darker(0.25F), colour.darker(0.75F));
  for (int streak = 0; streak < 9; ++streak) {
    const auto rank = static_cast<float>(streak);
    const float x = std::fmod(rank * 97 + (calm ? 0 : age * 22), well_area.w + 80) - 40;
    const Vec2 at{x, (rank - 4) * 13 + slant * (1 - 2 * x / well_area.w)};
    canvas.capsule(at, at + Vec2{56, -8}, 2, gfx::white.faded(0.3F));
  }
  {
    const auto face = canvas.transformed({2.5F, {62, 10}});
    draw_cell(canvas, {}, {.cell = mascot, .face = Face::gleeful, .gaze = {1, 0}});
  }
  gfx::TextStyle style{.size = 58,
                       .colour = gfx::theme::gold,
                       .weight = gfx::Weight::heavy,
                       .align = gfx::Align::centre,
                       .max_width = 156,
                       .zoom = calm ? 1 : gfx::ease::out_back(age / 16),
                       .shadow = true};
  canvas.text(std::to_string(board.chain), {204, -26}, style);
  style.size = 25;
  style.colour = gfx::white;
  canvas.text(praise(board.chain), {204, 22}, style);
}

}  // namespace orbcade::client::blobs
