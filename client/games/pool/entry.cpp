#include "client/games/pool/entry.hpp"

#include "client/games/pool/art/pictures.hpp"
#include "client/games/pool/art/venues.hpp"
#include "client/games/pool/career.hpp"
#include "client/games/pool/scene/table_scene.hpp"

namespace orbcade::client::pool {
namespace {

using ui::Key;

// Players take turns, so two at one computer share the same keys.
constexpr ActionSpec keyed(std::string_view id, std::string_view label, Key key,
                           Key pad = Key::none, Key other = Key::none) {
  return {id, label, {{key, other}, {key, other}, pad}};
}

constexpr std::array actions{
    keyed("left", "Turn left", Key::left, Key::pad_left),
    keyed("right", "Turn right", Key::right, Key::pad_right),
    keyed("up", "Raise the cue", Key::up, Key::pad_up),
    keyed("down", "Lower the cue", Key::down, Key::pad_down),
    keyed("shoot", "Strike (hold), or place", Key::space, Key::pad_a, Key::enter),
    keyed("fine", "Fine aim (hold)", Key::left_shift, Key::pad_l, Key::right_shift),
    keyed("spin", "Spin (hold, with arrows)", Key::s, Key::pad_x),
    keyed("cancel", "Cancel the stroke", Key::backspace, Key::pad_b),
    keyed("pick_up", "Pick up the cue ball", Key::m, Key::pad_y),
    keyed("call", "Call, safety or push out", Key::c, Key::pad_r),
    keyed("extend", "Extend the clock", Key::t),
    keyed("again", "Watch that again", Key::r),
    keyed("undo", "Undo (practice)", Key::z),
    keyed("retry", "Retry (practice)", Key::x),
    keyed("look", "View from behind", Key::v),
};
static_assert(actions.size() == static_cast<std::size_t>(Action::look) + 1);

constexpr std::array tips{
    Tip{"8-ball and 9-ball",
        "In 8-ball, clear your solids or stripes, then pot the 8. In 9-ball, always hit the lowest "
        "ball first, and pot the 9.",
        picture_groups},
    Tip{"Aim, pull, let go",
        "Click or drag to aim; the wheel is finer. Pull the cue back and let go to strike, or push "
        "it home to cancel.",
        picture_aim,
        "Drag anywhere to turn the cue, or tap a ball; the wheel is finer. Pull the cue or the bar "
        "back, and let go to strike."},
    Tip{"Spin",
        "Drag the red dot: above centre the cue ball follows, and below it comes back. Raise the "
        "cue to jump or swerve.",
        picture_spin},
    Tip{"Fouls",
        "Pot the cue ball, or hit the wrong ball first, and your opponent may put the cue ball "
        "anywhere.",
        picture_foul},
};

void draw_eight_ball(gfx::Canvas& canvas, Vec2 centre, float radius) {
  const auto view = canvas.transformed({0.85F * radius / ball_size, centre});
  canvas.glow({}, ball_size * 1.7F, gfx::white.faded(0.35F));
  draw_balls(canvas,
             std::array{BallLook{rules::eight_ball, {}, Orientation{}.turned({0.15, 0.15, 0})}});
}

std::unique_ptr<Scene> make_table_scene(const session::MatchInfo& info) {
  return std::make_unique<TableScene>(info);
}

SoloEnding end_solo(const World& world, const Setup& setup, Progress& /*progress*/) {
  const auto& state = state_of<rules::State>(world);
  if (state.style == rules::Style::practice) {
    return {.score_table = "pool.practice"};
  }
  const bool out_of_time = state.phase == rules::Phase::over && state.players[0].racks == 0;
  return {.headline = std::string(out_of_time ? ui::tr("Out of time") : ""),
          .score_table = state.feet == rules::most_feet
                             ? "pool.clearance"
                             : fmt::format("pool.clearance.{}", setup.setting("table"))};
}

constexpr std::array mode_pictures{
    ModePicture{"casual", picture_eight},
    ModePicture{"tournament", picture_aim, gfx::Icon::trophy},
    ModePicture{"nine-ball", picture_nine},
    ModePicture{"doubles", picture_groups, gfx::Icon::people},
    ModePicture{"clearance", picture_rack, gfx::Icon::flag},
    ModePicture{"practice", picture_spin},
};

}  // namespace

const GameEntry& entry() {
  static const GameEntry description{.game = "pool",
                                     .venues = venues(),
                                     .make_scene = make_table_scene,
                                     .actions = actions,
                                     .tips = tips,
                                     .card_mode = "casual",
                                     .card_bot_level = 3,
                                     .end_solo = end_solo,
                                     .draw_emblem = draw_eight_ball,
                                     .draw_poster = draw_poster,
                                     .position_of = position_of,
                                     .open_position = open_position,
                                     .mode_pictures = mode_pictures,
                                     .career = career()};
  return description;
}

}  // namespace orbcade::client::pool
