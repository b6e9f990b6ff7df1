#include "client/screens/online/room_draft.hpp"

#include "client/games/catalogue/entries.hpp"
#include "client/screens/parts.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client {
namespace {

// How long the owner's own change is shown in place of the server's word.
constexpr auto echo_wait = std::chrono::milliseconds(700);

}  // namespace

void RoomDraft::adopt(Setup setup) {
  const Mode& mode = complete_setup(catalogue(), setup);
  if (std::exchange(mode_, &mode) != &mode) {
    form_.emplace(shell_, find_entry(setup.game), mode);
  }
  setup_ = std::move(setup);
}

void RoomDraft::follow(const v1::Room& room) {
  if (mode_ == nullptr || (!unsent_ && shell_.now() >= changed_at_ + echo_wait)) {
    adopt(from_message(room.setup()));
    options_ = room.options();
  }
}

void RoomDraft::send_changes(session::Session& session) {
  // A slider is sent when it is let go.
  if (unsent_ && !shell_.ui().pointer_down()) {
    v1::ClientMessage message;
    to_message(setup_, *message.mutable_configure_room()->mutable_setup());
    *message.mutable_configure_room()->mutable_options() = options_;
    session.send(message);
    unsent_ = false;
    changed_at_ = shell_.now();
  }
}

void RoomDraft::choose(std::string_view game, std::string_view mode, int seats) {
  adopt({.game = std::string(game), .mode = std::string(mode), .seats = seats});
  unsent_ = true;
}

void RoomDraft::edit_seats(Rect& area, std::string_view label) {
  if (mode_->max_seats > mode_->min_seats) {
    unsent_ |= shell_.ui().stepper(label, next_row(area), setup_.seats, mode_->min_seats,
                                   mode_->max_seats);
  }
}

void RoomDraft::edit_settings(Rect& area) {
  unsent_ |= form_ && form_->edit(shell_.ui(), area, setup_);
}

void RoomDraft::edit_option(Rect& area, std::string_view label,
                            bool (v1::RoomOptions::*get)() const,
                            void (v1::RoomOptions::*set)(bool)) {
  bool value = (options_.*get)();
  unsent_ |= shell_.ui().toggle(label, next_row(area), value);
  (options_.*set)(value);
}

void RoomDraft::edit_watching(Rect& area) {
  bool allowed = !options_.no_spectators();
  int delay = static_cast<int>(options_.spectator_delay_seconds());
  unsent_ |= shell_.ui().toggle("Allow spectators", next_row(area), allowed);
  unsent_ |=
      shell_.ui().slider("Spectator delay", next_row(area), delay, 0, 120, tr("{} s", delay));
  options_.set_no_spectators(!allowed);
  options_.set_spectator_delay_seconds(static_cast<std::uint32_t>(delay));
}

}  // namespace orbcade::client
