// What both of Ripple's scenes share: the field on screen, aiming, circles and notes.
#pragma once

#include <optional>

#include "client/games/scene.hpp"
#include "common/games/ripple/rules/state.hpp"

namespace orbcade::client::ripple {

namespace rules = orbcade::ripple;
using gfx::Colour;
using gfx::Rect;
using gfx::Vec2;

inline constexpr Vec2 design_size{1280, 720};

enum class Action : std::uint8_t { left, right, up, down, click };

// Where the field lies in the canvas's coordinates.
struct Pond {
  Rect field;           // where the centres of dots can be
  Rect water;           // what is shown: a little more, or on a card less
  bool turned = false;  // on its side, to suit a tall card or screen

  // The field centred in `room`, as large as it fits.
  static Pond within(const Rect& room);
  static Pond covering(const Rect& card);

  float scale() const { return std::max(field.w, field.h) / rules::field_width; }
  float length(int units) const { return static_cast<float>(units) * scale(); }
  Vec2 place(rules::Point point) const {
    return field.corner() + (turned ? Vec2{point.y, point.x} : Vec2{point.x, point.y}) * scale();
  }
  // The nearest point of the field.
  rules::Point point_at(Vec2 place) const;
};

// Where a scene has its strip of figures or sliders, and its pond.
struct Page {
  // `upright_strip` is how tall the strip is on an upright screen, below the shell's buttons.
  Page(const Stage& stage, const Rect& wide_strip, float upright_strip);

  gfx::Transform view;  // to pixels
  bool compact = false;
  Rect strip;
  Rect second_strip;  // only on an upright screen
  Pond pond;
};

void draw_water(gfx::Canvas& canvas, const Pond& pond, Colour colour);

// rules::radius_at for an age between two ticks, in field units.
float radius_between(float age, rules::Sizes sizes);

// A glassy circle with a bright rim.
void draw_circle(gfx::Canvas& canvas, Vec2 centre, float radius, Colour colour);

// Each local seat's sight, moved by the pointer, the keys or a stick.
class Sights {
 public:
  // The seats that clicked in this frame. A finger clicks as it lifts: where it tapped, or else at
  // the sight, which stands clear above a finger that has moved.
  FixedList<Seat, max_seats> read(const Stage& stage, const Controls& controls, const Page& page);
  rules::Point aim(Seat seat) const { return aims_[index(seat)].value_or(middle); }
  void draw(gfx::Canvas& canvas, const Pond& pond, Seat seat, int radius, Colour colour) const;

 private:
  static constexpr rules::Point middle{rules::field_width / 2, rules::field_height / 2};

  // True if it clicks.
  bool point(const ui::Event& event, const Page& page, Seat seat);

  std::optional<Vec2> touched_at_;
  bool sight_lifted_ = false;
  std::array<std::optional<rules::Point>, max_seats> aims_;  // empty while it is not shown
};

void play_click(audio::Audio& audio, rules::Point where);
// Deeper links ring higher notes of a pentatonic scale.
void play_hit(audio::Audio& audio, rules::Point where, int step, float volume);

}  // namespace orbcade::client::ripple
