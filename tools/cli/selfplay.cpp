#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/record_selfplay.hpp"
#include "tools/cli/out_files.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {

int run_selfplay(const SelfplayOptions& options, Style style) {
  Setup setup = requested_setup(options.game);
  setup.max_ticks =
      std::min(setup.max_ticks, options.max_ticks > 0 ? options.max_ticks : INT32_MAX);
  const Mode& mode = find_mode(find_game(catalogue(), setup.game), setup.mode);
  std::vector<int> levels = options.levels;
  // Seats that no level is given for play at the last one.
  const int last_level = levels.empty() ? default_bot_level : levels.back();
  levels.resize(std::max<std::size_t>(levels.size(), mode.min_seats), last_level);

  const Progress progress("played", options.matches);
  for (int match = 0; match < options.matches; ++match) {
    progress.show(match);
    const replay::Replay played =
        replay::record_selfplay(catalogue(), setup, levels, options.seed + match);
    const replay::Header& header = played.header;
    if (!options.out.empty()) {
      save_replay(played, std::filesystem::path(options.out) /
                              (header.match + std::string(replay::extension)));
    }
    progress.clear();
    print_match(match_line(header.match, header.setup, header.players, *played.result), style);
  }
  return exit_good;
}

}  // namespace orbcade::cli
