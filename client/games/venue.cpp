#include "client/games/venue.hpp"

#include "client/engine/audio/band.hpp"

namespace orbcade::client {
namespace {

namespace band = audio::band;

constexpr audio::Tune space_tune{
    .beats_per_minute = 96,
    .key = 2,
    .scale = audio::Scale::major,
    .groove = band::pulse,
    .lead = band::electric_piano,
    .answer = band::bell,
    .harmony = band::pad,
    .bass = band::deep_bass,
    .verse = {"16451625",
              "3--58-7- 6--3--.. 4-6-8-9- 7---5-.. 3--58-9- A--8-6-. 4-6-9-8- 7---...."},
    .chorus = {"45364511",
               "8--6-8A- 9--7-5-. 7--5-79- 8---6-.. 6-8-B-A- 9-7-5-79 8------- ..5-6-7-"},
    .gain = 1.46F};

}  // namespace

const Venue& outer_space() {
  static constexpr Venue venue{"space", "Outer Space", {}, &space_tune};
  return venue;
}

}  // namespace orbcade::client
