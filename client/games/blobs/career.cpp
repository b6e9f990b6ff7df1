#include "client/games/blobs/career.hpp"

#include "client/games/blobs/art/blob_sets.hpp"
#include "client/games/blobs/rivals.hpp"
#include "common/games/blobs/rules/state.hpp"

namespace orbcade::client::blobs {
namespace {

using gfx::Icon;

// What lessons and puzzles set out for the player does not count.
rules::Record own_work(const Play& play) {
  const auto& state = state_of<rules::State>(play.world);
  return state.exercise == 0 ? state.boards[index(play.seat)].record : rules::Record{};
}

constexpr std::array achievements{
    Achievement{"blobs.lessons", "Top of the Class", "Finish the tutorial.", Icon::flag,
                [](const Play& play) { return play.won && play.world.mode().name == "tutorial"; }},
    Achievement{"blobs.chain_2", "Knock-On",
                "Make a chain of two: let blobs fall into a second pop.", Icon::link,
                [](const Play& play) { return own_work(play).best_chain >= 2; }},
    Achievement{
        "blobs.chain_5", "Staircase",
        "Make a chain of five. Stack threes side by side, each with a fourth above the next.",
        Icon::podium, [](const Play& play) { return own_work(play).best_chain >= 5; }},
    Achievement{"blobs.chain_9", "Showstopper",
                "Make a chain of nine. The lessons in Technique show how.", Icon::star,
                [](const Play& play) { return own_work(play).best_chain >= 9; }},
    Achievement{"blobs.colours", "Double Scoop",
                "Pop two colours at the same moment, for a bigger attack.", Icon::plus,
                [](const Play& play) { return own_work(play).most_colours >= 2; }},
    Achievement{"blobs.group", "Big Friendly Blob", "Pop a group of seven or more.", Icon::expand,
                [](const Play& play) { return own_work(play).largest_group >= 7; }},
    Achievement{"blobs.all_clear", "Spotless",
                "Clear the whole board. Your next chain hits harder.", Icon::check,
                [](const Play& play) { return own_work(play).all_clears > 0; }},
    Achievement{"blobs.offset", "Not Today",
                "Cancel six garbage blobs in your tray with chains of your own.", Icon::undo,
                [](const Play& play) { return own_work(play).offset >= 6; }},
    Achievement{"blobs.sent", "Downpour", "Send 150 garbage blobs in one match.", Icon::down,
                [](const Play& play) { return own_work(play).sent >= 150; }},
    Achievement{"blobs.journey", "Star of the Fair", "Beat every rival at Falling Blobs.",
                Icon::crown,
                [](const Play& play) {
                  return rivals_beaten(play.progress, "blobs") >= std::ssize(rivals);
                }},
};

constexpr std::array tallies{
    Tally{Tally::Kind::record,
          "blobs.chain",
          "Longest chain",
          "best_chain",
          {"versus", "teams", "arcade", "marathon"}},
    Tally{Tally::Kind::record, "blobs.sent", "Most sent in a match", "sent", {"versus", "teams"}},
    Tally{Tally::Kind::record, "blobs.arcade", "Best arcade score", "score", {"arcade"}},
    Tally{Tally::Kind::record, "blobs.marathon", "Best marathon score", "score", {"marathon"}},
    Tally{Tally::Kind::total,
          "blobs.pieces",
          "Pairs placed",
          "pieces",
          {"versus", "teams", "arcade", "marathon", "drill"}},
};

}  // namespace

Career career() {
  return {{rivals, {.game = "blobs", .mode = "versus"}, "sent", 4, 156},
          achievements,
          tallies,
          {blob_sets()}};
}

}  // namespace orbcade::client::blobs
