#include "server/lobby/arcade.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/wire/crypto.hpp"
#include "common/wire/identity.hpp"
#include "common/wire/user_text.hpp"
#include "server/context/log.hpp"
#include "server/lobby/records.hpp"

namespace orbcade::server {
namespace {

constexpr std::string_view swamped_notice = "the server's disk cannot keep up; try again later";

}  // namespace

Arcade::Arcade(Context& context, const Recovered& recovered)
    : context_(context),
      directory_(context),
      openings_(context, recovered.daily_secret),
      rooms_(context, directory_, openings_,
             [this](Room& room, const v1::MatchEnd& end) { match_ended(room, end); }),
      matchmaker_(context, directory_, rooms_),
      tournaments_(context, directory_, rooms_, matchmaker_),
      community_(context, directory_, rooms_) {
  for (const std::string& warning : recovered.warnings) {
    log::warning("recovery", {{"problem", warning}});
  }
  tournaments_.restore(recovered.tournaments);
  rooms_.restore(recovered);
}

void Arcade::opened(ConnectionId connection, std::string binding) {
  const double speed = std::max(1.0, context_.options.clock_speed);
  Peer peer{std::move(binding),
            context_.now,
            {wire::message_burst * speed, wire::messages_per_second * speed},
            {wire::request_burst * speed, wire::requests_per_second * speed}};
  peer.watchdog =
      std::make_unique<Alarm>(context_.alarms, [this, connection] { check_silence(connection); });
  peer.watchdog->set(context_.now + wire::handshake_time);
  peers_.emplace(connection, std::move(peer));
}

void Arcade::check_silence(ConnectionId connection) {
  Peer& peer = peers_.at(connection);
  if (!peer.said_hello) {
    expel(connection, v1::Error::CODE_TIMED_OUT, "no Hello came within ten seconds");
  } else if (context_.now - peer.last_heard >= wire::silence_limit) {
    expel(connection, v1::Error::CODE_TIMED_OUT, "nothing was heard from you for eight seconds");
  } else {
    peer.watchdog->set(peer.last_heard + wire::silence_limit);
  }
}

void Arcade::received(ConnectionId connection, std::string_view payload) {
  const auto found = peers_.find(connection);
  if (found == peers_.end()) {
    return;
  }
  Peer& peer = found->second;
  peer.last_heard = context_.now;
  v1::ClientMessage message;
  if (!peer.messages.take(context_.now)) {
    expel(connection, v1::Error::CODE_TOO_FAST, "messages are coming too fast");
  } else if (!message.ParseFromArray(payload.data(), static_cast<int>(payload.size()))) {
    expel(connection, v1::Error::CODE_BAD_FRAME,
          fmt::format("a frame of {} bytes is not a valid ClientMessage", payload.size()));
  } else if (!peer.said_hello && !message.has_hello()) {
    expel(connection, v1::Error::CODE_BAD_FRAME, "the first message must be Hello");
  } else if (!peer.said_hello) {
    greet(connection, peer, message.hello());
  } else {
    handle(connection, peer, message);
  }
}

void Arcade::greet(ConnectionId connection, Peer& peer, const v1::Hello& hello) {
  peer.said_hello = true;
  if (hello.protocol() != wire::protocol_version) {
    expel(connection, v1::Error::CODE_WRONG_PROTOCOL,
          fmt::format("the client speaks protocol {}, but this server (Orbcade {}) speaks {}",
                      hello.protocol(), version(), wire::protocol_version));
    return;
  }
  if (!wire::login_is_signed(hello.public_key(), peer.binding, hello.signature())) {
    expel(connection, v1::Error::CODE_LOGIN_REFUSED,
          "the login is not signed by its key for this connection");
    return;
  }
  // Comparing digests keeps the time taken from telling how much of a guess was right.
  const std::string& password = context_.options.password;
  if (!password.empty() && wire::sha256(hello.password()) != wire::sha256(password)) {
    expel(connection, v1::Error::CODE_PASSWORD,
          hello.password().empty() ? "this server needs a password" : "the password is wrong");
    return;
  }
  if (context_.store.is_swamped()) {
    expel(connection, v1::Error::CODE_STORAGE, swamped_notice);
    return;
  }
  auto account = std::make_shared<Account>();
  context_.store.post(
      [account, id = wire::player_id(hello.public_key()), name = hello.name(),
       now = context_.calendar_seconds](Store& store) {
        *account = store.accounts().log_in(id, wire::clean_name(name), now);
      },
      [this, connection, account](const std::optional<StoreFailure>& failure) {
        if (account->banned) {
          expel(connection, v1::Error::CODE_BANNED, banned_notice);
        } else if (!failure) {
          log_in(connection, std::move(*account));
        } else if (failure->bad_request) {
          expel(connection, v1::Error::CODE_BAD_NAME, failure->message);
        } else {
          context_.note_failure(*failure);
          expel(connection, v1::Error::CODE_STORAGE, storage_complaint);
        }
      });
}

void Arcade::log_in(ConnectionId connection, Account account) {
  const auto peer = peers_.find(connection);
  if (peer == peers_.end()) {
    return;
  }
  if (const Visitor* earlier = directory_.find(account.player.id())) {
    matchmaker_.remove(earlier->id());
    rooms_.disconnect(*earlier, true);
    peers_.at(earlier->connection).visitor = nullptr;
    expel(earlier->connection, v1::Error::CODE_LOGGED_IN_ELSEWHERE,
          "you have logged in from somewhere else");
  }
  Visitor& visitor = directory_.add(connection, std::move(account));
  peer->second.visitor = &visitor;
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
  context_.send(connection, message);
  rooms_.connect(visitor);
  tournaments_.connect(visitor);
  community_.send_contacts(visitor);
  community_.tell_friends(visitor.account.contacts);
}

void Arcade::handle(ConnectionId connection, Peer& peer, const v1::ClientMessage& message) {
  try {
    if (message.has_ping()) {
      v1::ServerMessage pong;
      *pong.mutable_pong() = message.ping();
      context_.send(connection, pong);
    } else if (peer.visitor == nullptr) {
      throw BadInput("wait for Welcome first");
    } else if (message.has_inputs() || message.has_pause()) {
      play(*peer.visitor, message);
    } else if (context_.store.is_swamped()) {
      throw Denied(v1::Error::CODE_STORAGE, std::string(swamped_notice));
    } else if (peer.requests.take(context_.now)) {
      serve(*peer.visitor, message);
    } else {
      throw Denied(v1::Error::CODE_TOO_FAST, "requests are coming too fast; wait a moment");
    }
  } catch (const Denied& denial) {
    context_.send_error(connection, denial.code(), denial.what());
  } catch (const BadInput& fault) {
    context_.send_error(connection, v1::Error::CODE_BAD_REQUEST, fault.what());
  } catch (const std::exception& fault) {
    log::error("request failed", {{"reason", fault.what()}});
    context_.send_error(connection, v1::Error::CODE_UNKNOWN, "the server failed at that request");
  }
}

void Arcade::play(Visitor& visitor, const v1::ClientMessage& message) {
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

void Arcade::serve(Visitor& visitor, const v1::ClientMessage& message) {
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
      return rooms_.set_ready(visitor, message.set_ready().ready());
    case Body::kConfigureRoom:
      return rooms_.configure(visitor, message.configure_room());
    case Body::kSetBot:
      return rooms_.set_bot(visitor, message.set_bot());
    case Body::kKick:
      return rooms_.kick(visitor, message.kick().player());
    case Body::kListRooms:
      *reply.mutable_room_list() = rooms_.list(message.list_rooms());
      return context_.send(visitor.connection, reply);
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

void Arcade::expel(ConnectionId connection, v1::Error::Code code, std::string_view reason) {
  if (peers_.contains(connection)) {
    context_.send_error(connection, code, reason, true);
    context_.connections.close(connection);
    closed(connection);
  }
}

void Arcade::closed(ConnectionId connection) {
  const auto peer = peers_.extract(connection);
  if (!peer || peer.mapped().visitor == nullptr) {
    return;
  }
  const Visitor visitor = *peer.mapped().visitor;
  directory_.remove(visitor.id());
  matchmaker_.remove(visitor.id());
  rooms_.disconnect(visitor, false);
  tournaments_.disconnect(visitor);
  community_.tell_friends(visitor.account.contacts);
  log::info("left", {{"player", visitor.id()}});
}

void Arcade::match_ended(Room& room, const v1::MatchEnd& end) {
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

void Arcade::stop() {
  for (const auto& [code, room] : rooms_.all()) {
    if (Match* match = room->match()) {
      match->flush();
    }
  }
  for (const auto& [connection, peer] : peers_) {
    context_.send_error(connection, v1::Error::CODE_SHUTTING_DOWN, "the server is stopping", true);
    context_.connections.close(connection);
  }
}

}  // namespace orbcade::server
