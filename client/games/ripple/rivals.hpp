// The rivals of the journey, from the first to the last.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::ripple {

using audio::Wave;

inline constexpr std::array rivals{
    Rival{"Puddle",
          {Skin::mint, Eyes::sleepy, Mouth::smile, Hat::none, Trim::freckles},
          1,
          BotStyle::dreamy,
          "Clicks somewhere, sooner or later.",
          {"I just like the sound it makes.", "Ooh, look at them go!", "Yours is so big!",
           "Plip, plop, I won!", "That was pretty. Thank you!"},
          {Wave::sine, 260, 7}},
    Rival{
        "Lily",
        {Skin::rose, Eyes::round, Mouth::small, Hat::flower, Trim::blush},
        1,
        BotStyle::usual,
        "Picks one dot, and hopes it has friends.",
        {"One click each. Choose well!", "Hello, little dots!", "How did you know they would meet?",
         "The pond likes me today.", "You have a good eye. Off you go!"},
        {Wave::triangle, 560, 11}},
    Rival{
        "Dash",
        {Skin::orange, Eyes::wink, Mouth::teeth, Hat::cap, Trim::none},
        2,
        BotStyle::safe,
        "Clicks at once, before you can take anything.",
        {"A dot in the hand, I always say.", "Mine! Got there first!", "There were that many left?",
         "The early bird gets the dots.", "So waiting works too. Huh."},
        {Wave::fm, 450, 16}},
    Rival{
        "Sable",
        {Skin::lilac, Eyes::sleepy, Mouth::smirk, Hat::wizard, Trim::moustache},
        3,
        BotStyle::bold,
        "Waits for the one perfect moment.",
        {"The stars will tell me when.", "There. All in a line.", "The stars did not mention that.",
         "It was written in the sky.", "I waited a moment too long."},
        {Wave::bell, 200, 7}},
    Rival{"Vesper",
          {Skin::slate, Eyes::keen, Mouth::fangs, Hat::cat_ears, Trim::whiskers},
          4,
          BotStyle::harassing,
          "Lets you go first, and then cuts you off.",
          {"After you. I insist.", "Were those yours? So sorry.", "Hiss! You left me nothing!",
           "Thank you for showing me the way.", "Clever. I had nowhere to pounce."},
          {Wave::reed, 330, 11}},
    Rival{"Hoshi",
          {Skin::gold, Eyes::merry, Mouth::small, Hat::halo, Trim::beard},
          5,
          BotStyle::harassing,
          "Sees every ripple before it starts.",
          {"Be still, and watch the water.", "One drop moves the whole lake.",
           "Ah. You are learning.", "The water will be here tomorrow.",
           "I have nothing left to teach you."},
          {Wave::sine, 180, 6}},
};

}  // namespace orbcade::client::ripple
