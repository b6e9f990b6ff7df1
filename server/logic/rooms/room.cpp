#include "server/logic/rooms/room.hpp"

#include "server/logic/context/log.hpp"
#include "server/logic/context/versions.hpp"
#include "server/logic/rooms/seating.hpp"

namespace orbcade::server {
namespace {

constexpr std::chrono::milliseconds start_retry_time{500};
constexpr std::size_t max_watchers_named = 32;

}  // namespace

Room::Room(RoomServices& services, v1::Room state)
    : services_(services),
      context_(services.context),
      state_(std::move(state)),
      audience_(context_) {}

bool Room::is_deserted() const {
  const bool still_showing = audience_.is_behind() && !audience_.spectators().empty();
  return state_.members().empty() && !is_busy() && !still_showing && !recording_;
}

void Room::update(const std::function<void(v1::Room&)>& change) {
  v1::Room changed = state_;
  change(changed);
  state_ = std::move(changed);
  if (!is_busy()) {
    seating::seat_those_waiting(state_);
  }
  if (may_start()) {
    adopt_newest_rules();
  }
  if (may_start() && context_.draining) {
    refuse_start(v1::Error::CODE_SHUTTING_DOWN,
                 "the server is about to stop, and starts no new match");
  } else if (may_start() && state_.kind() != v1::Room::KIND_TOURNAMENT &&
             context_.load_monitor.is_overloaded(context_.now)) {
    // Overload refuses a new match, but not a tournament's tie, where that would count as a no-
    // show.
    refuse_start(v1::Error::CODE_SERVER_FULL, busy_notice);
  } else if (may_start()) {
    start_match(services_.openings.open(state_));
  } else {
    save();
    tell_everyone();
  }
}

// A room can outlive an upgrade. Whoever cannot run the new rules stops being ready.
void Room::adopt_newest_rules() {
  const std::string game = state_.setup().game();
  std::optional<Denied> denial;
  if (state_.setup().rules_version() !=
      context_.peers->shared_rules(find_game(context_.games, game))) {
    denial = denial_of([&] { *state_.mutable_setup() = checked_setup(context_, state_.setup()); });
  }
  for (v1::Member& member : *state_.mutable_members()) {
    const Session* session = services_.directory.find(member.id());
    const bool is_behind =
        session != nullptr && !session->runs(game, state_.setup().rules_version());
    member.set_ready(member.ready() && !denial && !is_behind);
    if (session != nullptr && (denial || is_behind)) {
      const Denied why = denial.value_or(update_needed(context_, game));
      context_.send_error(session->connection, why.code(), why.message());
    }
  }
}

bool Room::may_start() const {
  const bool tie_is_decided =
      state_.kind() == v1::Room::KIND_TOURNAMENT && state_.tournament().empty();
  return !is_busy() && !tie_is_decided && seating::all_are_ready(state_);
}

v1::Room Room::shown() const {
  v1::Room shown = state_;
  shown.set_spectators(static_cast<std::uint32_t>(watchers_.size()));
  return shown;
}

std::string Room::message(bool for_members) const {
  v1::ServerMessage message;
  *message.mutable_room() = shown();
  const std::size_t named = for_members ? std::min(watchers_.size(), max_watchers_named) : 0;
  for (std::size_t place = 1; place <= named; ++place) {
    *message.mutable_room()->add_watchers() = watchers_[watchers_.size() - place].second;
  }
  return message.SerializeAsString();
}

Room::Saving Room::saving_after(const StoreFailure& failure) {
  return failure.bad_request ? Saving::code_taken : Saving::failed;
}

void Room::save() {
  *saving_ = Saving::done;
  saved_spectators_ = watchers_.size();
  context_.store.ask(
      [state = shown()](Store& store) { store.rooms().save(state, Durability::process); },
      [&context = context_, saving = saving_](const StoreAnswer<void>& answer) {
        if (answer.failure) {
          context.note_failure(*answer.failure);
          *saving = saving_after(*answer.failure);
        }
      });
}

void Room::save_if_stale() {
  if (!is_saved() || saved_spectators_ != watchers_.size()) {
    save();
  }
}

void Room::tell_members() {
  watchers_untold_ = false;
  const std::string payload = message(true);
  for (const v1::Member& member : state_.members()) {
    services_.directory.send(member.id(), payload);
  }
}

void Room::tell_everyone() {
  tell_members();
  const std::string payload = watchers_.empty() ? "" : message(false);
  for (const auto& [connection, watcher] : watchers_) {
    context_.connections.send(connection, payload);
  }
}

void Room::note_watchers_changed() {
  watchers_untold_ = state_.kind() == v1::Room::KIND_CUSTOM;
  if (watchers_.size() <= max_watchers_named) {
    tell_of_watchers();
  }
}

void Room::tell_of_watchers() {
  if (watchers_untold_) {
    tell_members();
  }
}

std::vector<std::string> Room::watchers() const {
  std::vector<std::string> ids;
  ids.reserve(watchers_.size());
  for (const auto& [connection, watcher] : watchers_) {
    ids.push_back(watcher.id());
  }
  return ids;
}

void Room::stop_showing(ConnectionId connection) {
  audience_.remove(connection);
  if (std::erase_if(watchers_, [connection](const auto& one) { return one.first == connection; }) !=
      0) {
    note_watchers_changed();
  }
}

void Room::greet(const Session& member) {
  if (match_ && !match_->attach(member.id(), member.connection)) {
    audience_.add(member.connection);
  }
}

void Room::add_spectator(const Session& spectator) {
  // The other spectators are not told: with a thousand of them, that would be a million sends.
  context_.connections.send(spectator.connection, message(false));
  if (!audience_.is_behind()) {
    audience_.forget_match();
  }
  if (recording_ && !is_busy()) {
    start_match(services_.openings.open(*recording_));
  }
  audience_.add(spectator.connection);
  watchers_.emplace_back(spectator.connection, spectator.account.player);
  note_watchers_changed();
}

void Room::start_match(replay::Replay opening) {
  const auto open = std::make_shared<OpenMatch>(OpenMatch{std::move(opening)});
  context_.load_monitor.note_admitted(context_.now);
  state_.set_match(open->so_far.header.match);
  for (v1::Member& member : *state_.mutable_members()) {
    member.set_ready(member.ready() && !seating::is_seated(state_, member.id()));
  }
  tell_everyone();
  begin_journal(open);
}

// A busy room is never destroyed, so `this` is safe.
void Room::begin_journal(const std::shared_ptr<OpenMatch>& open) {
  context_.store.ask([open, state = shown()](Store& store) { store.begin(state, *open); },
                     [this, open](const StoreAnswer<void>& answer) {
                       answer.failure ? fail_to_start(*answer.failure, open) : run_match(*open);
                     });
}

// A start that seemed to fail may have left its journal.
void Room::call_off(const std::shared_ptr<OpenMatch>& open) {
  context_.store.ask([open](Store& store) { store.journals().remove(open->so_far.header.match); },
                     [this, open](const StoreAnswer<void>& answer) {
                       answer.failure ? fail_to_start(*answer.failure, open)
                                      : update([](v1::Room& room) { room.clear_match(); });
                     });
}

void Room::fail_to_start(const StoreFailure& failure, const std::shared_ptr<OpenMatch>& open) {
  context_.note_failure(failure);
  *saving_ = saving_after(failure);
  if (context_.peers->expects_store_back() && !has_lost_code()) {
    start_retry_ = std::make_unique<Alarm>(context_.alarms, [this, open] {
      state_.members().empty() ? call_off(open) : begin_journal(open);
    });
    start_retry_->set(context_.now + start_retry_time);
    return;
  }
  state_.clear_match();
  refuse_start(v1::Error::CODE_STORAGE, failure.complaint());
}

void Room::refuse_start(v1::Error::Code code, const Message& reason) {
  for (v1::Member& member : *state_.mutable_members()) {
    member.set_ready(false);
    if (const Session* session = services_.directory.find(member.id())) {
      context_.send_error(session->connection, code, reason);
    }
  }
  seating::seat_those_waiting(state_);
  if (!has_lost_code()) {
    save();
  }
  tell_everyone();
}

void Room::run_match(const OpenMatch& open) {
  const replay::Header& header = open.so_far.header;
  ++context_.counters.matches_started;
  log::info(open.so_far.end == Tick{0} ? "match started" : "match resumed",
            {{"match", header.match}, {"game", header.setup.game}, {"mode", header.setup.mode}});
  // Members who wait for a seat watch with the spectators.
  for (const v1::Member& member : state_.members()) {
    if (const Session* session = services_.directory.find(member.id())) {
      audience_.remove(session->connection);
    }
  }
  audience_.set_delay(std::chrono::seconds(state_.options().spectator_delay_seconds()));
  audience_.forget_match();
  try {
    match_ = std::make_shared<Match>(context_, services_.journals, open, recording_, audience_,
                                     [this](const v1::MatchEnd& end) { end_match(end); });
  } catch (const std::exception& fault) {
    log::error("match failed", {{"match", header.match}, {"reason", fault.what()}});
    state_.clear_match();
    refuse_start(v1::Error::CODE_UNKNOWN, "the server failed to start the match");
    return;
  }
  match_->begin();
  for (const Player& player : header.players) {
    if (!recording_ && !player.id.empty() && !seating::is_seated(state_, player.id)) {
      match_->leave(player.id);
    }
  }
  for (const v1::Member& member : state_.members()) {
    if (const Session* session = services_.directory.find(member.id())) {
      greet(*session);
    }
  }
}

void Room::end_match(const v1::MatchEnd& end) {
  services_.match_ended(*this, end);
  match_.reset();
  update([&end](v1::Room& room) {
    room.clear_match();
    seating::note_result(room, end.result());
  });
}

}  // namespace orbcade::server
