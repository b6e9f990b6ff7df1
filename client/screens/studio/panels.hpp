// The pages of the viewer's side panel.
#pragma once

#include <utility>

#include "client/screens/studio/model/inspection.hpp"
#include "client/screens/studio/playback_controls.hpp"

namespace orbcade::client::studio {

// Each seat's latest inputs, and the chat.
void inputs_page(ui::Ui& ui, const ReplayPlayer& replay_player, Rect area);

// A graph of each figure that ever changes. A click on one seeks.
void graphs_page(ui::Ui& ui, ReplayPlayer& replay_player, const Rect& area);

class StatePage {
 public:
  void frame(ui::Ui& ui, const ReplayPlayer& replay_player, Rect area);
  // True if the search had the keyboard.
  bool stop_typing() { return std::exchange(typing_, false); }

 private:
  void search_field(ui::Ui& ui, const Rect& area);

  std::string search_;
  bool typing_ = false;
  bool changes_only_ = false;
  std::shared_ptr<const ReplayIndex> replay_index_;
  Tick tick_{};
  std::vector<FieldRow> rows_;
};

struct ReviewChoice {
  std::shared_ptr<const TurningPoint> point;
  bool better = false;  // the bot's line, not the one that was played
};

// Returns what was clicked.
std::optional<ReviewChoice> review_page(ui::Ui& ui, const session::MatchInfo& info,
                                        const Review& review, const ReviewChoice& shown, Rect area);

// "The top bot avoids the foul."
std::string advice(const TurningPoint& point);

}  // namespace orbcade::client::studio
