// The bubble shooter's sound effects.
#pragma once

#include "client/engine/audio/cues.hpp"

namespace orbcade::client::bubbles::sound {

using audio::Effect;
using audio::Wave;
using audio::cue::chime;

inline constexpr Effect launch{
    {.hz = 240, .end_hz = 720, .decay = 0.13F, .gain = 0.35F},
    {.wave = Wave::noise, .hz = 1500, .end_hz = 3200, .decay = 0.08F, .gain = 0.14F}};
inline constexpr Effect bank{{.wave = Wave::triangle, .hz = 880, .decay = 0.05F, .gain = 0.25F},
                             {.wave = Wave::noise, .hz = 4000, .decay = 0.012F, .gain = 0.1F}};
inline constexpr Effect stick{{.hz = 330, .end_hz = 190, .decay = 0.1F, .gain = 0.4F},
                              chime(1980, 0, 0.07F, 0.07F)};
inline constexpr Effect pop{{.hz = 390, .end_hz = 1050, .decay = 0.08F, .gain = 0.3F},
                            chime(523, 0.01F, 0.28F, 0.14F),
                            {.wave = Wave::noise, .hz = 5000, .decay = 0.015F, .gain = 0.12F}};
inline constexpr Effect blast{
    {.hz = 130, .end_hz = 38, .decay = 0.5F, .gain = 0.6F},
    {.wave = Wave::noise, .hz = 1100, .end_hz = 150, .decay = 0.5F, .gain = 0.45F}};
inline constexpr Effect tumble{{.wave = Wave::triangle,
                                .hz = 1250,
                                .end_hz = 320,
                                .delay = 0.1F,
                                .decay = 0.5F,
                                .gain = 0.14F}};
inline constexpr Effect plink{chime(1047, 0, 0.18F, 0.12F)};
inline constexpr Effect swap{
    {.hz = 520, .end_hz = 700, .decay = 0.06F, .gain = 0.2F},
    {.hz = 700, .end_hz = 520, .delay = 0.06F, .decay = 0.06F, .gain = 0.2F}};
inline constexpr Effect descend{{.hz = 95, .end_hz = 48, .decay = 0.4F, .gain = 0.6F},
                                {.wave = Wave::noise, .hz = 420, .decay = 0.22F, .gain = 0.3F}};
inline constexpr Effect rise{
    {.wave = Wave::reed, .hz = 150, .end_hz = 420, .decay = 0.3F, .gain = 0.2F}};
inline constexpr Effect alarm{
    {.wave = Wave::reed, .hz = 622, .decay = 0.1F, .gain = 0.16F},
    {.wave = Wave::reed, .hz = 466, .delay = 0.1F, .decay = 0.16F, .gain = 0.16F}};
inline constexpr Effect hurry{{.wave = Wave::triangle, .hz = 1320, .decay = 0.07F, .gain = 0.2F}};
inline constexpr Effect cleared{chime(659, 0.15F, 0.4F), chime(784, 0.24F, 0.4F),
                                chime(1047, 0.33F, 0.9F)};
inline constexpr Effect out{
    {.wave = Wave::reed, .hz = 330, .end_hz = 82, .decay = 0.8F, .gain = 0.3F}};

}  // namespace orbcade::client::bubbles::sound
