// The pool screen: the table with whoever is at it, and all that surrounds it.
#pragma once

#include "client/engine/effects/particles.hpp"
#include "client/games/pool/scene/dials.hpp"
#include "client/games/pool/scene/header.hpp"
#include "client/games/pool/scene/positions.hpp"

namespace orbcade::client::pool {

class TableScene final : public Scene {
 public:
  explicit TableScene(const session::MatchInfo& info);

  void control(const Stage& stage, const Controls& controls) override;
  void draw(const Stage& stage) override;
  float danger() const override;
  float jolt(Seat seat) const override;
  bool awaits_player() const override { return striker_.doing() != Striker::Doing::waiting; }
  std::optional<Rect> chat_area() const override;
  bool cancel() override;
  bool busy() const override { return show_.rolling(); }

  const Show& show() const { return show_; }
  const Striker& striker() const { return striker_; }

 private:
  // The cue or the ball in hand of whoever is at the table, here or elsewhere.
  struct Stance {
    std::optional<rules::Cue> cue;
    float power = 0;
    rules::Call call;
    std::optional<int> held;
    Place held_place;
  };

  void follow_striker(const Stage& stage, bool balls_move);
  void watch_opponent(const Stage& stage);
  Stance stance() const;
  void react(const Stage& stage);
  void tell_shell(Shell& shell);
  void announce(const Stage& stage, const rules::Report& report);
  void draw_marks(const Stage& stage, const Stance& stance) const;
  void draw_playfield(const Stage& stage, const Stance& stance);
  void draw_table_on(const Stage& stage, const Page& page, const Stance& stance);
  void draw_stick(gfx::Canvas& canvas, const Stance& stance, int wood) const;
  void draw_from_behind(const Stage& stage, const Stance& stance) const;
  void draw_sheet(const Stage& stage);
  void draw_card(const Stage& stage);
  void draw_banner(gfx::Canvas& canvas) const;

  Names names_;
  Show show_;
  Striker striker_;
  Header header_;
  Sheet sheet_ = Sheet::none;
  std::optional<PositionsSheet> positions_;

  Stance opponent_;
  std::int32_t watched_decision_ = -1;
  std::optional<Input> stale_gesture_;  // left over from an earlier turn

  float clock_ = 0;
  float camera_x_ = 0;
  gfx::Particles particles_;
  std::size_t pots_seen_ = 0;
  int announced_ = 0;
  int seconds_left_ = 0;
  std::optional<Striker::Doing> logged_;
  Rect status_area_;
  std::string banner_;
  gfx::Colour banner_colour_;
  float banner_age_ = 0;
};

}  // namespace orbcade::client::pool
