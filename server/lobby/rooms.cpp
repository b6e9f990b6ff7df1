#include "server/lobby/rooms.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/replay/messages.hpp"
#include "common/wire/invite.hpp"
#include "server/lobby/seating.hpp"

namespace orbcade::server {
namespace {

constexpr int max_listed_rooms = 100;
constexpr int max_kicked = 64;
constexpr std::uint32_t max_spectator_delay_seconds = 120;
constexpr std::size_t max_spectators = 2000;
constexpr std::chrono::seconds sweep_interval{1};
// A little longer than a match waits, so that the match decides first.
constexpr Duration place_time = wire::reconnect_time + std::chrono::seconds(5);

void check_options(const v1::RoomOptions& options) {
  if (options.spectator_delay_seconds() > max_spectator_delay_seconds) {
    throw BadInput(fmt::format("spectators can be delayed by at most {} seconds",
                               max_spectator_delay_seconds));
  }
}

int seats_wanted(std::uint32_t own_seats) {
  return static_cast<int>(std::clamp<std::uint32_t>(own_seats, 1, max_seats + 1));
}

void mark(v1::Room& room, const std::string& player, bool online, bool ready) {
  v1::Member& member = *seating::find_member(room, player);
  member.set_online(online);
  member.set_ready(ready);
}

bool is_member(const Room& room, const std::string& player) {
  const auto& members = room.state().members();
  return std::any_of(members.begin(), members.end(),
                     [&](const v1::Member& member) { return member.id() == player; });
}

}  // namespace

Rooms::Rooms(Context& context, Directory& directory, Openings& openings,
             std::function<void(Room&, const v1::MatchEnd&)> match_ended)
    : context_(context),
      directory_(directory),
      services_{context, directory, openings, std::move(match_ended)},
      sweeper_(context.alarms, [this] { sweep(); }) {}

void Rooms::restore(const Recovered& recovered) {
  for (v1::Room state : recovered.rooms) {
    const auto running = recovered.running.find(state.match());
    const auto ended = recovered.ended.find(state.match());
    if (running == recovered.running.end() && ended == recovered.ended.end()) {
      state.clear_match();
    }
    for (v1::Member& member : *state.mutable_members()) {
      member.set_online(false);
    }
    Room& room = add_room(state);
    for (const v1::Member& member : state.members()) {
      keep_place(member.id(), room);
    }
    if (running != recovered.running.end()) {
      room.resume(running->second);
    } else if (ended != recovered.ended.end()) {
      room.end_match(ended->second);
    }
  }
}

Room* Rooms::find(const std::string& code) {
  const auto found = rooms_.find(code);
  if (found == rooms_.end()) {
    return nullptr;
  }
  if (found->second->is_deserted()) {
    close(*found->second);
    return nullptr;
  }
  return found->second.get();
}

Room* Rooms::room_of(const std::string& player) {
  const auto found = places_.find(player);
  return found == places_.end() ? nullptr : found->second.room;
}

bool Rooms::is_playing_people(const std::string& player) {
  Room* room = room_of(player);
  return room != nullptr && room->is_busy() && seating::is_seated(room->state(), player) &&
         (room->match() == nullptr || room->match()->people() > 1);
}

std::string Rooms::unused_code() {
  // No 0, 1, I or O, which are misread.
  constexpr std::string_view letters = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  constexpr std::size_t code_length = 6;
  std::string code;
  do {
    code = context_.random_bytes(code_length);
    for (char& letter : code) {
      letter = letters[static_cast<unsigned char>(letter) % letters.size()];
    }
  } while (rooms_.contains(code));
  return code;
}

Room& Rooms::add_room(v1::Room plan) {
  if (plan.code().empty()) {
    plan.set_code(unused_code());
  }
  sweeper_.set(std::min(sweeper_.when(), context_.now + sweep_interval));
  const std::string code = plan.code();
  return *(rooms_[code] = std::make_unique<Room>(services_, std::move(plan)));
}

void Rooms::keep_place(const std::string& player, Room& room) {
  Place& place = places_[player];
  place.room = &room;
  place.expiry = std::make_unique<Alarm>(context_.alarms, [this, player] { leave(player); });
  place.expiry->set(context_.now + place_time);
}

Room& Rooms::create(const Visitor& owner, const v1::CreateRoom& request) {
  const int own_seats = seats_wanted(request.own_seats());
  v1::Setup setup = request.setup();
  if (setup.seats() == 0) {
    const Mode& mode = find_mode(find_game(context_.games, setup.game()), setup.mode());
    setup.set_seats(std::max(mode.min_seats, own_seats + request.bot_levels_size()));
  }
  v1::Room plan;
  *plan.mutable_setup() = checked_setup(context_.games, setup);
  check_options(request.options());
  *plan.mutable_options() = request.options();
  if (own_seats > setup.seats()) {
    throw BadInput(fmt::format("the room has only {} seats", setup.seats()));
  }
  seating::resize(plan, setup.seats());
  for (int bot = 0; bot < request.bot_levels_size(); ++bot) {
    seating::set_bot(plan, own_seats + bot, request.bot_levels(bot));
  }
  if (!request.code().empty()) {
    plan.set_code(wire::parse_room_code(request.code()));
    if (find(plan.code()) != nullptr) {
      throw BadInput(fmt::format("there is already a room {}", plan.code()));
    }
  }
  leave(owner.id());
  Room& room = add_room(std::move(plan));
  places_[owner.id()].room = &room;
  room.update([&](v1::Room& state) {
    seating::add_member(state, owner.account.player, own_seats);
    mark(state, owner.id(), true, request.ready());
  });
  return room;
}

Room& Rooms::gather(v1::Room plan, std::span<const v1::Player> players, bool ready) {
  for (const v1::Player& player : players) {
    Room* old = room_of(player.id());
    if (old != nullptr && old->match() != nullptr && !is_playing_people(player.id()) &&
        seating::is_seated(old->state(), player.id())) {
      old->match()->abandon();
    }
    leave(player.id());
  }
  seating::resize(plan, plan.setup().seats());
  Room& room = add_room(std::move(plan));
  room.update([&](v1::Room& state) {
    for (const v1::Player& player : players) {
      const bool online = directory_.find(player.id()) != nullptr;
      seating::add_member(state, player, 1);
      mark(state, player.id(), online, ready);
      if (online) {
        places_[player.id()].room = &room;
      } else {
        keep_place(player.id(), room);
      }
    }
  });
  return room;
}

void Rooms::screen(const std::string& code, replay::Replay recording) {
  v1::Room plan;
  plan.set_code(code);
  plan.set_kind(v1::Room::KIND_QUICK);
  plan.mutable_options()->set_listed(true);
  to_message(recording.header.setup, *plan.mutable_setup());
  for (const Player& player : recording.header.players) {
    to_message(player, *plan.add_seats()->mutable_player());
  }
  add_room(std::move(plan)).screen(std::make_shared<replay::Replay>(std::move(recording)));
}

void Rooms::join(const Visitor& visitor, const v1::JoinRoom& request) {
  const std::string code = wire::parse_room_code(request.code());
  Room* room = find(code);
  if (room == nullptr && request.has_if_absent()) {
    v1::CreateRoom creation = request.if_absent();
    creation.set_code(code);
    create(visitor, creation);
    return;
  }
  if (room == nullptr || room->state().kind() == v1::Room::KIND_DAILY) {
    throw Denied(v1::Error::CODE_NOT_FOUND, fmt::format("there is no room {} here", code));
  }
  const v1::Setup& setup = room->state().setup();
  const v1::Setup& wanted = request.if_absent().setup();
  if (request.has_if_absent() && (wanted.game() != setup.game() ||
                                  (!wanted.mode().empty() && wanted.mode() != setup.mode()))) {
    throw BadInput(fmt::format("room {} plays {} {}", code, setup.game(), setup.mode()));
  }
  const Setup played = from_message(setup);
  for (const v1::Setting& setting : wanted.settings()) {
    const auto found = played.settings.find(setting.key());
    if (found == played.settings.end() || found->second != setting.value()) {
      throw BadInput(fmt::format("room {} has another value for {:.40}", code, setting.key()));
    }
  }
  if (is_member(*room, visitor.id())) {
    set_ready(visitor, request.ready());
  } else {
    admit(*room, visitor, request);
  }
}

void Rooms::admit(Room& room, const Visitor& visitor, const v1::JoinRoom& request) {
  const v1::Room& state = room.state();
  const bool watches = request.spectate() || state.kind() != v1::Room::KIND_CUSTOM;
  const bool kicked = std::count(state.kicked().begin(), state.kicked().end(), visitor.id()) != 0;
  const bool blocked = !watches && std::any_of(state.members().begin(), state.members().end(),
                                               [&](const v1::Member& one) {
                                                 return directory_.at_odds(one.id(), visitor.id());
                                               });
  if (kicked || blocked) {
    throw Denied(v1::Error::CODE_KICKED, "you cannot join that room");
  }
  if (watches ? room.audience().spectators().size() >= max_spectators
              : state.members_size() >= seating::max_members) {
    throw BadInput("that room is full");
  }
  const int seats = seats_wanted(request.own_seats());
  if (!watches && seats > 1 && (room.is_busy() || seating::free_seats(state) < seats)) {
    throw BadInput(fmt::format("that room does not have {} free seats", seats));
  }
  leave(visitor.id());
  places_[visitor.id()].room = &room;
  if (watches) {
    room.add_spectator(visitor);
    return;
  }
  room.update([&](v1::Room& changed) {
    seating::add_member(changed, visitor.account.player, seats);
    mark(changed, visitor.id(), true, request.ready());
  });
  room.greet(visitor);
}

void Rooms::leave(const std::string& player) {
  Room* room = room_of(player);
  if (room == nullptr) {
    return;
  }
  if (const Visitor* visitor = directory_.find(player)) {
    room->audience().remove(visitor->connection);
    v1::ServerMessage nowhere;
    nowhere.mutable_room();
    context_.send(visitor->connection, nowhere);
  }
  if (is_member(*room, player)) {
    if (Match* match = room->match()) {
      match->leave(player);
    }
    room->update([&](v1::Room& state) { seating::remove_member(state, player); });
  }
  places_.erase(places_.find(player));
}

void Rooms::set_ready(const Visitor& visitor, bool ready) {
  Room* room = room_of(visitor.id());
  if (room == nullptr || !is_member(*room, visitor.id())) {
    throw BadInput("you have no place in a room");
  }
  if (!room->is_busy() || !seating::is_seated(room->state(), visitor.id())) {
    room->update([&](v1::Room& state) { mark(state, visitor.id(), true, ready); });
  }
}

Room& Rooms::owned_idle_room(const Visitor& owner) {
  Room* room = room_of(owner.id());
  if (room == nullptr || room->state().owner() != owner.id()) {
    throw BadInput("only the room's owner can do that");
  }
  if (room->is_busy()) {
    throw BadInput("that has to wait until the match is over");
  }
  return *room;
}

void Rooms::configure(const Visitor& owner, const v1::ConfigureRoom& request) {
  owned_idle_room(owner).update([&](v1::Room& state) {
    if (request.has_options()) {
      check_options(request.options());
      *state.mutable_options() = request.options();
    }
    if (request.has_setup()) {
      *state.mutable_setup() = checked_setup(context_.games, request.setup());
      seating::resize(state, state.setup().seats());
      for (v1::Member& member : *state.mutable_members()) {
        member.set_ready(false);
      }
    }
  });
}

void Rooms::set_bot(const Visitor& owner, const v1::SetBot& request) {
  owned_idle_room(owner).update(
      [&](v1::Room& state) { seating::set_bot(state, request.seat(), request.level()); });
}

void Rooms::kick(const Visitor& owner, const std::string& player) {
  Room& room = owned_idle_room(owner);
  if (player == owner.id() || room_of(player) != &room) {
    throw BadInput("that player is not a guest in your room");
  }
  if (const Visitor* guest = directory_.find(player)) {
    context_.send_error(guest->connection, v1::Error::CODE_KICKED,
                        "the owner has removed you from the room");
  }
  leave(player);
  room.update([&](v1::Room& state) {
    if (state.kicked_size() >= max_kicked) {
      state.mutable_kicked()->DeleteSubrange(0, 1);
    }
    state.add_kicked(player);
  });
}

v1::RoomList Rooms::list(const v1::ListRooms& filter) const {
  v1::RoomList list;
  for (const auto& [code, room] : rooms_) {
    const v1::Room& state = room->state();
    const bool custom = state.kind() == v1::Room::KIND_CUSTOM;
    if (!state.options().listed() || room->is_deserted() || (!custom && !room->is_busy()) ||
        (!filter.game().empty() && filter.game() != state.setup().game()) ||
        (filter.with_free_seat() && (room->is_busy() || seating::free_seats(state) == 0)) ||
        (filter.playing() && !room->is_busy())) {
      continue;
    }
    v1::Room& entry = *list.add_rooms();
    entry = state;
    entry.set_spectators(static_cast<std::uint32_t>(room->audience().spectators().size()));
    // What a list has no use for would push a hundred rooms past the size of a frame.
    entry.clear_kicked();
    entry.clear_members();
    entry.mutable_setup()->clear_level();
    if (list.rooms_size() == max_listed_rooms) {
      break;
    }
  }
  return list;
}

void Rooms::connect(const Visitor& visitor) {
  Room* room = room_of(visitor.id());
  if (room == nullptr) {
    return;
  }
  places_.at(visitor.id()).expiry.reset();
  room->update(
      [&](v1::Room& state) { seating::find_member(state, visitor.id())->set_online(true); });
  room->greet(visitor);
}

void Rooms::disconnect(const Visitor& visitor, bool replaced) {
  Room* room = room_of(visitor.id());
  if (room == nullptr) {
    return;
  }
  room->audience().remove(visitor.connection);
  if (!is_member(*room, visitor.id())) {
    places_.erase(visitor.id());
    return;
  }
  if (replaced) {
    return;
  }
  keep_place(visitor.id(), *room);
  if (Match* match = room->match()) {
    match->drop(visitor.id());
  }
  room->update(
      [&](v1::Room& state) { seating::find_member(state, visitor.id())->set_online(false); });
}

void Rooms::sweep() {
  for (auto entry = rooms_.begin(); entry != rooms_.end();) {
    if (Room& room = *(entry++)->second; room.is_deserted()) {
      close(room);
    }
  }
  if (!rooms_.empty()) {
    sweeper_.set(context_.now + sweep_interval);
  }
}

void Rooms::close(Room& room) {
  std::vector<std::string> spectators;
  if (!room.audience().spectators().empty()) {
    for (const auto& [player, place] : places_) {
      if (place.room == &room) {
        spectators.push_back(player);
      }
    }
  }
  for (const std::string& spectator : spectators) {
    leave(spectator);
  }
  const std::string code = room.code();
  context_.save([code](Store& store) { store.forget_room(code); });
  rooms_.erase(code);
}

}  // namespace orbcade::server
