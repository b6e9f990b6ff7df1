// What a match sends and stores: snapshots, its journal and its result.
#include "common/replay/messages.hpp"
#include "common/sim/scratch.hpp"
#include "server/logic/context/log.hpp"
#include "server/logic/match/match.hpp"

namespace orbcade::server {
namespace {

// What a crash can lose of a match.
constexpr std::chrono::milliseconds journal_interval{500};
// A block may be this early, to share a wake with an update.
constexpr std::chrono::milliseconds journal_slack{50};
constexpr std::uint32_t clock_setting_snapshots = 10;
constexpr std::chrono::seconds storage_retry_time{2};

}  // namespace

v1::ServerMessage Match::start_message() const {
  v1::ServerMessage message;
  v1::MatchStart& start = *message.mutable_match_start();
  start.set_match(header_.match);
  to_message(header_.setup, *start.mutable_setup());
  for (const Player& player : header_.players) {
    to_message(player, *start.add_players());
  }
  start.set_clock_speed(context_.options.clock_speed);
  start.set_rated(header_.rated);
  return message;
}

// Fills in everything but the view, and marks the timeline's news as sent.
void Match::fill_snapshot(v1::Snapshot& snapshot) {
  const World& world = timeline_.world();
  Timeline::News& news = timeline_.news();
  snapshot.set_serial(serial_++);
  snapshot.set_tick(number(tick()));
  snapshot.set_retired(world.standing().retired);
  if (world.standing().stopped) {
    snapshot.set_stopped(static_cast<v1::Reason>(*world.standing().stopped));
  }
  for (const TimedInput& timed : news.inputs) {
    to_message(timed, *snapshot.add_inputs());
  }
  for (int seat = 0; seat < world.seats(); ++seat) {
    snapshot.add_handled(timeline_.handled(seat_at(seat)));
  }
  snapshot.set_safe_tick(number(pacer_->safe_tick()));
  snapshot.set_clock(static_cast<int>(std::min(clock_.ticks(context_.now), 2.0 * max_match_ticks) *
                                      protocol::clock_steps_per_tick));
  snapshot.set_paused(clock_.paused());
  snapshot.set_hold_milliseconds(
      static_cast<std::uint32_t>(to_milliseconds(clock_.hold_left(context_.now))));
  for (const Participant& participant : participants_) {
    for (std::size_t seat = 0; seat < participant.seats.size() && participant.is_away(); ++seat) {
      v1::Absence& absence = *snapshot.add_absent();
      absence.set_seat(number(participant.seats[seat]));
      absence.set_milliseconds_left(
          static_cast<std::uint32_t>(to_milliseconds(participant.forfeit_time - context_.now)));
    }
  }
  if (oldest_input_ && !news.inputs.empty()) {
    context_.counters.input_latency.note(context_.now - *std::exchange(oldest_input_, {}));
  }
  news.inputs.clear();
  news.revealed = false;
  announced_ = tick();
  must_announce_ = false;
  ++context_.counters.snapshots;
}

std::string Match::make_snapshot() {
  Scratch<v1::ServerMessage> message;
  fill_snapshot(*message->mutable_snapshot());
  timeline_.world().encode(*message->mutable_snapshot()->mutable_view());
  return message->SerializeAsString();
}

// Each of its two forms is encoded once, if anybody needs it, into buffers that all matches share.
void Match::send_snapshot() {
  static thread_local std::string view;
  static thread_local std::string whole;
  static thread_local std::string brief;
  const bool follows = pacer_->is_streamed() && !must_announce_ && !timeline_.news().revealed &&
                       tick() - announced_ <= header_.setup.delay;
  Scratch<v1::ServerMessage> message;
  v1::Snapshot& snapshot = *message->mutable_snapshot();
  fill_snapshot(snapshot);
  whole.clear();
  brief.clear();
  const auto form = [&](bool skipping) -> const std::string& {
    std::string& payload = skipping ? brief : whole;
    if (payload.empty()) {
      snapshot.set_view_skipped(skipping);
      if (!skipping) {
        timeline_.world().encode(view);
        snapshot.mutable_view()->swap(view);
      }
      message->SerializeToString(&payload);
      if (!skipping) {
        snapshot.mutable_view()->swap(view);
      }
    }
    return payload;
  };
  for (const Participant& participant : participants_) {
    if (participant.connection) {
      context_.connections.send(*participant.connection, form(follows && participant.skips_views));
    }
  }
  if (!follows || audience_.needs_snapshots()) {
    audience_.show(Audience::Part::snapshot, form(false));
  } else {
    audience_.skip_snapshot();
  }
}

void Match::follow_up() {
  next_follow_up_ = Instant::max();
  for (const Participant& participant : participants_) {
    if (participant.connection) {
      context_.connections.send(*participant.connection, {});
    }
  }
}

void Match::announce() {
  Timeline::News& news = timeline_.news();
  const bool due =
      must_announce_ || !news.refused.empty() ||
      pacer_->has_update(serial_ < clock_setting_snapshots && context_.now >= next_journal_);
  // Where snapshots flow, gestures wait to leave in the same write.
  const bool flowing = pacer_->is_streamed() && clock_.is_running(context_.now);
  for (std::size_t seat = 0; seat < news.gestures.size() && (due || !flowing); ++seat) {
    if (const std::optional<Input> gesture = std::exchange(news.gestures.at(seat), {})) {
      relay_gesture({tick(), seat_at(seat), *gesture});
    }
  }
  if (pacer_->needs_follow_up()) {
    next_follow_up_ = context_.now + protocol::follow_up_time;
  } else if (context_.now >= next_follow_up_) {
    follow_up();
  }
  for (const Participant& participant : participants_) {
    // One complaint an update is enough, however many inputs were refused.
    const auto refused =
        std::find_if(news.refused.begin(), news.refused.end(),
                     [&](const Timeline::Refused& one) { return participant.has(one.seat); });
    if (refused != news.refused.end() && participant.connection) {
      context_.send_error(*participant.connection, v1::Error::CODE_INPUT_REFUSED, refused->reason);
    }
  }
  news.refused.clear();

  if (due && pacer_->shows_only_stored_moves()) {
    const bool has_moves = !news.inputs.empty();
    write_journal(has_moves, [payload = make_snapshot()](Match& match) {
      match.broadcast(Audience::Part::snapshot, payload);
    });
    return;
  }
  if (due) {
    send_snapshot();
  }
  if (context_.store.is_swamped()) {
    next_journal_ = context_.now + journal_interval;
  } else if (context_.now >= next_journal_ ||
             (due && (clock_.paused() || context_.now + journal_slack >= next_journal_))) {
    write_journal(false);
  }
}

void Match::relay_gesture(const TimedInput& gesture) {
  v1::ServerMessage message;
  to_message(gesture, *message.mutable_gesture());
  const std::string payload = message.SerializeAsString();
  for (const Participant& participant : participants_) {
    if (participant.connection && !participant.has(gesture.seat)) {
      context_.connections.send(*participant.connection, payload);
    }
  }
  audience_.show(Audience::Part::gesture, payload);
}

void Match::broadcast(Audience::Part part, const std::string& payload) {
  for (const Participant& participant : participants_) {
    if (participant.connection) {
      context_.connections.send(*participant.connection, payload);
    }
  }
  audience_.show(part, payload);
}

// Play goes on if the store refuses.
void Match::write_journal(bool durable, std::function<void(Match&)> then) {
  next_journal_ = context_.now + journal_interval;
  std::function<void()> if_still_here;
  if (then) {
    if_still_here = [weak = weak_from_this(), then = std::move(then)] {
      if (const std::shared_ptr<Match> match = weak.lock()) {
        then(*match);
      }
    };
  }
  writer_.append(header_.match, journal_.extend(timeline_.take_unjournalled()), durable,
                 std::move(if_still_here));
}

void Match::flush() {
  if (!over_) {
    write_journal(true);
  }
}

// After a fault in the rules the journal has no result, and the store halts it at its last tick.
void Match::finish() {
  over_ = true;
  alarm_.cancel();
  write_journal(true);
  writer_.flush();
  store_result();
}

void Match::store_result() {
  context_.store.ask(
      [match = header_.match](Store& store) { return store.finish(match, Reason::error); },
      [weak = weak_from_this()](const StoreAnswer<v1::MatchEnd>& end) {
        if (const std::shared_ptr<Match> match = weak.lock()) {
          end.failure ? match->fail_to_store(*end.failure) : match->announce_result(end.value);
        }
      });
}

void Match::fail_to_store(const StoreFailure& failure) {
  if (failure.bad_request) {
    log::error("match has no playable journal",
               {{"match", header_.match}, {"reason", failure.message}});
    v1::MatchEnd end;
    end.set_match(header_.match);
    to_message(result_of(timeline_.world(), Outcome{std::nullopt, Reason::error}),
               *end.mutable_result());
    announce_result(end);
    return;
  }
  context_.note_failure(failure);
  alarm_.set(context_.now + storage_retry_time);
  for (const Participant& participant : participants_) {
    if (participant.connection && !told_of_storage_) {
      context_.send_error(
          *participant.connection, v1::Error::CODE_RESULT_DELAYED,
          "the match is over, and its result will show once the server can store it");
    }
  }
  told_of_storage_ = true;
}

void Match::announce_result(const v1::MatchEnd& end) {
  if (!last_snapshot_.empty()) {
    broadcast(Audience::Part::snapshot, last_snapshot_);
  }
  v1::ServerMessage message;
  *message.mutable_match_end() = end;
  broadcast(Audience::Part::end, message.SerializeAsString());
  const Reason reason = from_message(end.result().reason());
  ++context_.counters.matches_ended[reason];
  log::info("match ended", {{"match", header_.match}, {"reason", name(reason)}});
  finished_(end);
}

}  // namespace orbcade::server
