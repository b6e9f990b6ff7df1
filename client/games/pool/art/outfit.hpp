// The cloths, cues and ball sets that the player can choose from.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::pool {

struct Cloth {
  Prize prize;
  gfx::Colour colour;
  gfx::Colour wood;
};

struct CueWood {
  Prize prize;
  gfx::Colour shaft;
  gfx::Colour butt;
  gfx::Colour rings;
};

// In each, a ball keeps its hue and its number.
enum class Finish : std::uint8_t { classic, marble, pearl, neon };

inline constexpr std::array cloths{
    Cloth{{"Sea green"}, gfx::rgb(0x17917c), gfx::rgb(0x7a3a1e)},
    Cloth{{"Tournament blue", {}, 1}, gfx::rgb(0x2185c5), gfx::rgb(0x30323f)},
    Cloth{{"Claret", {}, 3}, gfx::rgb(0x9c3550), gfx::rgb(0x4d2a1c)},
    Cloth{{"Slate", "pool.clean"}, gfx::rgb(0x66738a), gfx::rgb(0xb07a45)},
    Cloth{{"Royal purple", {}, 6}, gfx::rgb(0x6f58b0), gfx::rgb(0xa8802c)}};

inline constexpr std::array cue_woods{
    CueWood{{"Maple"}, gfx::rgb(0xf3d9a8), gfx::rgb(0x3b1c12), gfx::rgb(0xf2f4fa)},
    CueWood{{"Rosewood", "pool.draw"}, gfx::rgb(0xd98f66), gfx::rgb(0x8c1f2b), gfx::rgb(0xffd76a)},
    CueWood{{"Carbon", "pool.bank"}, gfx::rgb(0x3c4150), gfx::rgb(0x15161d), gfx::rgb(0xff5d73)},
    CueWood{{"Glacier", {}, 4}, gfx::rgb(0xe6f6ff), gfx::rgb(0x4aa8e8), gfx::rgb(0xffffff)},
    CueWood{{"Gold", "pool.run_out"}, gfx::rgb(0xffd76a), gfx::rgb(0xb8791a), gfx::rgb(0xfff6d8)}};

struct Outfit {
  int cloth = 0;
  int cue = 0;
  Finish balls = Finish::classic;
};

Outfit outfit_of(const Progress& progress);
std::vector<Wardrobe> wardrobes();

}  // namespace orbcade::client::pool
