#include "client/games/blobs/scene/trim.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/blobs/scene/board_view.hpp"
#include "client/games/blobs/scene/panels.hpp"
#include "client/games/portrait.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/match.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr float special_banner_ticks = 110;

void draw_previews(const Stage& stage, const Sight& sight, Rect area) {
  const rules::Board& board = sight.board;
  stage.canvas.text(ui::tr("Next"), area.cut_top(34).centre(),
                    {15, gfx::theme::muted, gfx::Weight::bold, gfx::Align::centre, area.w - 8});
  // Each slides up a place as the pair before it leaves.
  const bool steering =
      board.phase == rules::Phase::steering && sight.state.stage == rules::Stage::playing;
  const float slide = steering ? 1 - gfx::ease::out(sight.phase_age() / 12) : 0;
  for (int position = 0; position < visible_previews(sight.state, board); ++position) {
    const float place = static_cast<float>(position) + slide;
    const float size = gfx::mix(1, 0.74F, gfx::ease::unit(place));
    const Vec2 middle{area.centre().x, area.y + cell_size + std::min(place, 1.0F) * 94 +
                                           std::max(place - 1, 0.0F) * 80};
    const rules::Pair pair = board.supply.pairs[position];
    for (const auto& [cell, side] : {std::pair{pair.partner, -0.5F}, {pair.pivot, 0.5F}}) {
      CellLook look = plain_look(stage, sight, cell);
      look.stretch = {size, size};
      look.next = rules::Cell::empty;
      draw_cell(stage.canvas, middle + Vec2{0, side * cell_size * size}, look);
    }
  }
}

void draw_banner(const Stage& stage, std::string_view words, Colour colour, float age,
                 float down = 0.42F, std::string_view detail = {}) {
  gfx::Canvas& canvas = stage.canvas;
  const auto fade = canvas.faded(gfx::ease::unit(age / 8));
  const Vec2 centre = well_area.at(0.5F, down);
  const float extra = detail.empty() ? 0 : 22;
  canvas.box({0, centre.y - 36, well_area.w, 72 + extra}, 0, gfx::theme::night.faded(0.78F));
  for (const float edge : {-36.0F, 34 + extra}) {
    canvas.box({0, centre.y + edge, well_area.w, 2}, 0, colour.faded(0.7F));
  }
  canvas.text(words, centre,
              {.size = 42,
               .colour = colour,
               .weight = gfx::Weight::heavy,
               .align = gfx::Align::centre,
               .max_width = well_area.w - 24,
               .zoom = gfx::mix(0.5F, 1, gfx::ease::out_back(age / 16)),
               .shadow = true});
  canvas.text(detail, centre + Vec2{0, 36},
              {17, gfx::theme::text, gfx::Weight::bold, gfx::Align::centre, well_area.w - 24});
}

std::string_view verdict(const rules::State& state, bool won) {
  switch (state.options.style) {
    case rules::Style::versus:
      return won                                   ? ui::tr("Winner!")
             : state.round_winner == rules::nobody ? ui::tr("Draw")
                                                   : ui::tr("Buried");
    case rules::Style::arcade:
      return won ? ui::tr("Time up!") : ui::tr("Buried");
    default:
      return won ? ui::tr("Well done!") : ui::tr("Try again");
  }
}

// Beneath the well, where they hide no blob.
void draw_specials(const Stage& stage, const Sight& sight) {
  const std::array<Tick, 4>& times = sight.state.arcade.special_at;
  std::string words;
  std::optional<SpecialCombo> latest;
  float age = special_banner_ticks;
  for (std::size_t special = 0; special < times.size(); ++special) {
    const float since = sight.now() - static_cast<float>(number(times[special]));
    if (times[special] != never && since < special_banner_ticks) {
      const SpecialCombo combo = special_combos(sight.state)[special];
      words += fmt::format("{}{}", words.empty() ? "" : " + ", combo.name);
      latest = since <= age ? combo : latest;
      age = std::min(age, since);
    }
  }
  if (!latest) {
    return;
  }
  const auto fade = stage.canvas.faded(gfx::ease::unit((special_banner_ticks - age) / 15));
  const Rect pill = Rect::around({well_area.w / 2, well_area.h + 33}, {well_area.w + 22, 46});
  stage.canvas.box(pill, 14, gfx::theme::night);
  stage.canvas.outline(pill, 14, 2, latest->colour);
  stage.canvas.text(words, pill.at(0.5F, 0.33F),
                    {21, latest->colour, gfx::Weight::heavy, gfx::Align::centre, pill.w - 16,
                     gfx::ease::out_back(age / 14)});
  stage.canvas.text(latest->reward, pill.at(0.5F, 0.75F),
                    {14, gfx::theme::text, gfx::Weight::bold, gfx::Align::centre, pill.w - 16});
}

void draw_pace(const Stage& stage, const Sight& sight, Rect area) {
  const rules::Pace pace = pace_of(sight.state, sight.seat);
  const bool attacks = sight.state.options.style == rules::Style::versus;
  area.h = attacks ? 84 : 46;
  stage.canvas.box(area, 14, gfx::theme::well.faded(0.8F));
  area.cut_top(4);
  const auto draw = [&](const std::string& figure, std::string_view title) {
    const Rect row = area.cut_top(38);
    stage.canvas.text(
        figure, row.at(0.5F, 0.34F),
        {19, gfx::theme::text, gfx::Weight::heavy, gfx::Align::centre, row.w, 1, false, true});
    stage.canvas.text(title, row.at(0.5F, 0.78F),
                      {12, gfx::theme::muted, gfx::Weight::bold, gfx::Align::centre, row.w - 4});
  };
  draw(fmt::format("{:.2f}", static_cast<double>(pace.pairs) / 60), ui::tr("Pairs/s"));
  if (attacks) {
    draw(std::to_string(pace.attack), ui::tr("Attack/min"));
  }
}

}  // namespace

void draw_side(const Stage& stage, const Sight& sight, bool on_left) {
  const float left = on_left ? -side_gap - side_width : well_area.w + side_gap;
  const rules::Exercise* exercise = current_exercise(sight.state);
  const Rect area{left, -8, side_width, exercise != nullptr ? 304 : 224};
  stage.canvas.box(area, 16, gfx::theme::well.faded(0.8F));
  stage.canvas.outline(area, 16, 1.5F, gfx::theme::edge);
  draw_previews(stage, sight, area);
  if (fall_speed(sight.state) > 0) {
    draw_pace(stage, sight, area.moved({0, area.h + 6}));
  }
  if (sight.state.options.style != rules::Style::versus) {
    return;
  }
  const int abreast =
      std::min(sight.state.options.wins_needed, sight.state.options.wins_needed > 4 ? 3 : 2);
  const float size = abreast > 2 ? 24 : 32;
  for (int round = 0; round < sight.state.options.wins_needed; ++round) {
    const int row = round / abreast;
    const Vec2 at{
        area.centre().x + (size + 2) * static_cast<float>(round % abreast * 2 + 1 - abreast) / 2,
        area.bottom() + 112 + static_cast<float>(row) * size};
    const bool won = round < sight.board.wins;
    if (won) {
      stage.canvas.glow(at, 32, gfx::theme::gold.faded(0.4F));
    }
    gfx::draw_icon(stage.canvas, gfx::Icon::star, at, size,
                   won ? gfx::theme::gold : gfx::theme::edge.faded(1.6F));
  }
}

void draw_mascot(const Stage& stage, const Sight& sight, bool on_left) {
  const rules::Board& board = sight.board;
  const bool won = sight.state.has_won_round(sight.seat);
  const bool chaining = board.chain > 1 && board.phase == rules::Phase::bursting;
  CellLook look{.cell = sight.seat == Seat{} ? rules::Cell::blue : rules::Cell::red,
                .gaze = {on_left ? -1 : 1, 0}};
  float hop = 0;
  float squash = 0.03F * std::sin(sight.now() / 14 + static_cast<float>(number(sight.seat)) * 2);
  if (board.out_at != never) {
    look.face = Face::blinking;
    squash = 0.35F * gfx::ease::out_back(sight.phase_age() / 20);
  } else if (won || chaining) {
    hop = gfx::ease::arch(won ? std::fmod(sight.stage_age() / 30, 1.0F)
                              : sight.phase_age() / rules::burst_ticks);
    squash = -0.12F * hop;
    look.face = Face::gleeful;
  } else if (board.phase == rules::Phase::raining) {
    look.face = Face::startled;
  } else if (sight.danger() > 0 || board.garbage.in_tray() >= 2 * rules::columns) {
    look.face = Face::worried;
    look.gaze = {on_left ? 0.7F : -0.7F, -0.7F};
  }
  look.stretch = {1 + squash * 0.7F, 1 - squash};
  const float reach = well_area.w / 2 + 86;
  const auto scope = stage.canvas.transformed(
      {2.1F, {well_area.w / 2 + (on_left ? -reach : reach), well_area.h - 86}});
  stage.canvas.shadow(Rect::around({}, {36 - 10 * hop, 5}), 2.5F, 5, gfx::black.faded(0.5F));
  const float height = stage.preferences.reduced_motion ? 0 : 14 * hop;
  const Vec2 body{0, -cell_size / 2 * look.stretch.y - height - 2};
  const Colour skin = colour_for(look.cell);
  const bool cheering = look.face == Face::gleeful || look.face == Face::startled;
  for (const float side : {-1.0F, 1.0F}) {
    stage.canvas.ellipse({side * 10, -2.5F - height}, {8, 4}, {skin, skin.darker(0.5F)});
    const Vec2 shoulder = body + Vec2{side * 20 * look.stretch.x, 4};
    stage.canvas.capsule(shoulder, shoulder + Vec2{side * 6, cheering ? -13 : 7 + 30 * squash},
                         6.5F, skin.darker(0.2F));
  }
  draw_cell(stage.canvas, body, look);
}

void draw_plate(const Stage& stage, const Sight& sight) {
  const rules::Board& board = sight.board;
  const auto& players = stage.source.info().players;
  const float y = well_area.h + 35;
  stage.canvas.box(Rect::around({well_area.w / 2, y}, {well_area.w + 22, 38}), 14,
                   gfx::theme::well.faded(0.75F));
  std::string score = ui::grouped(board.record.score - board.earlier_score);
  if (board.phase == rules::Phase::flashing) {
    const rules::Joins joins(board.field);
    const rules::LinkSize size = measure_link(board.field, joins, popping(joins));
    score = fmt::format("{} × {}", 10 * size.blobs, link_multiplier(board.chain, size));
  }
  const float width = stage.canvas.text(score, {well_area.w - 2, y},
                                        {.size = 26,
                                         .weight = gfx::Weight::heavy,
                                         .align = gfx::Align::right,
                                         .shadow = true,
                                         .tabular = true});
  if (index(sight.seat) < players.size()) {
    const std::string line = stage.ui.compact() ? "" : rating_and_ping(stage.source, sight.seat);
    const float room = std::max(well_area.w - width - 14, 40.0F);
    stage.canvas.text(shown_name(players, sight.seat), {2, line.empty() ? y : y - 7},
                      {line.empty() ? 19.0F : 17.0F, seat_colour(stage.source.info(), sight.seat),
                       gfx::Weight::bold, gfx::Align::left, room});
    stage.canvas.text(line, {2, y + 10},
                      {.size = 13, .colour = gfx::theme::muted, .max_width = room});
  }
}

void draw_banners(const Stage& stage, const Sight& sight) {
  const rules::State& state = sight.state;
  if (sight.board.retired) {
    draw_banner(stage, ui::tr("Left the match"), gfx::theme::muted, special_banner_ticks);
  } else if (state.stage == rules::Stage::countdown) {
    draw_banner(stage, ui::tr("Ready?"), gfx::theme::text, sight.stage_age(), 0.42F,
                ui::tr("Round {}", state.round + 1));
  } else if (state.stage == rules::Stage::result) {
    const bool won = state.has_won_round(sight.seat);
    draw_banner(stage, verdict(state, won), won ? gfx::theme::gold : gfx::theme::muted,
                sight.stage_age());
  } else if (sight.board.phase == rules::Phase::out && state.options.style == rules::Style::drill) {
    draw_banner(stage, ui::tr("Full"), gfx::theme::muted, sight.phase_age(), 0.42F,
                ui::tr("Undo, or start again"));
  } else if (sight.board.phase == rules::Phase::out) {
    draw_banner(stage, ui::tr("Buried"), gfx::theme::muted,
                sight.phase_age() - static_cast<float>(state.delay.ticks));
  } else {
    draw_specials(stage, sight);
  }
}

}  // namespace orbcade::client::blobs
