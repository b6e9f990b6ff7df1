// The end of a match: who won and why, figures that count up, and what to do next.
#pragma once

#include "client/engine/effects/particles.hpp"
#include "client/games/shell.hpp"
#include "client/screens/match/chronicle.hpp"
#include "client/session/live_match.hpp"

namespace orbcade::client {

class ResultsPanel {
 public:
  enum class Choice : std::uint8_t {
    none,
    next,
    again,
    new_opponent,
    watch,
    replay,
    review,
    leave
  };

  // What may change while the panel shows.
  struct Rematch {
    bool possible = true;
    bool asked = false;
    std::string note;
    std::vector<int> wins;   // the room's running score, by seat
    bool can_watch = false;  // the room's next match, in place of a rematch
    bool offers_new_opponent = false;
    std::string_view way_back;  // the label of the button that leaves, where it leads somewhere
  };

  // `solo` is for a match played alone; `place` is the score's in its table.
  ResultsPanel(Shell& shell, std::shared_ptr<const session::LiveMatch> match,
               std::optional<SoloEnding> solo, std::optional<int> place);

  void set_awards(std::vector<Award> awards) { awards_ = std::move(awards); }
  Choice draw(Shell& shell, gfx::Rect window, const Rematch& rematch);
  const std::optional<SoloEnding>& solo() const { return solo_; }
  float seconds_shown() const { return age_; }

 private:
  void word_the_outcome();
  void draw_headline(ui::Ui& ui, gfx::Rect& area);
  void draw_medal(gfx::Canvas& canvas, gfx::Vec2 centre, bool calm) const;
  void draw_stars(ui::Ui& ui, gfx::Rect area);
  void draw_solo(Shell& shell, gfx::Rect area);
  float awards_height(const ui::Ui& ui) const;
  void draw_awards(Shell& shell, gfx::Rect area) const;
  float body_height(const ui::Ui& ui) const;
  void draw_body(Shell& shell, gfx::Rect area, const Rematch& rematch);
  void draw_seat(ui::Ui& ui, gfx::Rect row, Seat seat, const Rematch& rematch) const;
  void draw_figures(gfx::Canvas& canvas, gfx::Rect area, const Result::Figures& figures,
                    std::size_t first) const;
  Choice draw_buttons(ui::Ui& ui, gfx::Rect strip, const Rematch& rematch) const;
  void draw_sharing(Shell& shell, gfx::Rect area) const;
  void celebrate(Shell& shell, gfx::Rect window);
  std::string counted(std::int64_t value) const;

  std::shared_ptr<const session::LiveMatch> match_;
  std::optional<SoloEnding> solo_;
  std::optional<int> place_;
  std::vector<Award> awards_;
  std::string headline_;
  std::string detail_;
  bool happy_ = false;
  float age_ = 0;
  int volleys_ = 0;
  int stars_rung_ = 0;
  gfx::Particles confetti_;
};

}  // namespace orbcade::client
