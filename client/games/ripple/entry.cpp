#include "client/games/ripple/entry.hpp"

#include "client/games/ripple/art/pictures.hpp"
#include "client/games/ripple/art/venues.hpp"
#include "client/games/ripple/career.hpp"
#include "client/games/ripple/levels/level_map.hpp"
#include "client/games/ripple/scene/pond.hpp"
#include "client/games/ripple/scene/scenes.hpp"

namespace orbcade::client::ripple {
namespace {

using ui::Key;

// In the order of Action.
constexpr std::array actions{
    ActionSpec{"left", "Aim left", {{Key::left, Key::a}, {Key::a, Key::left}, Key::pad_left}},
    ActionSpec{"right", "Aim right", {{Key::right, Key::d}, {Key::d, Key::right}, Key::pad_right}},
    ActionSpec{"up", "Aim up", {{Key::up, Key::w}, {Key::w, Key::up}, Key::pad_up}},
    ActionSpec{"down", "Aim down", {{Key::down, Key::s}, {Key::s, Key::down}, Key::pad_down}},
    ActionSpec{"click", "Ripple", {{Key::space, Key::enter}, {Key::space, Key::enter}, Key::pad_a}},
};

constexpr std::array tips{
    Tip{"One click", "Click the field to start a ripple. It grows, holds, and shrinks away.",
        picture_click,
        "Tap the field to start a ripple. To aim with care, slide your finger: the sight stands "
        "above it until you let go."},
    Tip{"Chain it", "Each dot that a ripple touches becomes a ripple too. Deeper links score more.",
        picture_chain},
    Tip{"Look ahead", "Click where dots are about to gather, not where they are now.",
        picture_ahead},
    Tip{"Get there first",
        "In versus, a dot belongs to the ripple that reaches it first. Go early, or wait and cut "
        "a rival off.",
        picture_first},
};

constexpr std::array<std::string_view, 1> map_settings{"level"};
constexpr std::array extras{
    Extra{.mode = "levels", .open = open_level_map, .own_settings = map_settings}};

std::unique_ptr<Scene> make_scene(const session::MatchInfo& info) {
  return info.mode->name == "sandbox" ? make_sandbox_scene() : make_round_scene();
}

void draw_emblem(gfx::Canvas& canvas, Vec2 centre, float radius) {
  draw_circle(canvas, centre, radius, entry().mood().light);
  canvas.ring(centre, radius * 0.66F, radius * 0.08F, entry().mood().light.lighter(0.4F));
  gfx::draw_orb(canvas, centre, radius * 0.32F, gfx::theme::snow);
}

SoloEnding end_solo(const World& world, const Setup& setup, Progress& /*progress*/) {
  if (setup.mode == "sandbox") {
    return {.headline = std::string(ui::tr("Still waters"))};
  }
  const auto& state = state_of<rules::State>(world);
  const bool finished = state.phase == rules::Phase::ending || state.phase == rules::Phase::over;
  return {.headline = finished ? std::string(ui::tr("Last level cleared!"))
                               : ui::tr("You reached level {}", state.round + 1),
          .detail =
              ui::tr("Tries: {}. Longest chain: {}.", state.fields_laid, state.seats[0].best_chain),
          .score_table = "ripple.levels"};
}

constexpr std::array mode_pictures{
    ModePicture{"versus", picture_first},
    ModePicture{"levels", picture_click, gfx::Icon::star},
    ModePicture{"sandbox", picture_chain},
};

}  // namespace

const GameEntry& entry() {
  static const GameEntry ripple{.game = "ripple",
                                .venues = venues(),
                                .make_scene = make_scene,
                                .actions = actions,
                                .tips = tips,
                                .extras = extras,
                                .card_mode = "versus",
                                .card_bot_level = 3,
                                .end_solo = end_solo,
                                .draw_emblem = draw_emblem,
                                .draw_poster = draw_poster,
                                .mode_pictures = mode_pictures,
                                .career = career()};
  return ripple;
}

}  // namespace orbcade::client::ripple
