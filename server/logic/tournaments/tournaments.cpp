#include "server/logic/tournaments/tournaments.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/errors.hpp"
#include "common/protocol/user_text.hpp"
#include "common/replay/messages.hpp"
#include "server/logic/context/denial.hpp"
#include "server/logic/context/versions.hpp"
#include "server/logic/tournaments/bracket.hpp"
#include "server/logic/tournaments/league.hpp"
#include "server/store/erasure.hpp"
#include "server/store/tables/glicko.hpp"

namespace orbcade::server {
namespace {

constexpr std::uint32_t min_entrants = 3;
constexpr std::uint32_t max_entrants = 64;
constexpr std::uint32_t max_round_robin_entrants = 16;
constexpr std::uint32_t max_notice_seconds = 7 * 24 * 3600;
// The calendar can jump, so a start time is looked at this often.
constexpr std::chrono::seconds start_review_interval{1};
constexpr std::size_t max_events = 24;
constexpr int max_title_characters = 40;
constexpr std::int64_t kept_seconds = 24 * 3600;
constexpr std::chrono::seconds save_retry_time{1};

bool has_entered(const v1::Tournament& tournament, const std::string& player) {
  return std::any_of(tournament.entrants().begin(), tournament.entrants().end(),
                     [&](const v1::Player& entrant) { return entrant.id() == player; });
}

std::uint32_t position_of(const v1::Tournament& tournament, const std::string& player) {
  return std::ranges::find(tournament.entrants(), player, &v1::Player::id) -
         tournament.entrants().begin();
}

bool is_still_in(const v1::Tournament& tournament, const std::string& player) {
  if (tournament.has_champion() || !has_entered(tournament, player)) {
    return false;
  }
  if (league::is_league(tournament)) {
    return !league::has_withdrawn(tournament, position_of(tournament, player));
  }
  const auto lost = [&](const v1::Tie& tie) {
    return tie.has_winner() && tie.has_second() &&
           tournament.entrants(static_cast<int>(tie.first() + tie.second() - tie.winner())).id() ==
               player;
  };
  return std::none_of(tournament.ties().begin(), tournament.ties().end(), lost);
}

v1::Notice::Entry entry_of(const Session& session) {
  const v1::SessionTransfer transfer = transfer_of(session);
  v1::Notice::Entry entry;
  *entry.mutable_player() = transfer.player();
  *entry.mutable_ratings() = transfer.ratings();
  return entry;
}

void tell_of_change(Store& store) {
  v1::Notice notice;
  notice.set_tournaments_changed(true);
  store.notify(notice);
}

void check_terms(const v1::CreateTournament& request) {
  if (!v1::Format_IsValid(request.format())) {
    throw BadInput("this server does not know that request");
  }
  const std::uint32_t most =
      request.format() == v1::FORMAT_ROUND_ROBIN ? max_round_robin_entrants : max_entrants;
  if (request.capacity() < min_entrants || request.capacity() > most) {
    throw BadInput(fmt::format("a tournament has {} to {} players, not {}", min_entrants, most,
                               request.capacity()));
  }
  if (request.rounds() > league::max_swiss_rounds) {
    throw BadInput("a Swiss has at most {} rounds", league::max_swiss_rounds);
  }
  if (request.starts_in_seconds() > max_notice_seconds) {
    throw BadInput("a tournament starts within a week");
  }
}

std::string ladder_of(const Context& context, const v1::Tournament& tournament) {
  return ladder_name(context.games, tournament.setup().game(), tournament.setup().mode());
}

}  // namespace

Tournaments::Tournaments(Context& context, Directory& directory, Rooms& rooms,
                         Matchmaker& matchmaker)
    : context_(context),
      directory_(directory),
      rooms_(rooms),
      ties_(context, rooms, matchmaker, events_, std::bind_front(&Tournaments::publish, this)),
      save_retry_(context.alarms, [this] { save_unsaved(); }),
      start_alarm_(context.alarms, [this] { start_those_due(); }) {}

void Tournaments::restore(const std::vector<v1::Tournament>& saved, bool is_leader) {
  if (is_leader_) {
    return;
  }
  std::map<std::string, Event> earlier = std::exchange(events_, {});
  for (const v1::Tournament& tournament : saved) {
    Event& event = events_[tournament.id()];
    event = std::move(earlier[tournament.id()]);
    earlier.erase(tournament.id());
    event.seen = event.seen.value_or(context_.now);
    update_copy(event, tournament);
  }
  // A tournament that vanished from the store before starting was left by its last entrant.
  for (auto& [id, event] : earlier) {
    if (v1::Tournament emptied = event.state; emptied.ties().empty()) {
      emptied.clear_entrants();
      update_copy(event, emptied);
    }
  }
  is_leader_ = is_leader;
  if (is_leader_) {
    ties_.wake();
    start_alarm_.set(context_.now);
  }
}

void Tournaments::update_copy(Event& event, const v1::Tournament& state) {
  if (event.state.SerializeAsString() == state.SerializeAsString()) {
    return;
  }
  for (const v1::Player& entrant : event.state.entrants()) {
    if (!has_entered(state, entrant.id()) && directory_.find(entrant.id()) != nullptr) {
      event.followers.insert(entrant.id());
    }
  }
  event.state = state;
  tell_those_here(event);
}

void Tournaments::forget_player(const std::string& id) {
  for (auto& [tournament, event] : events_) {
    event.chat.forget_player(id);
  }
  for (auto entry = events_.begin(); is_leader_ && entry != events_.end();) {
    Event& event = (entry++)->second;
    if (has_entered(event.state, id) && event.state.ties().empty()) {
      withdraw(event, id);
    } else if (has_entered(event.state, id)) {
      remove_player(event.state, id);
      publish(event);
      ties_.wake();
    }
  }
}

void Tournaments::shut(const std::string& id, const Message& reason) {
  auto closed = events_.extract(id);
  if (!closed) {
    return;
  }
  Event& event = closed.mapped();
  for (const v1::Tie& tie : event.state.ties()) {
    if (const Room* room = rooms_.find(tie.room());
        room != nullptr && room->state().tournament() == id) {
      rooms_.shut(tie.room(), reason);
    }
  }
  // Clients know one with no entrants as gone.
  event.followers = listeners_of(event);
  event.state.clear_entrants();
  event.state.clear_ties();
  event.state.clear_standings();
  event.state.clear_champion();
  tell_those_here(event);
  for (const std::string& player : event.followers) {
    directory_.send(player,
                    protocol::error_message(v1::Error::CODE_KICKED, reason).SerializeAsString());
  }
  if (is_leader_) {
    forget(id);
  }
}

void Tournaments::look_for_erased() {
  using Ids = std::set<std::string>;
  Ids entrants;
  for (const auto& [id, event] : events_) {
    for (const v1::Player& entrant : event.state.entrants()) {
      entrants.insert(entrant.id());
    }
  }
  context_.reads.ask(
      [entrants](Store& store) {
        Ids erased = entrants;
        std::erase_if(erased, [&store](auto& id) { return !store.accounts().is_erased(id); });
        return erased;
      },
      [this](const StoreAnswer<Ids>& erased) {
        for (const std::string& id : erased.value) {
          forget_player(id);
        }
      });
}

void Tournaments::reload() {
  if (is_leader_) {
    look_for_erased();
    return;
  }
  context_.store.ask([](Store& store) { return store.tournaments(); },
                     [this](const StoreAnswer<std::vector<v1::Tournament>>& saved) {
                       saved.failure ? context_.note_failure(*saved.failure)
                                     : restore(saved.value, false);
                     });
}

Tournaments::Event* Tournaments::unfinished_event_of(const std::string& player) {
  for (auto& [id, event] : events_) {
    if (is_still_in(event.state, player)) {
      return &event;
    }
  }
  return nullptr;
}

void Tournaments::create(const Session& owner, const v1::CreateTournament& request) {
  require_rules(context_, owner, request.setup().game());
  Entry entry = entry_of(owner);
  // Checked here, which keeps it within the size of a notice.
  v1::CreateTournament& checked = *entry.mutable_create();
  checked.set_name(protocol::clean_text(request.name(), max_title_characters, "the name"));
  v1::Setup setup = request.setup();
  setup.set_seats(2);
  *checked.mutable_setup() = checked_setup(context_, setup);
  checked.set_capacity(request.capacity());
  checked.set_format(request.format());
  checked.set_rounds(request.rounds());
  checked.set_starts_in_seconds(request.starts_in_seconds());
  check_terms(checked);
  if (checked.format() != v1::FORMAT_KNOCK_OUT || checked.starts_in_seconds() > 0) {
    require_upgraded_nodes(context_);
  }
  submit(owner, entry);
}

void Tournaments::act(const Session& session, const v1::TournamentAction& request) {
  if (request.verb() == v1::TournamentAction::VERB_FOLLOW) {
    Event& event = event_called(request.tournament());
    disconnect(session);
    event.followers.insert(session.id());
    directory_.send(session.id(), message(event));
    event.chat.send_to(context_, session);
    return;
  }
  if (const auto event = events_.find(request.tournament());
      event != events_.end() && request.verb() == v1::TournamentAction::VERB_ENTER) {
    require_rules(context_, session, event->second.state.setup().game());
  }
  Entry entry = entry_of(session);
  // The leader checks the id, since our copy can be stale. One too long to be real is left out of
  // the notice.
  constexpr std::size_t longest_id = 64;
  if (request.tournament().size() <= longest_id) {
    entry.mutable_action()->set_tournament(request.tournament());
  }
  entry.mutable_action()->set_verb(request.verb());
  submit(session, entry);
}

void Tournaments::submit(const Session& session, const Entry& entry) {
  if (is_leader_) {
    take(entry);
    return;
  }
  v1::Notice notice;
  *notice.mutable_entry() = entry;
  context_.ask_for(
      session.connection, context_.store,
      [notice](Store& store) {
        if (!store.has_leader()) {
          throw BadInput("the tournaments are moving to another server; try again in a moment");
        }
        store.notify(notice);
        return true;
      },
      [](bool /*sent*/) {});
}

void Tournaments::hear(const Entry& entry) {
  if (!is_leader_) {
    return;
  }
  if (const std::optional<Denied> denial = denial_of([&] { take(entry); })) {
    directory_.send_anywhere(entry.player().id(),
                             protocol::error_message(denial->code(), denial->message()));
  }
}

void Tournaments::open(const Entry& owner) {
  const v1::CreateTournament& request = owner.create();
  v1::Tournament tournament;
  tournament.set_name(request.name());
  *tournament.mutable_setup() = request.setup();
  check_terms(request);
  if (unfinished_event_of(owner.player().id()) != nullptr) {
    throw BadInput("you are already in a tournament");
  }
  // One that is not being played makes way: when it is a day old, or when space is short and it
  // has been decided.
  std::erase_if(events_, [this](const auto& entry) {
    const v1::Tournament& old = entry.second.state;
    // By both clocks, since the calendar can jump.
    const bool stale =
        context_.calendar_seconds - std::max(old.created(), old.starts()) > kept_seconds &&
        to_seconds(context_.now - entry.second.seen.value()) > kept_seconds;
    const bool goes =
        old.has_champion() ? stale || events_.size() >= max_events : stale && old.ties().empty();
    if (goes) {
      forget(old.id());
    }
    return goes;
  });
  if (events_.size() >= max_events) {
    throw BadInput("the server has {} tournaments, which is its limit", max_events);
  }
  tournament.set_id(to_hex(context_.random_bytes(6)));
  tournament.set_capacity(request.capacity());
  tournament.set_owner(owner.player().id());
  tournament.set_created(context_.calendar_seconds);
  tournament.set_format(request.format());
  tournament.set_rounds(request.format() == v1::FORMAT_SWISS ? request.rounds() : 0);
  tournament.set_rated(has_standard_terms(context_.games, from_message(request.setup())));
  if (request.starts_in_seconds() > 0) {
    tournament.set_starts(context_.calendar_seconds + request.starts_in_seconds());
    start_alarm_.set(context_.now);
  }
  Event& event = events_[tournament.id()];
  event.state = tournament;
  event.seen = context_.now;
  enter(event, owner);
  context_.publish(event.state);
}

Tournaments::Event& Tournaments::event_called(const std::string& id) {
  const auto found = events_.find(id);
  if (found == events_.end()) {
    throw Denied(v1::Error::CODE_NOT_FOUND, "there is no such tournament");
  }
  return found->second;
}

void Tournaments::take(const Entry& entry) {
  if (entry.has_create()) {
    open(entry);
    return;
  }
  const v1::TournamentAction& request = entry.action();
  Event& event = event_called(request.tournament());
  if (!event.state.ties().empty()) {
    change_entry(event, entry);
  } else if (request.verb() == v1::TournamentAction::VERB_ENTER) {
    enter(event, entry);
  } else if (request.verb() == v1::TournamentAction::VERB_WITHDRAW) {
    withdraw(event, entry.player().id());
  } else if (request.verb() != v1::TournamentAction::VERB_START ||
             event.state.owner() != entry.player().id()) {
    throw BadInput("only the tournament's owner can start it");
  } else if (event.state.entrants_size() < static_cast<int>(min_entrants)) {
    throw BadInput("a tournament needs at least {} players", min_entrants);
  } else {
    start(event);
  }
}

void Tournaments::change_entry(Event& event, const Entry& entry) {
  const std::string& player = entry.player().id();
  const bool leaves = entry.action().verb() == v1::TournamentAction::VERB_WITHDRAW;
  if (!league::is_league(event.state) || event.state.has_champion() ||
      !has_entered(event.state, player) ||
      (!leaves && entry.action().verb() != v1::TournamentAction::VERB_ENTER)) {
    throw BadInput("the tournament has started");
  }
  if (const Event* current = unfinished_event_of(player);
      !leaves && current != nullptr && current != &event) {
    throw BadInput("you are already in a tournament");
  }
  league::set_withdrawn(event.state, position_of(event.state, player), leaves);
  publish(event);
  ties_.wake();
}

void Tournaments::enter(Event& event, const Entry& entry) {
  const auto is_full = [&event] {
    return event.state.entrants_size() >= static_cast<int>(event.state.capacity());
  };
  if (const Event* current = unfinished_event_of(entry.player().id()); current == nullptr) {
    if (is_full()) {
      throw BadInput("the tournament is full");
    }
    *event.state.add_entrants() = entry.player();
    const auto rating = entry.ratings().find(ladder_of(context_, event.state));
    event.ratings[entry.player().id()] =
        rating != entry.ratings().end() ? rating->second : Glicko{}.rating;
  } else if (current != &event) {
    throw BadInput("you are already in a tournament");
  }
  if (is_full() && event.state.starts() == 0) {
    start(event);
  } else {
    publish(event);
  }
}

void Tournaments::withdraw(Event& event, const std::string& player) {
  auto& entrants = *event.state.mutable_entrants();
  entrants.erase(std::remove_if(entrants.begin(), entrants.end(),
                                [&](const v1::Player& entrant) { return entrant.id() == player; }),
                 entrants.end());
  if (event.state.owner() == player && !entrants.empty()) {
    event.state.set_owner(entrants[0].id());
  }
  if (directory_.find(player) != nullptr) {
    event.followers.insert(player);
  }
  publish(event);
  if (entrants.empty()) {
    const std::string id = event.state.id();
    forget(id);
    events_.erase(id);
  }
}

void Tournaments::start(Event& event) {
  const auto rating = [&](const v1::Player* entrant) {
    const Session* session = directory_.find(entrant->id());
    return session != nullptr ? session->rating(ladder_of(context_, event.state))
                              : event.ratings[entrant->id()];
  };
  auto& entrants = *event.state.mutable_entrants();
  std::stable_sort(entrants.pointer_begin(), entrants.pointer_end(),
                   [&](const auto* one, const auto* other) { return rating(one) > rating(other); });
  league::is_league(event.state) ? league::begin(event.state) : bracket::draw(event.state);
  publish(event);
  context_.publish(event.state);
  ties_.wake();
}

// One with too few entrants at its time starts when it has enough.
void Tournaments::start_those_due() {
  for (auto& [id, event] : events_) {
    if (event.state.starts() == 0 || !event.state.ties().empty()) {
      continue;
    }
    if (event.state.starts() <= context_.calendar_seconds && !context_.cut_off &&
        event.state.entrants_size() >= static_cast<int>(min_entrants)) {
      start(event);
    } else {
      start_alarm_.set(context_.now + start_review_interval);
    }
  }
}

void Tournaments::check_speaker(const Session& speaker, const std::string& tournament) {
  if (!listeners_of(event_called(tournament)).contains(speaker.id())) {
    throw BadInput("open the tournament to chat in it");
  }
}

void Tournaments::hear(const v1::Chat& line) {
  const auto event = events_.find(line.tournament());
  if (event == events_.end()) {
    return;
  }
  event->second.chat.add(line);
  v1::ServerMessage message;
  *message.mutable_chat() = line;
  for (const std::string& player : listeners_of(event->second)) {
    if (const Session* session = directory_.find(player);
        session != nullptr && session->listens_to(line.from().id())) {
      context_.send(session->connection, message);
    }
  }
}

std::vector<v1::Chat> Tournaments::chat_heard_by(const std::string& player) const {
  std::vector<v1::Chat> lines;
  for (const auto& [id, event] : events_) {
    if (listeners_of(event).contains(player)) {
      std::ranges::copy(event.chat.lines(), std::back_inserter(lines));
    }
  }
  return lines;
}

v1::TournamentList Tournaments::list() const {
  v1::TournamentList list;
  for (const auto& [id, event] : events_) {
    v1::Tournament& entry = *list.add_tournaments();
    entry = event.state;
    entry.mutable_setup()->clear_level();
    entry.clear_standings();
    if (entry.ties_size() > 1) {
      entry.mutable_ties()->DeleteSubrange(0, entry.ties_size() - 1);
    }
  }
  return list;
}

void Tournaments::connect(const Session& session, const std::string& follows) {
  if (const auto followed = events_.find(follows); followed != events_.end()) {
    followed->second.followers.insert(session.id());
  }
  if (const Event* event = unfinished_event_of(session.id())) {
    directory_.send(session.id(), message(*event));
  }
}

std::string Tournaments::disconnect(const Session& session) {
  std::string followed;
  for (auto& [id, event] : events_) {
    followed = event.followers.erase(session.id()) != 0 ? id : followed;
  }
  return followed;
}

std::string Tournaments::message(const Event& event) {
  v1::ServerMessage message;
  *message.mutable_tournament() = event.state;
  return message.SerializeAsString();
}

void Tournaments::save(Event& event) {
  event.unsaved = false;
  context_.store.ask(
      [state = event.state](Store& store) {
        store.save(state);
        tell_of_change(store);
      },
      [this, id = event.state.id()](const StoreAnswer<void>& answer) {
        if (const auto found = events_.find(id); answer.failure && found != events_.end()) {
          context_.note_failure(*answer.failure);
          found->second.unsaved = true;
          save_retry_.set(std::min(save_retry_.when(), context_.now + save_retry_time));
        }
      });
}

void Tournaments::save_unsaved() {
  for (auto& [id, event] : events_) {
    if (event.unsaved && context_.cut_off) {
      save_retry_.set(context_.now + save_retry_time);
    } else if (event.unsaved) {
      save(event);
    }
  }
}

void Tournaments::forget(const std::string& id) {
  context_.save([id](Store& store) {
    store.forget_tournament(id);
    tell_of_change(store);
  });
}

void Tournaments::publish(Event& event) {
  save(event);
  tell_those_here(event);
}

std::set<std::string> Tournaments::listeners_of(const Event& event) {
  std::set<std::string> listeners = event.followers;
  for (const v1::Player& entrant : event.state.entrants()) {
    listeners.insert(entrant.id());
  }
  return listeners;
}

void Tournaments::tell_those_here(const Event& event) {
  const std::string payload = message(event);
  for (const std::string& player : listeners_of(event)) {
    directory_.send(player, payload);
  }
}

}  // namespace orbcade::server
