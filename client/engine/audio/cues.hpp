// The effects that menus and all games share.
#pragma once

#include "client/engine/audio/sound.hpp"

namespace orbcade::audio::cue {

constexpr Tone chime(float hz, float delay, float decay, float gain = 0.2F) {
  return {.wave = Wave::bell, .hz = hz, .delay = delay, .decay = decay, .gain = gain};
}

inline constexpr Effect hover{{.hz = 1400, .decay = 0.03F, .gain = 0.05F}};
inline constexpr Effect press{{.hz = 620, .end_hz = 930, .decay = 0.09F, .gain = 0.25F},
                              {.wave = Wave::noise, .hz = 3500, .decay = 0.015F, .gain = 0.1F}};
inline constexpr Effect back{{.hz = 620, .end_hz = 390, .decay = 0.11F, .gain = 0.22F}};
inline constexpr Effect refuse{
    {.wave = Wave::reed, .hz = 196, .decay = 0.12F, .gain = 0.2F},
    {.wave = Wave::reed, .hz = 165, .delay = 0.09F, .decay = 0.2F, .gain = 0.2F}};
inline constexpr Effect notice{chime(784, 0, 0.4F), chime(1175, 0.09F, 0.6F)};
inline constexpr Effect count{{.wave = Wave::reed, .hz = 523, .decay = 0.25F, .gain = 0.25F}};
inline constexpr Effect go{{.wave = Wave::reed, .hz = 1047, .decay = 0.6F, .gain = 0.22F},
                           chime(784, 0, 0.7F)};
inline constexpr Effect victory{chime(523, 0, 0.5F),     chime(659, 0.11F, 0.5F),
                                chime(784, 0.22F, 0.5F), chime(1047, 0.36F, 1.8F),
                                chime(659, 0.36F, 1.8F), chime(1568, 0.5F, 1.6F, 0.1F)};
inline constexpr Effect defeat{chime(392, 0, 0.6F), chime(349, 0.2F, 0.6F), chime(311, 0.4F, 0.7F),
                               chime(262, 0.65F, 1.6F)};

}  // namespace orbcade::audio::cue
