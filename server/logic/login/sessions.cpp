#include "server/logic/login/sessions.hpp"

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "server/logic/context/denial.hpp"
#include "server/logic/context/log.hpp"
#include "server/logic/social/records.hpp"

namespace orbcade::server {

Sessions::Sessions(Context& context, const MatchKey& daily_secret, Expel expel)
    : context_(context),
      expel_(std::move(expel)),
      directory_(context),
      openings_(context, daily_secret),
      rooms_(context, directory_, openings_,
             [this](Room& room, const v1::MatchEnd& end) { match_ended(room, end); }),
      matchmaker_(context, directory_, rooms_),
      tournaments_(context, directory_, rooms_, matchmaker_),
      community_(context, directory_, rooms_) {}

void Sessions::restore(const Recovered& recovered) {
  for (const std::string& warning : recovered.warnings) {
    log::warning("recovery", {{"problem", warning}});
  }
  tournaments_.restore(recovered.tournaments, recovered.has_desk);
  rooms_.restore(recovered);
}

void Sessions::arrive(ConnectionId connection, const v1::Traveller& traveller) {
  if (const Visitor* other = directory_.find(traveller.player().id())) {
    if (other->login > traveller.login()) {
      expel_(connection, v1::Error::CODE_LOGGED_IN_ELSEWHERE, elsewhere_notice);
      return;
    }
    matchmaker_.remove(other->id());
    rooms_.let_go(*other);
    visitors_.erase(other->connection);
    expel_(other->connection, v1::Error::CODE_LOGGED_IN_ELSEWHERE, elsewhere_notice);
  }
  Visitor& visitor = directory_.add(connection, traveller);
  visitors_[connection] = &visitor;
  if (traveller.fresh()) {
    welcome(visitor);
  }
  rooms_.connect(visitor);
  tournaments_.connect(visitor, traveller.follows());
  if (traveller.fresh()) {
    community_.send_contacts(visitor);
    community_.tell_friends(visitor.account.contacts);
  }
}

void Sessions::welcome(const Visitor& visitor) {
  log::info("logged in", {{"player", visitor.id()}, {"name", visitor.name()}});
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  *welcome.mutable_you() = visitor.account.player;
  welcome.set_release(std::string(version()));
  welcome.set_server_name(context_.options.name);
  welcome.set_message_of_the_day(context_.options.message_of_the_day);
  if (const Room* room = rooms_.room_of(visitor.id())) {
    welcome.set_room(room->code());
    welcome.set_match(room->state().match());
  }
  context_.send(visitor.connection, message);
}

v1::Traveller Sessions::depart(ConnectionId connection, v1::Relayed::Departure why) {
  const Visitor visitor = *visitors_.at(connection);
  matchmaker_.remove(visitor.id());
  why == v1::Relayed::DEPARTURE_JOINS_ROOM ? rooms_.leave(visitor.id())
                                           : rooms_.call_away(visitor.id());
  v1::Traveller traveller = traveller_of(visitor);
  traveller.set_follows(tournaments_.disconnect(visitor));
  visitors_.erase(connection);
  directory_.remove(visitor.id());
  return traveller;
}

void Sessions::end(ConnectionId connection, Blame blame) {
  const auto entry = visitors_.extract(connection);
  if (!entry) {
    return;
  }
  const Visitor visitor = *entry.mapped();
  directory_.remove(visitor.id());
  matchmaker_.remove(visitor.id());
  rooms_.disconnect(visitor, blame);
  tournaments_.disconnect(visitor);
  community_.tell_friends(visitor.account.contacts);
  log::info("left", {{"player", visitor.id()}});
}

void Sessions::handle(ConnectionId connection, const v1::ClientMessage& message) {
  Visitor& visitor = *visitors_.at(connection);
  const auto request = [&] {
    if (message.has_inputs() || message.has_pause()) {
      play(visitor, message);
    } else if (context_.store.is_swamped()) {
      throw Denied(v1::Error::CODE_STORAGE, std::string(swamped_notice));
    } else {
      serve(visitor, message);
    }
  };
  try {
    if (const std::optional<Denied> denial = denial_of(request)) {
      context_.send_error(connection, denial->code(), denial->what());
    }
  } catch (const std::exception& fault) {
    log::error("request failed", {{"reason", fault.what()}});
    context_.send_error(connection, v1::Error::CODE_UNKNOWN, "the server failed at that request");
  }
}

void Sessions::play(Visitor& visitor, const v1::ClientMessage& message) {
  Room* room = rooms_.room_of(visitor.id());
  if (room == nullptr) {
    throw Denied(v1::Error::CODE_INPUT_REFUSED, "you are not in a match");
  }
  // With no match in the room, this was on its way when the last one ended.
  if (Match* match = room->match(); match != nullptr && message.has_inputs()) {
    match->receive(visitor.connection, message.inputs());
  } else if (match != nullptr) {
    match->pause(visitor.connection, message.pause().paused());
  }
}

void Sessions::serve(Visitor& visitor, const v1::ClientMessage& message) {
  using Body = v1::ClientMessage;
  v1::ServerMessage reply;
  switch (message.body_case()) {
    case Body::kQueue:
      return matchmaker_.enqueue(visitor, message.queue());
    case Body::kAcceptBot:
      return matchmaker_.play_bot(visitor, message.accept_bot());
    case Body::kCreateRoom:
      rooms_.create(visitor, message.create_room());
      return matchmaker_.remove(visitor.id());
    case Body::kJoinRoom:
      rooms_.join(visitor, message.join_room());
      return matchmaker_.remove(visitor.id());
    case Body::kLeaveRoom:
      return rooms_.leave(visitor.id());
    case Body::kSetReady:
      return rooms_.set_ready(visitor, message.set_ready().ready(), message.set_ready().rated());
    case Body::kConfigureRoom:
      return rooms_.configure(visitor, message.configure_room());
    case Body::kSetBot:
      return rooms_.set_bot(visitor, message.set_bot());
    case Body::kKick:
      return rooms_.kick(visitor, message.kick().player());
    case Body::kListRooms:
      return list_rooms(visitor, message.list_rooms());
    case Body::kCreateTournament:
      return tournaments_.create(visitor, message.create_tournament());
    case Body::kTournamentAction:
      return tournaments_.act(visitor, message.tournament_action());
    case Body::kListTournaments:
      *reply.mutable_tournament_list() = tournaments_.list();
      return context_.send(visitor.connection, reply);
    case Body::kGetLeaderboard:
      return records::send_leaderboard(context_, visitor, message.get_leaderboard());
    case Body::kGetProfile:
      return records::send_profile(context_, visitor, message.get_profile());
    case Body::kGetResult:
      return records::send_result(context_, visitor, message.get_result());
    case Body::kGetReplay:
      return records::send_replay_piece(context_, visitor, message.get_replay());
    case Body::kGetDaily:
      records::send_daily(context_, rooms_, visitor, message.get_daily());
      return message.get_daily().play() ? matchmaker_.remove(visitor.id()) : void();
    case Body::kRelate:
      return community_.relate(visitor, message.relate());
    case Body::kChallenge:
      community_.challenge(visitor, message.challenge());
      return matchmaker_.remove(visitor.id());
    case Body::kChat:
      return community_.chat(visitor, message.chat());
    case Body::kReport:
      return community_.report(visitor, message.report());
    default:
      throw BadInput(message.has_hello() ? "you are logged in already"
                                         : "this server does not know that request");
  }
}

void Sessions::list_rooms(const Visitor& visitor, const v1::ListRooms& filter) {
  const auto send = [this, connection = visitor.connection](std::vector<v1::Room> rooms) {
    v1::ServerMessage reply;
    for (v1::Room& room : rooms) {
      // What a list has no use for would push a hundred rooms past the size of a frame.
      room.clear_kicked();
      room.clear_members();
      room.mutable_setup()->clear_level();
      *reply.mutable_room_list()->add_rooms() = std::move(room);
    }
    reply.mutable_room_list();
    context_.send(connection, reply);
  };
  if (context_.cluster == nullptr) {
    send(rooms_.listed(filter));
  } else {
    context_.ask(
        context_.reads, visitor.connection,
        [filter](Store& store) { return store.rooms().listed(filter); }, send);
  }
}

void Sessions::hear(const v1::Notice& notice) {
  switch (notice.body_case()) {
    case v1::Notice::kSummons:
      return rooms_.check_place(notice.summons());
    case v1::Notice::kContactsChanged:
      return community_.reload_contacts(notice.contacts_changed());
    case v1::Notice::kLetter:
      return directory_.send(notice.letter().player(), notice.letter().frame());
    case v1::Notice::kChat:
      return community_.deliver(notice.chat(), [](const Visitor&) { return true; });
    case v1::Notice::kRemoval:
      rooms_.leave(notice.removal().player());
      if (const Visitor* visitor = directory_.find(notice.removal().player())) {
        expel_(visitor->connection, static_cast<v1::Error::Code>(notice.removal().code()),
               notice.removal().reason());
      }
      return;
    case v1::Notice::kMuting:
      if (Visitor* visitor = directory_.find(notice.muting().player())) {
        visitor->account.muted = notice.muting().muted();
      }
      return;
    case v1::Notice::kErased:
      tournaments_.forget_player(notice.erased());
      community_.forget_player(notice.erased());
      return context_.reads.post([](Store& store) { store.shelf().drop_stale_copies(); },
                                 [](const std::optional<StoreFailure>&) {});
    case v1::Notice::kEntry:
      return tournaments_.hear(notice.entry());
    case v1::Notice::kTournamentsChanged:
      return tournaments_.has_desk() ? void() : tournaments_.reload();
    default:
      return;
  }
}

void Sessions::match_ended(Room& room, const v1::MatchEnd& end) {
  for (const v1::RatingChange& change : end.ratings()) {
    const Match* match = room.match();
    Visitor* visitor =
        match != nullptr ? directory_.find(match->header().players.at(change.seat()).id) : nullptr;
    if (visitor != nullptr) {
      visitor->account.ratings[room.state().setup().game()] = change.after();
    }
  }
  tournaments_.match_ended(room, end);
}

}  // namespace orbcade::server
