#include "client/games/pool/scene/header.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/portrait.hpp"
#include "common/games/pool/rules/drills.hpp"

namespace orbcade::client::pool {
namespace {

namespace theme = gfx::theme;

constexpr float plate_width = 448;
constexpr int tray_slots = 8;
constexpr float tray_pitch = 27;
constexpr float tray_ball_size = 12;
constexpr float arrival_seconds = 0.9F;
constexpr int hurry_seconds = 10;

// Once the groups are set a ball goes to its owner; until then, to whoever potted it.
FixedList<int, rules::ball_count> tray_of(const Show& show, Seat seat) {
  const rules::State& state = show.state();
  const rules::Group group = state.players[index(seat)].group;
  FixedList<int, rules::ball_count> tray;
  const auto offer = [&](int ball, Seat potter) {
    const bool owned = group != rules::Group::open && ball != rules::eight_ball;
    if (owned ? rules::has(rules::balls_of(group), ball) : potter == seat) {
      tray.push_back(ball);
    }
  };
  for (const rules::Sunk& sunk : state.sunk) {
    offer(sunk.ball, sunk.seat);
  }
  for (const rules::Pot& pot : show.fresh_pots()) {
    if (pot.ball != rules::cue_ball) {
      offer(pot.ball, state.turn);
    }
  }
  return tray;
}

std::string_view group_words(const rules::State& state, Seat seat) {
  const rules::Group group = state.players[index(seat)].group;
  return group == rules::Group::open     ? ui::tr("Open table")
         : group == rules::Group::solids ? ui::tr("Solids")
                                         : ui::tr("Stripes");
}

void draw_clock(const Stage& stage, const rules::State& state, Seat seat, Vec2 centre) {
  gfx::Canvas& canvas = stage.canvas;
  const gfx::Colour colour = theme::seats[index(seat)];
  canvas.circle(centre, 26, theme::well);
  const bool running = state.turn == seat && (state.phase == rules::Phase::aiming ||
                                              state.phase == rules::Phase::choosing);
  if (!running) {
    const Player& player = stage.source.info().players[index(seat)];
    draw_avatar(canvas, centre, 24, colour, player.name, player.bot_level.has_value());
    return;
  }
  const int left = std::max(0, state.until - state.tick);
  const int seconds = (left + ticks_per_second - 1) / ticks_per_second;
  const gfx::Colour urgency = seconds <= hurry_seconds ? theme::danger : colour;
  const float share = gfx::ease::unit(static_cast<float>(left) /
                                      static_cast<float>(std::max(1, state.clock_ticks)));
  canvas.arc(centre, 26, 4, -gfx::pi / 2, 2 * gfx::pi * share, urgency);
  canvas.text(std::to_string(seconds), centre,
              {.size = 19,
               .colour = urgency.lighter(0.5F),
               .weight = gfx::Weight::heavy,
               .align = gfx::Align::centre,
               .tabular = true});
}

void draw_score(gfx::Canvas& canvas, const rules::State& state) {
  const Vec2 centre = header_area.centre();
  canvas.text(
      fmt::format("{} – {}", state.players[0].racks, state.players[1].racks), centre - Vec2{0, 9},
      {.size = 30, .weight = gfx::Weight::heavy, .align = gfx::Align::centre, .tabular = true});
  canvas.text(state.race > 1 ? ui::tr("Race to {}", state.race) : std::string(ui::tr("One rack")),
              centre + Vec2{0, 21},
              {.size = 13, .colour = theme::muted, .align = gfx::Align::centre, .max_width = 130});
}

std::string_view drill_title(const rules::State& state) {
  return state.drill != 0 ? ui::tr(rules::drill_numbered(state.drill).title) : ui::tr("Free table");
}

void draw_drills(const Stage& stage, const rules::State& state, Striker& striker) {
  gfx::Canvas& canvas = stage.canvas;
  Rect row = header_area;
  row.w -= spare_area.w + 14;
  stage.ui.panel(row);
  row = row.inset(16, 0);
  const Rect title = row.cut_left(166);
  canvas.text(drill_title(state), title.at(0, 0.36F),
              {.size = 19, .weight = gfx::Weight::bold, .max_width = title.w - 8});
  canvas.text(
      ui::tr("{} of {} drills passed", std::popcount(state.drills_passed), rules::drill_count),
      title.at(0, 0.7F), {.size = 13, .colour = theme::muted, .max_width = title.w - 8});
  for (int drill = 1; drill <= rules::drill_count; ++drill) {
    drill_button(stage, state, striker, drill,
                 Rect::around(row.column(drill - 1, rules::drill_count, 0).centre(), {31, 31}), 15);
  }
}

}  // namespace

bool drill_button(const Stage& stage, const rules::State& state, Striker& striker, int drill,
                  const Rect& cell, float radius) {
  gfx::Canvas& canvas = stage.canvas;
  const bool playing = !stage.source.info().local_seats.empty();
  const ui::Touch touch =
      playing ? stage.ui.touch(rules::drill_numbered(drill).title, cell) : ui::Touch{};
  const bool passed = rules::has(state.drills_passed, drill - 1);
  const bool passed_before = playing && stage.progress.value(drill_key(drill)) != 0;
  canvas.circle(cell.centre(), radius,
                (passed ? theme::good : theme::raised).lighter(0.2F * touch.warmth));
  if (drill == state.drill) {
    canvas.ring(cell.centre(), radius + 3, 2, theme::gold);
  }
  canvas.text(std::to_string(drill), cell.centre(),
              {radius - 1,
               passed          ? theme::night
               : passed_before ? theme::good
                               : theme::text,
               gfx::Weight::bold, gfx::Align::centre});
  if (touch.clicked) {
    striker.send(stage, {rules::action::set_up, {drill}});
  }
  return touch.clicked;
}

std::string drill_key(int drill) {
  return fmt::format("pool.drill.{}", drill);
}

void Header::roll_in(const Stage& stage, const Show& show, BallLook rest, float from_x) {
  float& arrival = arrival_[rest.ball];
  arrival = show.jumped() ? 1 : std::min(1.0F, arrival + stage.seconds / arrival_seconds);
  const float to_go = (from_x - rest.centre.x) * (1 - gfx::ease::out(arrival));
  looks_.push_back({rest.ball, rest.centre + Vec2{to_go, 0},
                    Orientation{}.turned({0, to_go / rest.radius, 0}), rest.radius,
                    gfx::ease::between(arrival, 0, 0.15F)});
}

// A plate for a compact screen. It has no room to name the group, so it shows what is left of it.
void Header::draw_line(const Stage& stage, const Show& show, Seat seat, const std::string& name,
                       Rect line) {
  constexpr int group_size = 7;
  gfx::Canvas& canvas = stage.canvas;
  const rules::State& state = show.state();
  const gfx::Colour colour = theme::seats[index(seat)];
  canvas.box(line, line.h / 2,
             state.turn == seat ? mix(theme::raised, colour, 0.2F) : theme::panel);
  canvas.outline(line, line.h / 2, 1, state.turn == seat ? colour : theme::edge);
  {
    const auto view = canvas.transformed({line.h / 48, line.cut_left(line.h, 6).centre()});
    draw_clock(stage, state, seat, {});
  }
  const float pitch = std::min(line.h - 6, line.w * 0.085F);
  const Rect tray = line.cut_right(pitch * group_size + 6).cut_left(pitch * group_size);
  if (state.race > 1) {
    canvas.text(fmt::format("{}/{}", state.players[index(seat)].racks, state.race),
                line.cut_right(26, 2).centre(),
                {13, theme::gold, gfx::Weight::heavy, gfx::Align::centre});
  }
  canvas.text(name, line.at(0, 0.5F),
              {.size = 14, .weight = gfx::Weight::bold, .max_width = line.w - 4});
  const rules::Group group = state.players[index(seat)].group;
  rules::BallSet left =
      group == rules::Group::open ? 0 : rules::balls_of(group) & rules::situation_of(state).balls;
  left = left == 0 && group != rules::Group::open ? rules::only(rules::eight_ball) : left;
  for (int slot = 0; slot < group_size; ++slot) {
    canvas.ring(tray.column(slot, group_size, 0).centre(), pitch * 0.36F, 1, theme::edge);
  }
  for (int slot = 0; const int ball : rules::Each(left)) {
    looks_.push_back({ball, tray.column(slot++, group_size, 0).centre(), {}, pitch * 0.47F});
  }
}

void Header::draw_spares(const Stage& stage, const Show& show, const Striker& striker) {
  const Page& page = striker.page();
  const float size = std::min(tray_ball_size, page.spare.w / 32);
  stage.canvas.box(page.spare, page.spare.h / 2, {theme::night, theme::well.lighter(0.04F)});
  stage.canvas.outline(page.spare, page.spare.h / 2, 1, theme::edge);
  rules::BallSet spare = rules::object_balls & ~rules::situation_of(show.state()).balls;
  for (const rules::Pot& pot : show.fresh_pots()) {
    spare |= rules::only(pot.ball) & rules::object_balls;
  }
  for (const int ball : rules::Each(rules::object_balls)) {
    const Vec2 slot = page.spare_slot(ball);
    stage.canvas.ring(slot, size * 0.75F, 1.2F, theme::edge);
    if (rules::has(spare, ball) &&
        (striker.doing() != Striker::Doing::placing || striker.held_ball() != ball)) {
      roll_in(stage, show, {ball, slot, {}, size}, slot.x + 10);
    }
  }
}

void Header::draw_plate(const Stage& stage, const Show& show, Seat seat, const std::string& name) {
  gfx::Canvas& canvas = stage.canvas;
  const rules::State& state = show.state();
  // The second player's plate is the mirror image of the first's.
  const float side = seat == Seat{0} ? -1 : 1;
  const auto at = [side](float from_edge, float down) {
    return header_area.centre() + Vec2{side * (header_area.w / 2 - from_edge), down};
  };
  const Rect plate = Rect::around(at(plate_width / 2, 0), {plate_width, header_area.h});
  float& spotlight = spotlight_[index(seat)];
  const float wanted = state.turn == seat ? 1 : 0;
  spotlight = show.jumped() ? wanted : gfx::ease::approach(spotlight, wanted, 9, stage.seconds);
  const gfx::Colour colour = theme::seats[index(seat)];
  canvas.shadow(plate, theme::panel_radius, 16, colour.faded(0.35F * spotlight));
  canvas.box(plate, theme::panel_radius,
             {gfx::mix(theme::panel, theme::raised, 0.3F + 0.7F * spotlight), theme::panel});
  canvas.outline(plate, theme::panel_radius, 1.5F, gfx::mix(theme::edge, colour, spotlight));
  draw_clock(stage, state, seat, at(36, 0));

  const gfx::Align align = side < 0 ? gfx::Align::left : gfx::Align::right;
  canvas.text(name, at(72, -10), {19, theme::text, gfx::Weight::bold, align, 132});
  canvas.text(group_words(state, seat), at(72, 14),
              {14, theme::muted, gfx::Weight::regular, align, 132});

  constexpr float first_slot = 230;
  constexpr float last_slot = first_slot + (tray_slots - 1) * tray_pitch;
  canvas.capsule(at(first_slot, 0), at(last_slot, 0), 35,
                 {theme::night, theme::well.lighter(0.04F)});
  for (int slot = 0; slot < tray_slots; ++slot) {
    canvas.ring(at(first_slot + static_cast<float>(slot) * tray_pitch, 0), 9, 1.2F, theme::edge);
  }
  const Tray tray = tray_of(show, seat);
  const float pitch = (last_slot - first_slot) /
                      std::max<float>(tray_slots - 1, static_cast<float>(tray.size()) - 1);
  for (std::size_t slot = 0; slot < tray.size(); ++slot) {
    roll_in(stage, show,
            {tray[slot], at(first_slot + static_cast<float>(slot) * pitch, 0), {}, tray_ball_size},
            at(last_slot, 0).x);
  }
}

void Header::draw(const Stage& stage, const Show& show, Striker& striker, const Names& names) {
  const rules::State& state = show.state();
  looks_.clear();
  const Page& page = striker.page();
  Rect room = page.header;
  if (state.style == rules::Style::practice) {
    if (page.compact) {
      stage.canvas.text(drill_title(state), room.cut_top(page.turned ? 24 : room.h).at(0, 0.5F),
                        {.size = 17, .weight = gfx::Weight::bold, .max_width = 170});
    } else {
      draw_drills(stage, state, striker);
    }
    draw_spares(stage, show, striker);
  } else if (page.compact) {
    for (const int seat : {0, 1}) {
      draw_line(stage, show, seat_at(seat), names.at(seat),
                page.turned ? room.cut_top(25, 2) : room.column(seat, 2, 12));
    }
  } else {
    draw_score(stage.canvas, state);
    draw_plate(stage, show, Seat{0}, names[0]);
    draw_plate(stage, show, Seat{1}, names[1]);
  }
  draw_balls(stage.canvas, looks_);
  for (int ball = 0; ball < rules::ball_count; ++ball) {
    if (std::ranges::count(looks_, ball, &BallLook::ball) == 0) {
      arrival_[ball] = 0;
    }
  }
}

}  // namespace orbcade::client::pool
