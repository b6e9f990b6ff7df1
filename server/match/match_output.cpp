// What a match sends and stores: snapshots, its journal and its result.
#include "common/replay/messages.hpp"
#include "server/context/log.hpp"
#include "server/match/match.hpp"

namespace orbcade::server {
namespace {

// What a crash can lose of a match.
constexpr std::chrono::milliseconds journal_interval{500};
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

std::string Match::make_snapshot() {
  const World& world = timeline_.world();
  Timeline::News& news = timeline_.news();
  v1::ServerMessage message;
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_serial(serial_++);
  snapshot.set_tick(number(tick()));
  world.encode(*snapshot.mutable_view());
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
  snapshot.set_safe_tick(pacing_ == Pacing::boards ? number(tick()) + header_.setup.delay
                                                   : header_.setup.max_ticks + 1);
  snapshot.set_clock(static_cast<int>(std::min(clock_.ticks(context_.now), 2.0 * max_match_ticks) *
                                      wire::clock_steps_per_tick));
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
  return message.SerializeAsString();
}

void Match::announce() {
  Timeline::News& news = timeline_.news();
  for (std::size_t seat = 0; seat < news.bot_gestures.size(); ++seat) {
    if (const std::optional<Input> gesture = std::exchange(news.bot_gestures.at(seat), {})) {
      relay_gesture({tick(), seat_at(seat), *gesture});
    }
  }
  const bool due =
      must_announce_ || !news.refused.empty() ||
      (pacing_ == Pacing::boards ? tick() > announced_ : news.revealed || !news.inputs.empty());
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

  if (due && pacing_ == Pacing::turns) {
    // Nobody sees a stroke that a crash could take back.
    const bool has_moves = !news.inputs.empty();
    write_journal(has_moves, [payload = make_snapshot()](Match& match) {
      match.broadcast(Audience::Part::snapshot, payload);
    });
    return;
  }
  if (due) {
    broadcast(Audience::Part::snapshot, make_snapshot());
  }
  if (context_.store.is_swamped()) {
    next_journal_ = context_.now + journal_interval;
  } else if (context_.now >= next_journal_ || (due && clock_.paused())) {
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
  const auto end = std::make_shared<v1::MatchEnd>();
  context_.store.post(
      [match = header_.match, end](Store& store) { *end = store.finish(match, Reason::error); },
      [end, weak = weak_from_this()](const std::optional<StoreFailure>& failure) {
        if (const std::shared_ptr<Match> match = weak.lock()) {
          failure ? match->fail_to_store(*failure) : match->announce_result(*end);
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
