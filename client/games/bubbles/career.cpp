#include "client/games/bubbles/career.hpp"

#include "client/games/bubbles/art/art.hpp"
#include "client/games/bubbles/rivals.hpp"
#include "common/games/bubbles/rules/state.hpp"

namespace orbcade::client::bubbles {
namespace {

using gfx::Icon;

const rules::Player& own(const Play& play) {
  return state_of<rules::State>(play.world).players[index(play.seat)];
}

// Of the latest shot, once it has landed.
rules::Impact latest_impact(const Play& play) {
  return own(play).has_bubble_in_the_air() ? rules::Impact{}
                                           : own(play).impact.value_or(rules::Impact{});
}

constexpr std::array achievements{
    Achievement{"bubbles.bank", "Off the Cushion", "Bounce a shot off a wall, and pop a set.",
                Icon::redo,
                [](const Play& play) {
                  return own(play).shot.landing.bounces > 0 &&
                         latest_impact(play).removal.popped_count() > 0;
                }},
    Achievement{"bubbles.drop_4", "Cut Loose", "Drop four bubbles by popping what they hang from.",
                Icon::down,
                [](const Play& play) { return latest_impact(play).removal.dropped_count() >= 4; }},
    Achievement{"bubbles.drop_12", "Landslide", "Drop twelve bubbles with one shot. Aim high!",
                Icon::download,
                [](const Play& play) { return latest_impact(play).removal.dropped_count() >= 12; }},
    Achievement{"bubbles.block", "Blocked",
                "In versus, cancel bubbles that are on their way with a drop of your own.",
                Icon::undo, [](const Play& play) { return latest_impact(play).offset > 0; }},
    Achievement{"bubbles.reaction", "Domino Effect",
                "Turn on chain reactions in versus, and set one off.", Icon::link,
                [](const Play& play) { return own(play).reaction.has_value(); }},
    Achievement{"bubbles.par", "On Par",
                "Earn three stars in a puzzle. Swapping bubbles saves shots.", Icon::star,
                [](const Play& play) { return play.figure("stars") == 3; }},
    Achievement{
        "bubbles.half", "Halfway There", "Clear puzzle 50, or a later one.", Icon::flag,
        [](const Play& play) { return play.won && play.progress.value("bubbles.furthest") >= 50; }},
    Achievement{"bubbles.all", "Century", "Clear puzzle 100.", Icon::trophy,
                [](const Play& play) {
                  return play.won && play.progress.value("bubbles.furthest") >= 100;
                }},
    Achievement{"bubbles.endless", "Holding Back the Tide", "Last for fifteen rows in Endless.",
                Icon::podium, [](const Play& play) { return play.figure("rows") >= 15; }},
    Achievement{"bubbles.journey", "Light of the North", "Beat every rival at Bubbles.",
                Icon::crown,
                [](const Play& play) {
                  return rivals_beaten(play.progress, "bubbles") >= std::ssize(rivals);
                }},
};

constexpr std::array tallies{
    Tally{Tally::Kind::record, "bubbles.endless", "Best endless score", "score", {"endless"}},
    Tally{Tally::Kind::record, "bubbles.rows", "Most rows survived", "rows", {"endless"}},
    Tally{Tally::Kind::record, "bubbles.sent", "Most sent in a match", "sent", {"versus", "teams"}},
    Tally{Tally::Kind::total,
          "bubbles.popped",
          "Bubbles popped",
          "popped",
          {"versus", "teams", "endless", "puzzle"}},
    Tally{Tally::Kind::total,
          "bubbles.dropped",
          "Bubbles dropped",
          "dropped",
          {"versus", "teams", "endless", "puzzle"}},
};

}  // namespace

Career career() {
  return {
      {rivals, {.game = "bubbles", .mode = "versus", .settings = {{"colours", 5}}}, "sent", 4, 108},
      achievements,
      tallies};
}

}  // namespace orbcade::client::bubbles
