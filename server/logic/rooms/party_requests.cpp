// What the guests of a party, and its owner, can ask for.
#include "common/core/error.hpp"
#include "server/logic/context/versions.hpp"
#include "server/logic/rooms/party.hpp"
#include "server/logic/rooms/rooms.hpp"
#include "server/logic/rooms/seating.hpp"

namespace orbcade::server {
namespace {

using Action = v1::PartyAction;

void set_everyone_ready(v1::Room& room, bool ready) {
  for (v1::Member& member : *room.mutable_members()) {
    member.set_ready(ready && member.online());
  }
}

void arrange(v1::Party& party, const Action& request) {
  if (request.bot_level() < 1 || request.bot_level() > max_bot_level) {
    throw BadInput(
        fmt::format("a bot's level is from 1 to {}, not {}", max_bot_level, request.bot_level()));
  }
  party.set_bot_level(request.bot_level());
  party.set_voting(request.voting());
}

}  // namespace

v1::Setup setup_voted_for(const Context& context, std::string_view vote) {
  const std::size_t colon = std::min(vote.find(':'), vote.size());
  const Game& game = find_game(context.games, vote.substr(0, colon));
  const Mode& mode = find_mode(game, vote.substr(std::min(colon + 1, vote.size())));
  if (mode.max_seats < 2) {
    throw BadInput("a party needs a mode for two players or more");
  }
  v1::Setup setup;
  setup.set_game(std::string(game.name));
  setup.set_mode(std::string(mode.name));
  setup.set_seats(mode.max_seats);
  return checked_setup(context, setup);
}

void Rooms::watch_tables(const Session& session, bool watching) {
  Room* room = room_of(session.id());
  if (room != nullptr && room->state().has_party()) {
    room->show_tables(session.connection, watching);
  }
}

void Rooms::act_in_party(const Session& session, const Action& request) {
  Room& room = room_of_member(session);
  if (!room.state().has_party()) {
    throw BadInput("you are not at a party");
  }
  if (!Action::Verb_IsValid(request.verb())) {
    throw BadInput("this server does not know that request");
  }
  if (request.verb() > Action::VERB_SIT_IN) {
    lead_party(owned_room(session), request);
    return;
  }
  room.update([&](v1::Room& state) {
    v1::Party::Guest& guest = *party::find_guest(*state.mutable_party(), session.id());
    if (request.verb() != Action::VERB_VOTE) {
      guest.set_sits_out(request.verb() == Action::VERB_SIT_OUT);
      seating::mark(state, session.id(), true, false);
      return;
    }
    if (!state.party().voting()) {
      throw BadInput("the party's owner picks the next game");
    }
    const v1::Setup setup = setup_voted_for(context_, request.vote());
    guest.set_vote(setup.game() + ":" + setup.mode());
    seating::mark(state, session.id(), true, !seating::is_seated(state, session.id()));
  });
}

void Rooms::lead_party(Room& room, const Action& request) {
  if (request.verb() == Action::VERB_CUT_SHORT) {
    std::ranges::for_each(room.matches(), &Match::abandon);
    return;
  }
  if (room.is_busy() && request.verb() != Action::VERB_ARRANGE) {
    throw BadInput("that has to wait until the round is over");
  }
  room.update([&](v1::Room& state) {
    v1::Party& party = *state.mutable_party();
    if (request.verb() == Action::VERB_ARRANGE) {
      arrange(party, request);
      return;
    }
    set_everyone_ready(state, request.verb() == Action::VERB_START);
    party.set_stage(request.verb() == Action::VERB_FINISH ? v1::Party::STAGE_PODIUM
                                                          : v1::Party::STAGE_BETWEEN_ROUNDS);
    if (request.verb() == Action::VERB_START && !party::all_are_ready(state)) {
      throw BadInput("everyone is sitting out");
    }
    if (request.verb() == Action::VERB_START_OVER) {
      party::start_over(state);
    }
  });
}

}  // namespace orbcade::server
