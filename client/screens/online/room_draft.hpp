// A room's setup and options, as its owner is changing them.
#pragma once

#include "client/screens/setup_form.hpp"
#include "client/session/session.hpp"

namespace orbcade::client {

class RoomDraft {
 public:
  explicit RoomDraft(Shell& shell) : shell_(shell) {}

  // Before and after the widgets of a frame.
  void follow(const v1::Room& room);
  void send_changes(session::Session& session);

  const Setup& setup() const { return setup_; }
  const Mode& mode() const { return *mode_; }
  // With 0 seats, the usual number.
  void choose(std::string_view game, std::string_view mode, int seats = 0);

  // Each takes its rows off the top of `area`.
  void edit_seats(gfx::Rect& area, std::string_view label);
  void edit_settings(gfx::Rect& area);
  void edit_option(gfx::Rect& area, std::string_view label, bool (v1::RoomOptions::*get)() const,
                   void (v1::RoomOptions::*set)(bool));
  void edit_watching(gfx::Rect& area);
  int setting_rows() const { return form_ ? form_->rows() : 0; }

 private:
  void adopt(Setup setup);

  Shell& shell_;
  Setup setup_;
  const Mode* mode_ = nullptr;
  v1::RoomOptions options_;
  std::optional<SetupForm> form_;
  bool unsent_ = false;
  Instant changed_at_;
};

}  // namespace orbcade::client
