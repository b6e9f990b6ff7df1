#include "common/replay/compare.hpp"

#include "common/replay/playback.hpp"
#include "common/replay/state_json.hpp"

namespace orbcade::replay {

std::optional<Difference> compare(Catalogue games, const Replay& first, const Replay& second) {
  if (first.header.setup.game != second.header.setup.game) {
    return Difference{Tick{0}, {"game"}};
  }
  Playback one(games, first);
  Playback other(games, second);
  std::optional<Difference> as_recorded;
  for (Tick tick{};; ++tick) {
    one.run_to(tick);
    other.run_to(tick);
    if (one.world().hash() != other.world().hash()) {
      const std::vector<std::string> fields = differing_fields(one.world(), other.world());
      return Difference{tick, fields.empty() ? std::vector<std::string>{"hash"} : fields};
    }
    if (one.at_end() != other.at_end()) {
      return Difference{tick, {"ticks"}};
    }
    const auto stored = static_cast<std::size_t>(number(tick) / ticks_between_hashes);
    const bool hashes_differ = stored < std::min(first.hashes.size(), second.hashes.size()) &&
                               first.hashes[stored] != second.hashes[stored];
    const bool results_differ =
        one.at_end() && first.result && second.result && first.result != second.result;
    if (!as_recorded && (hashes_differ || results_differ)) {
      as_recorded = Difference{tick, {"stored_hash"}};
    }
    if (one.at_end()) {
      return as_recorded;
    }
  }
}

}  // namespace orbcade::replay
