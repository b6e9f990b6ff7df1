// The instruments and grooves that tunes share.
#pragma once

#include "client/engine/audio/tune.hpp"

namespace orbcade::audio::band {

inline constexpr Instrument electric_piano{{1, 3.2F, 0.9F}, 0.003F, 2.2F};
inline constexpr Instrument vibraphone{{4, 1.5F, 0.7F}, 0.003F, 2.4F};
inline constexpr Instrument marimba{{4, 2.4F, 0.07F}, 0.002F, 0.8F, false, 0, 1.4F};
inline constexpr Instrument steel_drum{{2.005F, 2.8F, 0.25F}, 0.006F, 1, false, 0, 1.3F};
inline constexpr Instrument bell{{3.5F, 1.9F, 1.2F}, 0.002F, 3, false, 0, 0.9F};
inline constexpr Instrument music_box{{5.01F, 1, 0.3F}, 0.002F, 1.4F, false, 1, 0.9F};
inline constexpr Instrument guitar{{1, 5.5F, 0.3F}, 0.002F, 1.3F, false, 0, 1.1F};
inline constexpr Instrument harp{{2, 2.2F, 0.3F}, 0.002F, 2.6F};
inline constexpr Instrument zither{{3, 3.2F, 0.2F}, 0.002F, 1.7F, false, 0, 1.1F};
inline constexpr Instrument plucked_strings{{1, 3.5F, 0.1F}, 0.004F, 0.45F, false, 0, 1.4F};
inline constexpr Instrument flute{{2, 0.7F, 0}, 0.045F, 0.3F, true, 1, 0.5F};
inline constexpr Instrument clarinet{{2, 2.3F, 0}, 0.02F, 0.15F, true, 0, 0.65F};
inline constexpr Instrument harmonica{{1, 4.4F, 0}, 0.035F, 0.2F, true, 0, 0.5F};
inline constexpr Instrument brass{{1, 5.5F, 2}, 0.025F, 0.18F, true, 0, 0.55F};
inline constexpr Instrument organ{{3, 1.5F, 0}, 0.008F, 0.12F, true, 0, 0.55F};
inline constexpr Instrument chip{{2, 3.6F, 1.5F}, 0.003F, 0.2F, true, 0, 0.55F};
inline constexpr Instrument pad{{1.003F, 1.9F, 0}, 0.5F, 1.8F, true, 0, 0.45F};
inline constexpr Instrument upright_bass{{1, 2.2F, 0.15F}, 0.006F, 1.1F};
inline constexpr Instrument synth_bass{{1, 4, 0.2F}, 0.004F, 0.12F, true, 0, 0.65F};
inline constexpr Instrument deep_bass{{1, 1.2F, 0}, 0.03F, 0.6F, true, 0, 0.5F};

// clang-format off
//                              kick                snare               hat
//                              bass                chords              arpeggio            swing
inline constexpr Groove lounge {"x.........o.....", "....o.......o...", "x...x.o.x...x.o.",
                                "1---3---5---3---", "x-----x---......", "......5.....8.7.", 0.3F};
inline constexpr Groove bossa  {"x.....o.x.....o.", "o.....o.....o...", "x.oox.oox.oox.oo",
                                "1-----5-5-----1-", "x--.x-.x--.x--..", "..5...8...7...5."};
inline constexpr Groove shuffle{"x.......x.......", "....x.......x...", "x.o.x.o.x.o.x.o.",
                                "1---3---5---6-5-", "..x...x...x...x.", "1.3.5.8.5.3.5.3.", 0.28F};
inline constexpr Groove calypso{"x...x...x...x...", "...x..x....x..x.", "o.x.o.x.o.x.o.xo",
                                "1--3--5-1--3--5-", "..x-.x-...x-.x-.", "8..5..3.8..5..3."};
inline constexpr Groove pulse  {"x.......x.o.....", "........x.......", "..x...x...x...xo",
                                "1-----1-1-----5-", "x---------------", "1585158515851585"};
inline constexpr Groove dance  {"x...x...x...x...", "....x.......x...", "o.x.o.x.o.x.o.xo",
                                "1-8-1-8-1-8-5-8-", "x-.x-.x-..x-.x-.", "1358135813581358"};
inline constexpr Groove tiptoe {"x.......x.....o.", "....o.......x...", "x.o.x.o.x.o.x.oo",
                                "1...5...1...5.3.", "..x...x...x...x.", "....8.5.....8.5."};
inline constexpr Groove polka  {"x...x...x...x...", "..o...x...o...xo", "x.x.x.x.x.x.x.x.",
                                "1-..5-..1-..5-..", "..x...x...x...x.", "8.5.8.5.8.5.8531"};
inline constexpr Groove drift  {"o...............", "................", "....o.......o.o.",
                                "1-----------5---", "x---------------", "1.5.8.9.A.9.8.5."};
inline constexpr Groove caravan{"x.....x.x.......", "..o.........x.o.", "o.oox.o.o.oox.oo",
                                "1-----1-5-------", "x---------------", "1..5..8.5..1..5."};
// clang-format on

}  // namespace orbcade::audio::band
