#include "client/screens/studio/replay_scene.hpp"

#include "client/games/catalogue/entries.hpp"
#include "client/games/portrait.hpp"
#include "common/core/clock_text.hpp"
#include "common/core/error.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"

namespace orbcade::client::studio {

std::shared_ptr<const ReplayIndex> load_replay_index(const std::filesystem::path& file) {
  try {
    return std::make_shared<const ReplayIndex>(catalogue(), replay::load(file));
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", file.string(), fault.what()));
  }
}

ReplayScene::ReplayScene(std::shared_ptr<const ReplayIndex> replay_index,
                         std::vector<TimedInput> gestures)
    : replay_player_(std::move(replay_index), std::move(gestures)),
      entry_(find_entry(replay_player_.info().setup.game)),
      scene_(entry_.make_scene(replay_player_.info())) {}

void ReplayScene::draw(ui::Ui& ui, audio::Audio& audio, const Preferences& preferences,
                       const Rect& area, double seconds) {
  gfx::Canvas& canvas = ui.canvas();
  const Rect pixels = canvas.transform().to_outer(area);
  const auto clip = canvas.clipped(area);
  const auto scope = canvas.in_pixels();
  scene_->draw({.source = replay_player_,
                .canvas = canvas,
                .ui = ui,
                .audio = audio,
                .preferences = preferences,
                .progress = no_progress_,
                .area = pixels,
                .seconds = static_cast<float>(seconds)});
}

std::string players_text(std::span<const Player> players) {
  if (players.size() == 2) {
    return tr("{} vs {}", shown_name(players, Seat{0}), shown_name(players, Seat{1}));
  }
  std::string names;
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    names += names.empty() ? "" : ", ";
    names += shown_name(players, seat_at(seat));
  }
  return names;
}

std::string match_clock(Tick tick) {
  return clock_text(number(tick) / ticks_per_second);
}

}  // namespace orbcade::client::studio
