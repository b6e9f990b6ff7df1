// The rivals of the journey, from the first to the last.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::blobs {

using audio::Wave;

inline constexpr std::array rivals{
    Rival{"Pip",
          {Skin::mint, Eyes::round, Mouth::teeth, Hat::sprout, Trim::blush},
          1,
          BotStyle::dreamy,
          "Drops the blobs wherever they look pretty.",
          {"I like the green ones best!", "They popped! All by themselves!",
           "Why is it raining grey ones?", "Is it over? Did I do well?",
           "Wow! Show me again one day?"},
          {Wave::sine, 620, 12}},
    Rival{"Clover",
          {Skin::gold, Eyes::merry, Mouth::smile, Hat::rabbit_ears, Trim::whiskers},
          1,
          BotStyle::usual,
          "Pops four of a colour as soon as she can.",
          {"Four together, and pop! Ready?", "Pop, pop, pop!", "Two at once? Is that allowed?",
           "Hop along and try again!", "Chains, eh? I must learn those."},
          {Wave::triangle, 520, 13}},
    Rival{"Nettle",
          {Skin::coral, Eyes::keen, Mouth::fangs, Hat::cat_ears, Trim::whiskers},
          2,
          BotStyle::harassing,
          "Pesters you with one short chain after another.",
          {"Building something? Not for long.", "Jab! Jab! Ha!", "Ow! That was a big one!",
           "Too slow, too slow!", "Fine. You kept your nerve."},
          {Wave::reed, 380, 16}},
    Rival{"Barnaby",
          {Skin::slate, Eyes::glasses, Mouth::small, Hat::beanie, Trim::beard},
          3,
          BotStyle::safe,
          "Keeps a low board, and answers every attack.",
          {"A tidy board is a happy board.", "Return to sender.", "Dear me, what a mess.",
           "Everything in its place.", "Too much to sweep up. Well done."},
          {Wave::triangle, 170, 8}},
    Rival{"Zelma",
          {Skin::lilac, Eyes::lashes, Mouth::laugh, Hat::wizard, Trim::none},
          4,
          BotStyle::bold,
          "Builds one enormous chain. Strike first!",
          {"Wait for it. Wait for it…", "Behold, my masterpiece!", "No! It was nearly finished!",
           "Was it not magnificent?", "You struck at just the right moment."},
          {Wave::fm, 340, 10}},
    Rival{"Magnus",
          {Skin::orange, Eyes::keen, Mouth::smirk, Hat::crown, Trim::moustache},
          5,
          BotStyle::usual,
          "Reads your board as well as his own.",
          {"Roll up! Nobody beats the ringmaster.", "And the crowd goes wild!",
           "Oho! A real contender!", "The show is over. Come again!",
           "Take a bow. The fair is yours."},
          {Wave::reed, 150, 10}},
};

}  // namespace orbcade::client::blobs
