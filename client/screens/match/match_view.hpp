// One live match in the window: its scene, the player's controls, and the countdown.
#pragma once

#include "client/games/game_entry.hpp"
#include "client/profile/settings.hpp"
#include "client/screens/match/countdown.hpp"
#include "client/session/live_match.hpp"

namespace orbcade::client {

class MatchView {
 public:
  MatchView(Shell& shell, const Settings& settings, std::shared_ptr<session::LiveMatch> match,
            std::unique_ptr<Scene> scene);

  // Gives the scene this frame's input; with `listening` false, releases whatever was held.
  void control(bool listening);
  void draw(gfx::Rect window);

  const std::shared_ptr<session::LiveMatch>& match() const { return match_; }
  Scene& scene() const { return *scene_; }
  bool two_sets_of_keys() const { return key_seats().size() > 1; }
  // The match is over, and its last animations have had their time.
  bool finished() const;
  // Everybody at this computer is out of a round that goes on.
  bool is_sitting_out() const;

 private:
  FixedList<Seat, max_seats> key_seats() const;
  Stage stage() const;
  void draw_absences(gfx::Rect window) const;
  void draw_longer_delay(const gfx::Rect& window);
  void draw_lines(const gfx::Rect& window) const;
  void rumble();
  void note_corrections();
  void trace();

  Shell& shell_;
  const Settings& settings_;
  std::shared_ptr<session::LiveMatch> match_;
  const GameEntry& entry_;
  std::unique_ptr<Scene> scene_;
  std::vector<Binding> bindings_;
  std::optional<ControlMapper> mapper_;
  bool listening_ = false;
  Countdown countdown_;
  std::array<float, max_seats> jolts_{};
  float since_end_ = 0;
  int corrections_ = 0;
  int told_delay_ = 0;
  std::array<std::string, max_seats + 1> traced_;
};

}  // namespace orbcade::client
