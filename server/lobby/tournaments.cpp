#include "server/lobby/tournaments.hpp"

#include <fmt/core.h>

#include <array>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/wire/user_text.hpp"
#include "server/lobby/bracket.hpp"
#include "server/lobby/seating.hpp"

namespace orbcade::server {
namespace {

constexpr std::uint32_t min_entrants = 3;
constexpr std::uint32_t max_entrants = 64;
constexpr std::size_t max_events = 24;
constexpr int max_title_characters = 40;
constexpr std::int64_t kept_seconds = 24 * 3600;
constexpr std::chrono::milliseconds tie_review_interval{250};
// Time to look at one result before being called to the next tie.
constexpr std::chrono::seconds rest_time{5};
constexpr std::chrono::seconds no_show_time{60};
// After this, a player is called even out of another match.
constexpr std::chrono::minutes longest_wait_for_player{5};

bool has_entered(const v1::Tournament& tournament, const std::string& player) {
  return std::any_of(tournament.entrants().begin(), tournament.entrants().end(),
                     [&](const v1::Player& entrant) { return entrant.id() == player; });
}

bool is_still_in(const v1::Tournament& tournament, const std::string& player) {
  const auto lost = [&](const v1::Tie& tie) {
    return tie.has_winner() && tie.has_second() &&
           tournament.entrants(static_cast<int>(tie.first() + tie.second() - tie.winner())).id() ==
               player;
  };
  return !tournament.has_champion() && has_entered(tournament, player) &&
         std::none_of(tournament.ties().begin(), tournament.ties().end(), lost);
}

std::array<v1::Player, 2> players_of(const v1::Tournament& tournament, int position) {
  const v1::Tie& tie = tournament.ties(position);
  return {tournament.entrants(static_cast<int>(tie.first())),
          tournament.entrants(static_cast<int>(tie.second()))};
}

// Being ready counts for more than being there, which counts for more than having left.
int presence(const v1::Room& room, const std::string& player) {
  for (const v1::Member& member : room.members()) {
    if (member.id() == player && member.online()) {
      return member.ready() ? 2 : 1;
    }
  }
  return 0;
}

}  // namespace

Tournaments::Tournaments(Context& context, Directory& directory, Rooms& rooms,
                         Matchmaker& matchmaker)
    : context_(context),
      directory_(directory),
      rooms_(rooms),
      matchmaker_(matchmaker),
      alarm_(context.alarms, [this] { review(); }) {}

void Tournaments::restore(const std::vector<v1::Tournament>& saved) {
  for (const v1::Tournament& tournament : saved) {
    events_[tournament.id()].state = tournament;
  }
  alarm_.set(context_.now);
}

Tournaments::Event* Tournaments::unfinished_event_of(const std::string& player) {
  for (auto& [id, event] : events_) {
    if (is_still_in(event.state, player)) {
      return &event;
    }
  }
  return nullptr;
}

void Tournaments::create(const Visitor& owner, const v1::CreateTournament& request) {
  v1::Tournament tournament;
  tournament.set_name(wire::clean_text(request.name(), max_title_characters, "the name"));
  v1::Setup setup = request.setup();
  setup.set_seats(2);
  *tournament.mutable_setup() = checked_setup(context_.games, setup);
  if (request.capacity() < min_entrants || request.capacity() > max_entrants) {
    throw BadInput(fmt::format("a tournament has {} to {} players, not {}", min_entrants,
                               max_entrants, request.capacity()));
  }
  if (unfinished_event_of(owner.id()) != nullptr) {
    throw BadInput("you are already in a tournament");
  }
  // One that is not being played makes way: when it is a day old, or when space is short and it
  // has been decided.
  std::erase_if(events_, [this](const auto& entry) {
    const v1::Tournament& old = entry.second.state;
    const bool stale = context_.calendar_seconds - old.created() > kept_seconds;
    const bool goes =
        old.has_champion() ? stale || events_.size() >= max_events : stale && old.ties().empty();
    if (goes) {
      context_.save([id = old.id()](Store& store) { store.forget_tournament(id); });
    }
    return goes;
  });
  if (events_.size() >= max_events) {
    throw BadInput(fmt::format("the server has {} tournaments, which is its limit", max_events));
  }
  tournament.set_id(to_hex(context_.random_bytes(6)));
  tournament.set_capacity(request.capacity());
  tournament.set_owner(owner.id());
  tournament.set_created(context_.calendar_seconds);
  Event& event = events_[tournament.id()];
  event.state = tournament;
  enter(event, owner);
}

void Tournaments::act(const Visitor& visitor, const v1::TournamentAction& request) {
  const auto found = events_.find(request.tournament());
  if (found == events_.end()) {
    throw Denied(v1::Error::CODE_NOT_FOUND, "there is no such tournament");
  }
  Event& event = found->second;
  if (request.verb() == v1::TournamentAction::VERB_FOLLOW) {
    disconnect(visitor);
    event.followers.insert(visitor.id());
    directory_.send(visitor.id(), message(event));
    return;
  }
  if (!event.state.ties().empty()) {
    throw BadInput("the tournament has started");
  }
  if (request.verb() == v1::TournamentAction::VERB_ENTER) {
    enter(event, visitor);
  } else if (request.verb() == v1::TournamentAction::VERB_WITHDRAW) {
    withdraw(event, visitor.id());
  } else if (request.verb() != v1::TournamentAction::VERB_START ||
             event.state.owner() != visitor.id()) {
    throw BadInput("only the tournament's owner can start it");
  } else if (event.state.entrants_size() < static_cast<int>(min_entrants)) {
    throw BadInput(fmt::format("a tournament needs at least {} players", min_entrants));
  } else {
    start(event);
  }
}

void Tournaments::enter(Event& event, const Visitor& visitor) {
  if (const Event* current = unfinished_event_of(visitor.id()); current == nullptr) {
    *event.state.add_entrants() = visitor.account.player;
  } else if (current != &event) {
    throw BadInput("you are already in a tournament");
  }
  if (event.state.entrants_size() == static_cast<int>(event.state.capacity())) {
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
  event.followers.insert(player);
  publish(event);
  if (entrants.empty()) {
    const std::string id = event.state.id();
    context_.save([id](Store& store) { store.forget_tournament(id); });
    events_.erase(id);
  }
}

void Tournaments::start(Event& event) {
  const auto rating = [&](const v1::Player* entrant) {
    const Visitor* visitor = directory_.find(entrant->id());
    return visitor != nullptr ? visitor->rating(event.state.setup().game()) : 0;
  };
  auto& entrants = *event.state.mutable_entrants();
  std::stable_sort(entrants.pointer_begin(), entrants.pointer_end(),
                   [&](const auto* one, const auto* other) { return rating(one) > rating(other); });
  bracket::draw(event.state);
  publish(event);
  alarm_.set(context_.now);
}

v1::TournamentList Tournaments::list() const {
  v1::TournamentList list;
  for (const auto& [id, event] : events_) {
    v1::Tournament& entry = *list.add_tournaments();
    entry = event.state;
    entry.mutable_setup()->clear_level();
    if (entry.ties_size() > 1) {
      entry.mutable_ties()->DeleteSubrange(0, entry.ties_size() - 1);
    }
  }
  return list;
}

void Tournaments::connect(const Visitor& visitor) {
  if (const Event* event = unfinished_event_of(visitor.id())) {
    directory_.send(visitor.id(), message(*event));
  }
}

void Tournaments::disconnect(const Visitor& visitor) {
  for (auto& [id, event] : events_) {
    event.followers.erase(visitor.id());
  }
}

void Tournaments::review() {
  for (auto& [id, event] : events_) {
    for (int position = 0; position < event.state.ties_size(); ++position) {
      if (bracket::is_playable(event.state.ties(position))) {
        review_tie(event, position);
        alarm_.set(context_.now + tie_review_interval);
      }
    }
  }
}

void Tournaments::review_tie(Event& event, int position) {
  const v1::Tie& tie = event.state.ties(position);
  const auto players = players_of(event.state, position);
  Instant& since = event.waiting_since.try_emplace(position, context_.now).first->second;
  const Duration waited = context_.now - since;
  if (tie.room().empty()) {
    const bool free =
        !rooms_.is_playing_people(players[0].id()) && !rooms_.is_playing_people(players[1].id());
    if (free ? waited >= context_.scaled(rest_time) : waited >= longest_wait_for_player) {
      since = context_.now;
      call_players(event, position);
    }
    return;
  }
  const Room* room = rooms_.find(tie.room());
  if (room != nullptr && room->is_busy()) {
    since = context_.now;
  } else if (room == nullptr || seating::free_seats(room->state()) > 0 || waited >= no_show_time) {
    const auto claim = [&](const v1::Player& player) {
      return room == nullptr || !seating::is_seated(room->state(), player.id())
                 ? -1
                 : presence(room->state(), player.id());
    };
    const int lead = claim(players[0]) - claim(players[1]);
    decide(event, position, lead != 0 ? lead > 0 : tie.first() < tie.second());
  }
}

void Tournaments::call_players(Event& event, int position) {
  const auto players = players_of(event.state, position);
  v1::Room plan;
  plan.set_kind(v1::Room::KIND_TOURNAMENT);
  plan.set_tournament(event.state.id());
  plan.mutable_options()->set_listed(true);
  *plan.mutable_setup() = event.state.setup();
  for (const v1::Player& player : players) {
    matchmaker_.remove(player.id());
  }
  event.state.mutable_ties(position)->set_room(rooms_.gather(plan, players, false).code());
  publish(event);
}

void Tournaments::decide(Event& event, int position, bool first_wins) {
  const v1::Tie& tie = event.state.ties(position);
  bracket::decide(event.state, position, first_wins ? tie.first() : tie.second());
  publish(event);
  if (Room* room = rooms_.find(tie.room())) {
    room->update([](v1::Room& state) { state.clear_tournament(); });
  }
  alarm_.set(context_.now);
}

void Tournaments::match_ended(Room& room, const v1::MatchEnd& end) {
  const auto found = events_.find(room.state().tournament());
  if (found == events_.end() || !end.result().has_winner()) {
    return;
  }
  Event& event = found->second;
  for (int position = 0; position < event.state.ties_size(); ++position) {
    if (event.state.ties(position).room() == room.code()) {
      event.state.mutable_ties(position)->set_match(end.match());
      decide(event, position, end.result().winner() == 0);
    }
  }
}

std::string Tournaments::message(const Event& event) {
  v1::ServerMessage message;
  *message.mutable_tournament() = event.state;
  return message.SerializeAsString();
}

void Tournaments::publish(const Event& event) {
  context_.save([state = event.state](Store& store) { store.save(state); });
  std::set<std::string> told = event.followers;
  for (const v1::Player& entrant : event.state.entrants()) {
    told.insert(entrant.id());
  }
  const std::string payload = message(event);
  for (const std::string& player : told) {
    directory_.send(player, payload);
  }
}

}  // namespace orbcade::server
