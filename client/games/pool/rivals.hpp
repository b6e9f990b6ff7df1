// The rivals of the journey, from the first to the last.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::pool {

using audio::Wave;

inline constexpr std::array rivals{
    Rival{"Milo",
          {Skin::gold, Eyes::sleepy, Mouth::small, Hat::beanie, Trim::freckles},
          1,
          BotStyle::dreamy,
          "Only came in to get out of the rain.",
          {"Is this the end I hit it with?", "It went in! Did you see?",
           "Oh, so that is how it is done.", "I won? Nobody will believe me.",
           "That was fun. Try Dot next!"},
          {Wave::triangle, 330, 8}},
    Rival{"Dot",
          {Skin::rose, Eyes::glasses, Mouth::smile, Hat::flower, Trim::blush},
          1,
          BotStyle::usual,
          "Takes the easy pot, and hopes for another.",
          {"Forty years I have played here, dear.", "Still got it!", "Ooh, nicely done.",
           "Never mind, dear. Have a biscuit.", "Lovely. Off to the roof with you!"},
          {Wave::reed, 420, 10}},
    Rival{"Bruno",
          {Skin::orange, Eyes::keen, Mouth::teeth, Hat::bandana, Trim::none},
          2,
          BotStyle::harassing,
          "Hits everything as hard as he can.",
          {"Stand back from the table.", "Boom! Right through the pocket!",
           "Hey! That was hardly a tap!", "Power wins. It always does.",
           "Maybe I should slow down a bit."},
          {Wave::reed, 130, 12}},
    Rival{"Vera",
          {Skin::slate, Eyes::lashes, Mouth::smirk, Hat::bow, Trim::none},
          3,
          BotStyle::safe,
          "Would rather hide the cue ball than take a risk.",
          {"I am in no hurry. Are you?", "Only when it is certain.",
           "I left you that? How careless.", "Patience pays.", "You found a way out every time."},
          {Wave::sine, 360, 8}},
    Rival{"Enzo",
          {Skin::lilac, Eyes::shades, Mouth::smirk, Hat::top_hat, Trim::moustache},
          4,
          BotStyle::bold,
          "Loves a bank, a kick or a combination.",
          {"A straight pot? How dull.", "Ta-da! No applause, please.",
           "Not bad. But where was the drama?", "And for my last trick: you lose.",
           "Bravo! The stage is yours."},
          {Wave::fm, 240, 13}},
    Rival{"Odessa",
          {Skin::snow, Eyes::keen, Mouth::small, Hat::crown, Trim::none},
          5,
          BotStyle::usual,
          "Thinks three balls ahead, and seldom misses.",
          {"Break well. You may not get another turn.", "And now the next one.",
           "Good. Keep that up.", "Come back soon. You are getting closer.",
           "The table is yours, champion."},
          {Wave::bell, 280, 7}},
};

}  // namespace orbcade::client::pool
