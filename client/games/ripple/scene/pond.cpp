#include "client/games/ripple/scene/pond.hpp"

namespace orbcade::client::ripple {
namespace {

constexpr float shore = 9;          // a dot's radius, so that dots bounce off the rim
constexpr float sight_speed = 620;  // of the design's units a second
constexpr float sight_lift = 72;
constexpr int scale_notes = 13;

constexpr audio::Effect drop{
    {.hz = 260, .end_hz = 720, .decay = 0.14F, .gain = 0.4F},
    {.hz = 131, .decay = 0.6F, .gain = 0.25F},
    {.wave = audio::Wave::noise, .hz = 2400, .decay = 0.02F, .gain = 0.08F}};
constexpr audio::Effect note{
    {.wave = audio::Wave::bell, .hz = 261.63F, .decay = 1.5F, .gain = 0.2F},
    {.hz = 523.25F, .attack = 0.01F, .decay = 0.5F, .gain = 0.07F}};

float pan_of(rules::Point where) {
  return (static_cast<float>(where.x) / rules::field_width - 0.5F) * 1.4F;
}

}  // namespace

Pond Pond::within(const Rect& room) {
  const bool tall = room.h > room.w;
  const float across =
      std::min(std::min(room.w, room.h) - 2 * shore, std::max(room.w, room.h) / 2 - shore);
  const Rect field =
      Rect::around(room.centre(), tall ? Vec2{across, 2 * across} : Vec2{2 * across, across});
  return {field, field.inset(-shore), tall};
}

Page::Page(const Stage& stage, const Rect& wide_strip, float upright_strip)
    : compact(stage.ui.compact()) {
  if (!compact) {
    view = gfx::Transform::fit(design_size, stage.area);
    strip = wide_strip;
    pond = Pond::within({20, 78, 1240, 630});
    return;
  }
  const CompactPage page(stage);
  Rect room = page.area.inset(6);
  view = page.view;
  if (page.upright) {
    strip = room.cut_top(ui::fingertip, 6);
    strip.w -= CompactPage::buttons - 4;
    second_strip = room.cut_top(upright_strip, 6);
  } else {
    room.w -= CompactPage::bar - 4;
    strip = room.cut_top(ui::fingertip, 6);
  }
  pond = Pond::within(room);
}

Pond Pond::covering(const Rect& card) {
  const bool tall = card.h > card.w;
  const float across = std::max(std::min(card.w, card.h), std::max(card.w, card.h) / 2);
  return {Rect::around(card.centre(), tall ? Vec2{across, 2 * across} : Vec2{2 * across, across}),
          card, tall};
}

rules::Point Pond::point_at(Vec2 place) const {
  const Vec2 offset = (place - field.corner()) / scale();
  const Vec2 units = turned ? Vec2{offset.y, offset.x} : offset;
  const auto inside = [](float value, int size) {
    return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(size - 1)));
  };
  return {inside(units.x, rules::field_width), inside(units.y, rules::field_height)};
}

void draw_water(gfx::Canvas& canvas, const Pond& pond, Colour colour) {
  canvas.box(pond.water, shore,
             {colour.lighter(0.03F).faded(0.8F), colour.darker(0.4F).faded(0.8F)});
  canvas.outline(pond.water.inset(-1), shore + 1, 1.5F,
                 {gfx::theme::edge.faded(0.8F), gfx::theme::edge.faded(1.6F)});
}

float radius_between(float age, rules::Sizes sizes) {
  const int whole = static_cast<int>(age);
  return gfx::mix(static_cast<float>(rules::radius_at(whole, sizes)),
                  static_cast<float>(rules::radius_at(whole + 1, sizes)),
                  age - static_cast<float>(whole));
}

void draw_circle(gfx::Canvas& canvas, Vec2 centre, float radius, Colour colour) {
  Colour glass = colour;
  glass.additive = 0.55F;
  canvas.circle(centre, radius, {glass.faded(0.34F), glass.faded(0.16F)});
  canvas.glow(centre + gfx::theme::light * (radius * 0.38F), radius * 0.6F, colour.faded(0.2F));
  canvas.ring(centre, radius, radius * 0.09F, colour.as_light().faded(0.1F));
  canvas.ring(centre, radius, std::max(1.2F, radius * 0.02F),
              {colour.lighter(0.45F).faded(0.95F), colour.faded(0.55F)});
}

bool Sights::point(const ui::Event& event, const Page& page, Seat seat) {
  using Kind = ui::Event::Kind;
  Vec2 place = page.view.to_local(event.at);
  bool clicks = event.kind == Kind::pointer_down && event.button == ui::Button::left;
  if (event.kind == Kind::focus_lost) {
    touched_at_.reset();
  }
  if (event.finger != 0) {
    if (event.kind == Kind::pointer_down) {
      touched_at_ = place;
      sight_lifted_ = false;
    }
    if (!touched_at_) {
      return false;
    }
    sight_lifted_ |= length(place - *touched_at_) > ui::tap_slack;
    place.y -= sight_lifted_ ? sight_lift : 0;
    clicks = event.kind == Kind::pointer_up;
    touched_at_ = clicks ? std::nullopt : touched_at_;
  } else if (!clicks && event.kind != Kind::pointer_move) {
    return false;
  }
  const bool over_water = page.pond.water.contains(place);
  aims_[index(seat)] = over_water ? std::optional(page.pond.point_at(place)) : std::nullopt;
  return clicks && over_water;
}

FixedList<Seat, max_seats> Sights::read(const Stage& stage, const Controls& controls,
                                        const Page& page) {
  const Pond& pond = page.pond;
  const FixedList<Seat, max_seats>& seats = stage.source.info().local_seats;
  FixedList<Seat, max_seats> clicked;
  const auto has_clicked = [&clicked](Seat seat) {
    return std::find(clicked.begin(), clicked.end(), seat) != clicked.end();
  };
  // With two at one computer, the mouse is nearer the player on the right.
  const Seat pointing = seats.back();
  for (const ui::Event& event : controls.pointer_events) {
    if (event.finger <= 1 && !has_clicked(pointing) && point(event, page, pointing)) {
      clicked.push_back(pointing);
    }
  }
  for (const Seat seat : seats) {
    const auto axis = [&](Action less, Action more) {
      return static_cast<int>(controls.held(seat, more)) -
             static_cast<int>(controls.held(seat, less));
    };
    const Vec2 stick = controls.sticks[index(seat)];
    const Vec2 push = stick != Vec2{}
                          ? stick
                          : Vec2{axis(Action::left, Action::right), axis(Action::up, Action::down)};
    if (push != Vec2{}) {
      aims_[index(seat)] =
          pond.point_at(pond.place(aim(seat)) + push * (sight_speed * stage.seconds));
    }
  }
  for (const ActionEvent& event : controls.actions) {
    if (event.down && event.action == static_cast<int>(Action::click) && !has_clicked(event.seat)) {
      clicked.push_back(event.seat);
    }
  }
  return clicked;
}

void Sights::draw(gfx::Canvas& canvas, const Pond& pond, Seat seat, int radius,
                  Colour colour) const {
  if (!aims_[index(seat)]) {
    return;
  }
  constexpr int dashes = 16;
  const Vec2 centre = pond.place(aim(seat));
  const float reach = std::max(pond.length(radius), 8.0F);
  canvas.circle(centre, reach, colour.faded(0.05F));
  for (int dash = 0; dash < dashes; ++dash) {
    canvas.arc(centre, reach, 1.6F, 2 * gfx::pi * static_cast<float>(dash) / dashes,
               gfx::pi / dashes, colour.faded(0.6F));
  }
  canvas.circle(centre, 2.5F, colour);
}

void play_click(audio::Audio& audio, rules::Point where) {
  audio.play(drop, {.pan = pan_of(where)});
}

void play_hit(audio::Audio& audio, rules::Point where, int step, float volume) {
  // Up the scale and down again, so that no chain is too deep for the ear.
  const int swing = step % (2 * scale_notes);
  audio.play(note, {.volume = volume,
                    .pitch = audio::scale_step(std::min(swing, 2 * scale_notes - swing)),
                    .pan = pan_of(where),
                    .jitter = 0.002F});
}

}  // namespace orbcade::client::ripple
