// How a match measures its players' lines, and fits its delay to them.
#include "server/logic/match/match.hpp"

namespace orbcade::server {
namespace {

// A little under the time between a match's own wakes, so that probes need none of their own.
constexpr std::chrono::milliseconds probe_interval{450};

}  // namespace

void Match::send_probes() {
  if (context_.now < next_probe_ || people() < 2 || clock_.paused() || !pacer_->wants_probes()) {
    return;
  }
  next_probe_ = context_.now + probe_interval;
  v1::ServerMessage message;
  message.set_probe(static_cast<std::uint32_t>(to_milliseconds(context_.now - created_)));
  for (const Participant& participant : participants_) {
    if (participant.connection) {
      context_.send(*participant.connection, message);
    }
  }
}

void Match::measure_line(Participant& sender, const v1::Inputs& message) {
  const Instant poor_until = sender.line.poor_until();
  const Duration round_trip = context_.now - created_ - std::chrono::milliseconds(message.echo());
  if (message.has_echo() && round_trip >= Duration{}) {
    sender.line.note_round_trip(round_trip);
    if (!pacer_->is_streamed()) {
      sender.line.note_echo(round_trip, context_.now);
    }
  }
  if (pacer_->is_streamed() && Tick{message.confirmed()} > sender.confirmed &&
      clock_.is_running(context_.now)) {
    sender.line.note_confirmation(
        clock_.at_real_pace(context_.now) - protocol::next_update(sender.confirmed), context_.now);
  }
  if (sender.line.poor_until() != poor_until) {
    context_.poor_lines.note(sender.id, sender.line.poor_until(), context_.now);
  }
}

void Match::fit_delay() {
  for (int place = 0; place < header_.setup.seats && people() > 0; ++place) {
    const Seat seat = seat_at(place);
    const FittedDelay* delay = timeline_.world().fitted_delay(seat);
    if (delay == nullptr || delay->is_changing()) {
      continue;
    }
    const int wanted = pacer_->wanted_delay(seat, delay->ticks, context_.now);
    if (wanted != delay->ticks) {
      if (!pacer_->is_streamed()) {
        timeline_.play_to(pacer_->playable(context_.now));
      }
      timeline_.apply_now(seat, {input_kind::delay, {wanted}});
    }
  }
}

}  // namespace orbcade::server
