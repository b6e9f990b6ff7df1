// The rivals of the journey, from the first to the last.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::bubbles {

using audio::Wave;

inline constexpr std::array rivals{
    Rival{"Finn",
          {Skin::sky, Eyes::sleepy, Mouth::small, Hat::none, Trim::blush},
          1,
          BotStyle::dreamy,
          "Watches the fish more than the bubbles.",
          {"Oh, hello. Are we playing?", "Was that me?", "Where did all these come from?",
           "Oh. I think I won.", "Good game. Time for a nap."},
          {Wave::sine, 300, 7}},
    Rival{"Coral",
          {Skin::coral, Eyes::lashes, Mouth::laugh, Hat::flower, Trim::freckles},
          1,
          BotStyle::usual,
          "Shoots straight, and never off a wall.",
          {"Three of a colour. Easy!", "Down they go!", "Off the wall? No fair!",
           "The reef is still mine!", "You are ready for deeper water."},
          {Wave::triangle, 500, 12}},
    Rival{"Zap",
          {Skin::gold, Eyes::keen, Mouth::fangs, Hat::headphones, Trim::none},
          2,
          BotStyle::harassing,
          "Fires fast, and aims later.",
          {"Quick quick quick, let us go!", "Zap! Too fast for you!", "Wait, wait, slow down!",
           "Done already? Again!", "You aimed. That is cheating!"},
          {Wave::fm, 560, 18}},
    Rival{"Morag",
          {Skin::blue, Eyes::glasses, Mouth::small, Hat::sailor, Trim::none},
          3,
          BotStyle::safe,
          "Always clears what hangs lowest.",
          {"Mind the line, and the rest will follow.", "Steady as she goes.",
           "All hands to the pumps!", "A calm head wins the day.", "Sunk, fair and square."},
          {Wave::reed, 230, 8}},
    Rival{"Bjorn",
          {Skin::snow, Eyes::keen, Mouth::laugh, Hat::horns, Trim::beard},
          4,
          BotStyle::bold,
          "Saves up for one great avalanche.",
          {"Small pops are for small folk.", "Avalanche!", "By my beard, that stung!",
           "Buried! Ha ha ha!", "A mighty win. I shall sing of it!"},
          {Wave::reed, 110, 9}},
    Rival{"Aurora",
          {Skin::mint, Eyes::lashes, Mouth::smirk, Hat::crown, Trim::none},
          5,
          BotStyle::usual,
          "Banks off both walls, and wastes no shot.",
          {"Few come this far north.", "Just as I planned.", "How bright you shine.",
           "The ice holds. Try again.", "The lights are dancing for you tonight."},
          {Wave::bell, 440, 8}},
};

}  // namespace orbcade::client::bubbles
