#include "client/session/session.hpp"

#include <algorithm>

#include "client/session/room.hpp"
#include "common/core/error.hpp"
#include "common/protocol/errors.hpp"
#include "common/protocol/limits.hpp"
#include "common/replay/container.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::session {
namespace {

constexpr std::chrono::milliseconds redial_wait{400};
// Once the server has been away for protocol::reconnect_time.
constexpr std::chrono::milliseconds slow_redial_wait{2000};
constexpr std::size_t max_events = 1000;
constexpr std::size_t max_waiting_requests = 32;
// A party's sixteen, and some of the round before.
constexpr std::size_t max_tables = 20;

bool passes_with_time(v1::Error::Code code) {
  return code == v1::Error::CODE_SHUTTING_DOWN || code == v1::Error::CODE_TIMED_OUT ||
         code == v1::Error::CODE_TOO_FAST || code == v1::Error::CODE_SERVER_FULL ||
         code == v1::Error::CODE_STORAGE;
}

v1::ServerMessage parse_frame(const std::string& frame) {
  v1::ServerMessage message;
  if (!message.ParseFromString(frame)) {
    throw BadInput("a frame from the server is not a valid message");
  }
  return message;
}

}  // namespace

Session::Session(Catalogue games, Dialer dialer, Login login)
    : games_(games), dialer_(std::move(dialer)), login_(std::move(login)) {}

Session::~Session() = default;

void Session::update(Instant now) {
  now_ = now;
  if (status_ == Status::reconnecting && now >= give_up_time()) {
    fail(failure_);
  }
  if (!transport_ && status_ != Status::failed && now >= next_dial_) {
    transport_ = dialer_();
    opened_ = false;
  }
  while (transport_) {
    const std::optional<TransportEvent> event = transport_->receive();
    if (!event) {
      break;
    }
    std::visit([this](const auto& news) { handle(news); }, *event);
  }
  if (transport_ && opened_) {
    keep_alive();
  }
  for (const std::shared_ptr<LiveMatch>& table : tables_) {
    table->update(now);
  }
  if (match_) {
    const LiveMatch::Outgoing outgoing = match_->update(now);
    for (const v1::ClientMessage& message : outgoing.messages) {
      if (outgoing.is_urgent && status_ == Status::online) {
        transport_->send_urgent(message.SerializeAsString());
      } else {
        send(message);
      }
    }
  }
}

std::optional<Event> Session::next_event() {
  if (events_.empty()) {
    return std::nullopt;
  }
  Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void Session::note(Event event) {
  if (events_.size() == max_events) {
    events_.pop_front();
  }
  events_.push_back(std::move(event));
}

std::shared_ptr<LiveMatch> Session::match() const {
  return match_ && match_->started() ? match_ : nullptr;
}

std::shared_ptr<LiveMatch> Session::table(const std::string& match) const {
  const auto found = std::ranges::find_if(
      tables_, [&match](const auto& table) { return table->info().id == match; });
  return found != tables_.end() && (*found)->started() ? *found : nullptr;
}

const v1::Member* Session::own_member() const {
  return room() != nullptr ? member_of(room_, welcome_.you().id()) : nullptr;
}

Instant Session::give_up_time() const {
  const bool playing = has_unfinished_match() && !match_->info().local_seats.empty();
  const bool called = watched_room_.empty() && (room_.has_party() || !room_.tournament().empty() ||
                                                (!room_.match().empty() && !match_));
  return playing || called ? Instant::max() : lost_since_ + protocol::reconnect_time;
}

void Session::keep_alive() {
  if (now_ - last_heard_ > protocol::silence_limit) {
    lose_connection("the server has stopped answering");
  } else if (now_ >= next_ping_) {
    next_ping_ = now_ + protocol::ping_interval;
    v1::ClientMessage message;
    set_ping(message, now_);
    transport_->send(message.SerializeAsString());
    // Results are asked for again, since the error of a server that cannot read one names no match.
    if (status_ == Status::online && missed_) {
      request_result(*missed_);
    }
    if (status_ == Status::online && wants_result_) {
      want_result();
    }
  }
}

void Session::handle(const Opened& opened) {
  fingerprint_ = opened.fingerprint;
  if (!login_.accepts(fingerprint_)) {
    fail({Failure::Kind::certificate_changed,
          "the server's certificate is not the one expected: it has been reinstalled, or "
          "somebody is posing as it"});
    return;
  }
  login_.fingerprint = fingerprint_;
  opened_ = true;
  last_heard_ = now_;
  next_ping_ = now_;
  transport_->send(login_.hello(opened.binding, games_).SerializeAsString());
}

void Session::handle(const Arrived& arrived) {
  last_heard_ = std::max(last_heard_, arrived.when);
  try {
    handle_message(parse_frame(arrived.payload), arrived.when);
  } catch (const BadInput& fault) {
    fail({Failure::Kind::refused,
          {"cannot follow the server: {}", fault.message()},
          v1::Error::CODE_BAD_FRAME});
  }
}

void Session::handle(const Closed& closed) {
  lose_connection(closed.reason);
}

void Session::handle_message(v1::ServerMessage message, Instant when) {
  switch (message.body_case()) {
    case v1::ServerMessage::BODY_NOT_SET:
      return;
    case v1::ServerMessage::kSnapshot:
      return match_ ? match_->receive(message.snapshot(), when, round_trip_) : void();
    case v1::ServerMessage::kGesture:
      return match_ ? match_->receive(message.gesture()) : void();
    case v1::ServerMessage::kLines:
      return match_ ? match_->receive(message.lines()) : void();
    case v1::ServerMessage::kTableFrame:
      return handle_table_frame(message.table_frame(), when);
    case v1::ServerMessage::kNewPassword:
      login_.password = message.new_password();
      break;
    case v1::ServerMessage::kPong:
      return handle_pong(message.pong(), when);
    case v1::ServerMessage::kProbe:
      return answer_probe(message.probe());
    case v1::ServerMessage::kReplayPiece:
      return handle_piece(message.replay_piece());
    case v1::ServerMessage::kWelcome:
      handle_welcome(message.welcome());
      break;
    case v1::ServerMessage::kError:
      if (message.error().code() == v1::Error::CODE_NO_RESULT && missed_) {
        return missed_.reset();
      }
      handle_error(message.error());
      if (message.error().fatal() ||
          (message.error().code() == v1::Error::CODE_NO_RESULT && match_)) {
        return;
      }
      break;
    case v1::ServerMessage::kRoom:
      handle_room(message.room());
      break;
    case v1::ServerMessage::kMatchStart:
      handle_match_start(message.match_start());
      break;
    case v1::ServerMessage::kMatchEnd:
      if (!handle_match_end(message.match_end())) {
        return;
      }
      break;
    case v1::ServerMessage::kQueueState:
      queue_ = message.queue_state();
      break;
    case v1::ServerMessage::kStanding:
      standing_ = message.standing();
      *welcome_.mutable_you() = standing_.you();
      break;
    case v1::ServerMessage::kContacts:
      contacts_ = message.contacts();
      break;
    default:
      break;
  }
  note(std::move(message));
}

void Session::handle_welcome(const v1::Welcome& welcome) {
  reconnects_ += status_ == Status::reconnecting ? 1 : 0;
  status_ = Status::online;
  welcome_ = welcome;
  login_.recovery.clear();
  standing_.Clear();
  // A party outlasts the minute for which a place is kept, and has kept the player's points. A
  // spectator's place is never kept. Meanwhile the room stays, or its screen would close.
  const bool was_guest = room_.has_party() && own_member() != nullptr;
  rejoining_ = welcome.room().empty() && (was_guest || !watched_room_.empty());
  if (rejoining_ && was_guest) {
    join_room(room_.code());
  } else if (!rejoining_ && welcome.room().empty()) {
    room_.Clear();
  }
  if (has_unfinished_match() && match_->info().id != welcome.match()) {
    want_result();
  } else {
    watch_again();
  }
  if (!queue_.games().empty()) {
    v1::ClientMessage again;
    *again.mutable_queue()->mutable_games() = queue_.games();
    send(again);
  }
  for (const auto& [match, bytes] : downloads_) {
    request_piece(match);
  }
  for (std::string& payload : std::exchange(waiting_, {})) {
    transport_->send(std::move(payload));
  }
}

// Returns false if that result was known already, or is of another match.
bool Session::handle_match_end(const v1::MatchEnd& end) {
  const bool was_missed = missed_ && missed_->info().id == end.match();
  const std::shared_ptr<LiveMatch> ended = was_missed ? std::exchange(missed_, nullptr) : match_;
  if (!ended || ended->result() || ended->info().id != end.match()) {
    return false;
  }
  ended->receive(end);
  if (!ended->info().local_seats.empty()) {
    last_played_ = ended;
  }
  watch_again();
  return true;
}

// After a reconnection, the room's next match can arrive before the result of the player's own.
void Session::put_match_away() {
  if (wants_result_ && has_unfinished_match() && !match_->info().local_seats.empty()) {
    missed_ = match_;
  }
  match_.reset();
}

void Session::want_result() {
  if (has_unfinished_match()) {
    wants_result_ = true;
    request_result(*match_);
  }
}

void Session::request_result(const LiveMatch& match) {
  v1::ClientMessage message;
  message.mutable_get_result()->set_match(match.info().id);
  send(message);
}

// Call it only once the watched match's result is known, or the room's next match would replace it.
void Session::watch_again() {
  if ((rejoining_ || room() == nullptr) && !watched_room_.empty()) {
    join_room(watched_room_, true);
  }
}

void Session::handle_room(const v1::Room& room) {
  const bool was_outside = std::exchange(rejoining_, false) || room_.code().empty();
  if (was_outside || room.code() != room_.code()) {
    tables_.clear();
  }
  room_ = room;
  const bool member = member_of(room, welcome_.you().id()) != nullptr;
  watched_room_ = member ? "" : room.code();
  if (room.code() != match_room_) {
    put_match_away();
  } else if (was_outside && !member && match_ && match_->info().id != room.match()) {
    // The match ended after we asked for its result and before we rejoined the room.
    want_result();
  }
}

void Session::handle_error(const v1::Error& error) {
  if (!error.fatal() && error.code() != v1::Error::CODE_NO_RESULT &&
      std::exchange(rejoining_, false)) {
    room_.Clear();
  }
  if (error.fatal() && status_ != Status::connecting && passes_with_time(error.code())) {
    lose_connection(protocol::message_in(error));
  } else if (error.fatal()) {
    fail({Failure::Kind::refused, protocol::message_in(error), error.code()});
  } else if ((error.code() == v1::Error::CODE_NOT_FOUND ||
              error.code() == v1::Error::CODE_UPDATE_NEEDED) &&
             room() == nullptr) {
    // While the connection was down, the room being watched closed or took up newer rules.
    watched_room_.clear();
    want_result();
  } else if (error.code() == v1::Error::CODE_UPDATE_NEEDED && match_ &&
             match_->info().id != room_.match() && match_->info().local_seats.empty()) {
    // No next match will replace this one, whose end may have been held back from spectators.
    want_result();
  } else if (error.code() == v1::Error::CODE_NO_RESULT && !watched_room_.empty()) {
    wants_result_ = false;
    watch_again();
  } else if (error.code() == v1::Error::CODE_NO_RESULT) {
    match_.reset();
  }
}

void Session::handle_match_start(const v1::MatchStart& start) {
  if (match_ && match_->info().id != start.match()) {
    put_match_away();
  }
  wants_result_ = false;
  if (match_ && static_cast<int>(match_->info().local_seats.size()) == start.your_seats_size()) {
    match_->rejoin(start);
  } else {
    match_ = std::make_shared<LiveMatch>(games_, start);
    match_room_ = room_.code();
  }
}

void Session::handle_table_frame(const v1::TableFrame& frame, Instant when) {
  const v1::ServerMessage message = parse_frame(frame.frame());
  const auto is_it = [&frame](const auto& table) { return table->info().id == frame.match(); };
  if (message.has_match_start()) {
    std::erase_if(tables_, is_it);
    if (tables_.size() == max_tables) {
      tables_.erase(tables_.begin());
    }
    tables_.push_back(std::make_shared<LiveMatch>(games_, message.match_start()));
  }
  const auto found = std::ranges::find_if(tables_, is_it);
  if (found == tables_.end()) {
    return;
  }
  if (message.has_snapshot()) {
    (*found)->receive(message.snapshot(), when, round_trip_);
  } else if (message.has_gesture()) {
    (*found)->receive(message.gesture());
  } else if (message.has_match_end()) {
    (*found)->receive(message.match_end());
  }
}

// The median of the last few, so that one slow answer does not shift the match's clock.
void Session::handle_pong(const v1::Ping& pong, Instant when) {
  if (recent_round_trips_.full()) {
    recent_round_trips_.erase(0);
  }
  recent_round_trips_.push_back(round_trip_of(pong, when));
  std::vector<Duration> sorted(recent_round_trips_.begin(), recent_round_trips_.end());
  std::sort(sorted.begin(), sorted.end());
  round_trip_ = sorted[(sorted.size() - 1) / 2];
}

void Session::answer_probe(std::uint32_t probe) {
  if (has_unfinished_match()) {
    v1::ClientMessage message;
    message.mutable_inputs()->set_echo(probe);
    send(message);
  }
}

void Session::fetch_replay(const std::string& match) {
  downloads_[match].clear();
  if (status_ == Status::online) {
    request_piece(match);
  }
}

void Session::request_piece(const std::string& match) {
  v1::ClientMessage message;
  message.mutable_get_replay()->set_match(match);
  message.mutable_get_replay()->set_offset(static_cast<std::uint32_t>(downloads_[match].size()));
  send(message);
}

void Session::handle_piece(const v1::ReplayPiece& piece) {
  const auto download = downloads_.find(piece.match());
  if (download == downloads_.end() || piece.offset() != download->second.size()) {
    return;
  }
  if (piece.size() > replay::max_file_bytes || piece.data().empty()) {
    throw BadInput("it sent a replay of an impossible size");
  }
  download->second += piece.data();
  if (download->second.size() < piece.size()) {
    request_piece(piece.match());
  } else {
    note(FetchedReplay{piece.match(), std::move(download->second)});
    downloads_.erase(download);
  }
}

void Session::lose_connection(const Message& reason) {
  if (status_ == Status::connecting) {
    fail({Failure::Kind::unreachable, reason});
    return;
  }
  if (status_ == Status::online) {
    status_ = Status::reconnecting;
    failure_ = {Failure::Kind::lost, reason};
    lost_since_ = now_;
  }
  next_dial_ =
      now_ + (now_ - lost_since_ < protocol::reconnect_time ? redial_wait : slow_redial_wait);
  transport_.reset();
  if (match_) {
    match_->disconnect();
  }
}

void Session::fail(Failure failure) {
  status_ = Status::failed;
  failure_ = std::move(failure);
  transport_.reset();
  if (match_) {
    match_->disconnect();
  }
}

void Session::retry() {
  if (status_ == Status::failed) {
    status_ = welcome_.has_you() ? Status::reconnecting : Status::connecting;
    lost_since_ = now_;
  }
}

void Session::send(const v1::ClientMessage& message) {
  if (status_ == Status::online) {
    transport_->send(message.SerializeAsString());
  } else if (waiting_.size() < max_waiting_requests) {
    waiting_.push_back(message.SerializeAsString());
  }
}

void Session::quick_match(std::string_view game, std::string_view mode) {
  v1::ClientMessage message;
  v1::GameMode& wanted = *message.mutable_queue()->add_games();
  wanted.set_game(std::string(game));
  wanted.set_mode(std::string(mode));
  send(message);
}

void Session::leave_queue() {
  queue_.Clear();
  v1::ClientMessage message;
  message.mutable_queue();
  send(message);
}

void Session::play_bots(const Setup& setup, const std::vector<int>& levels, int own_seats) {
  v1::ClientMessage message;
  v1::CreateRoom& creation = *message.mutable_create_room();
  to_message(setup, *creation.mutable_setup());
  creation.set_own_seats(own_seats);
  creation.mutable_bot_levels()->Add(levels.begin(), levels.end());
  creation.set_ready(true);
  send(message);
}

void Session::join_room(std::string_view code, bool spectate) {
  v1::ClientMessage message;
  message.mutable_join_room()->set_code(std::string(code));
  message.mutable_join_room()->set_spectate(spectate);
  send(message);
}

void Session::leave_room() {
  if (std::exchange(rejoining_, false)) {
    room_.Clear();
  }
  watched_room_.clear();
  v1::ClientMessage message;
  message.mutable_leave_room();
  send(message);
}

void Session::set_ready(bool ready, bool accepts_rated) {
  v1::ClientMessage message;
  message.mutable_set_ready()->set_ready(ready);
  message.mutable_set_ready()->set_rated(accepts_rated);
  send(message);
}

void Session::kick(const std::string& player) {
  v1::ClientMessage message;
  message.mutable_kick()->set_player(player);
  send(message);
}

}  // namespace orbcade::session
