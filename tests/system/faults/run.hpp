// One seeded run: players come and play while things go wrong, all is mended, and the record is
// audited. The same seed gives the same run, byte for byte.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace orbcade::faults {

// How often each thing happened: "fault: crash", "game: pool", "ended: resigned" and so on.
using Tally = std::map<std::string, std::int64_t>;

struct Report {
  std::string violation;     // the first invariant that failed; empty if none did
  std::uint64_t digest = 0;  // of every byte that a client was sent, and when
  Tally tally;
};

// With `trace`, it tells the story on stderr.
Report run_seed(std::uint64_t seed, bool trace = false);

}  // namespace orbcade::faults
