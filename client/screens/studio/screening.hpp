// A replay and the game's own scene that shows it.
#pragma once

#include "client/games/game_entry.hpp"
#include "client/screens/studio/model/projector.hpp"

namespace orbcade::client::studio {

using gfx::Align;
using gfx::Colour;
using gfx::Rect;
using gfx::Vec2;
using gfx::Weight;
using ui::tr;

// Throws BadInput or FileError, naming the file.
std::shared_ptr<const Reel> load_reel(const std::filesystem::path& file);

class Screening {
 public:
  // Throws BadInput for a game that this client cannot show.
  explicit Screening(std::shared_ptr<const Reel> reel, std::vector<TimedInput> gestures = {});

  Projector& projector() { return projector_; }
  const Reel& reel() const { return *projector_.reel(); }
  const GameEntry& entry() const { return entry_; }

  // `area` is in the canvas's current coordinates; `seconds` is the match's since the last call.
  void draw(ui::Ui& ui, audio::Audio& audio, const Preferences& preferences, const Rect& area,
            double seconds);
  bool busy() const { return scene_->busy(); }

 private:
  Projector projector_;
  const GameEntry& entry_;
  std::unique_ptr<Scene> scene_;
  Progress no_progress_;
};

// "Ada vs Bot 3"
std::string players_text(std::span<const Player> players);

// "2:05"
std::string match_clock(Tick tick);

}  // namespace orbcade::client::studio
