#include "server/logic/rooms/party.hpp"

#include <algorithm>
#include <map>

#include "common/replay/messages.hpp"
#include "server/logic/rooms/rotation.hpp"
#include "server/store/tables/accounts.hpp"

namespace orbcade::server::party {
namespace {

using Guest = v1::Party::Guest;

constexpr std::uint32_t points_for_a_win = 3;
constexpr std::uint32_t points_for_a_draw = 1;

std::optional<int> position_of(const v1::Party& party, const std::string& id) {
  const auto found = std::ranges::find_if(
      party.guests(), [&id](const Guest& guest) { return guest.player().id() == id; });
  return found != party.guests().end()
             ? std::optional(static_cast<int>(found - party.guests().begin()))
             : std::nullopt;
}

bool is_present(const v1::Room& room, const Guest& guest) {
  return std::ranges::count(room.members(), guest.player().id(), &v1::Member::id) > 0;
}

void rank(v1::Party& party) {
  const auto merit = [](const Guest& guest) { return std::pair(guest.points(), guest.wins()); };
  for (Guest& guest : *party.mutable_guests()) {
    guest.set_place(1 + std::ranges::count_if(party.guests(), [&](const Guest& other) {
                      return merit(other) > merit(guest);
                    }));
  }
}

void remove_guest(v1::Party& party, int position) {
  party.mutable_guests()->DeleteSubrange(position, 1);
  for (Guest& guest : *party.mutable_guests()) {
    guest.mutable_met()->erase(guest.met().begin() + position);
  }
  rank(party);
}

// The positions, among the guests, of those who would play now.
std::vector<int> players_of(const v1::Room& room) {
  std::vector<int> players;
  for (const v1::Member& member : room.members()) {
    const int position = position_of(room.party(), member.id()).value();
    if (member.online() && !room.party().guests(position).sits_out()) {
      players.push_back(position);
    }
  }
  return players;
}

void seat_table(v1::Party& party, std::span<const int> people, int seats) {
  v1::Party::Table& table = *party.add_tables();
  for (const int position : people) {
    Guest& guest = *party.mutable_guests(position);
    *table.add_players() = guest.player();
    guest.set_bots_met(guest.bots_met() + seats - people.size());
    for (const int other : people) {
      guest.set_met(other, guest.met(other) + (other != position ? 1 : 0));
    }
  }
  while (table.players_size() < seats) {
    to_message(bot_player(party.bot_level()), *table.add_players());
  }
}

}  // namespace

Guest* find_guest(v1::Party& party, const std::string& id) {
  const std::optional<int> position = position_of(party, id);
  return position ? party.mutable_guests(*position) : nullptr;
}

void add_guest(v1::Room& room, const v1::Player& player) {
  v1::Party& party = *room.mutable_party();
  if (Guest* known = find_guest(party, player.id())) {
    *known->mutable_player() = player;
    return;
  }
  if (party.guests_size() >= max_guests) {
    const auto least = std::ranges::min_element(party.guests(), {}, [&room](const Guest& guest) {
      return std::pair(is_present(room, guest), guest.points());
    });
    remove_guest(party, static_cast<int>(least - party.guests().begin()));
  }
  *party.add_guests()->mutable_player() = player;
  for (Guest& guest : *party.mutable_guests()) {
    guest.mutable_met()->Resize(party.guests_size(), 0);
  }
  rank(party);
}

void note_departure(v1::Party& party, const std::string& id) {
  if (const std::optional<int> position = position_of(party, id)) {
    party.mutable_guests(*position)->clear_vote();
    if (party.guests(*position).played() == 0 && !table_of(party, id)) {
      remove_guest(party, *position);
    }
  }
}

void forget_player(v1::Party& party, const std::string& id) {
  if (const std::optional<int> position = position_of(party, id)) {
    remove_guest(party, *position);
  }
  for (v1::Party::Table& table : *party.mutable_tables()) {
    for (v1::Player& player : *table.mutable_players()) {
      if (player.id() == id) {
        player.Clear();
        player.set_name(std::string(deleted_name));
      }
    }
  }
}

std::optional<int> table_of(const v1::Party& party, const std::string& id) {
  for (int table = 0; table < party.tables_size(); ++table) {
    if (!party.tables(table).has_result() &&
        std::ranges::count(party.tables(table).players(), id, &v1::Player::id) > 0) {
      return table;
    }
  }
  return std::nullopt;
}

bool all_are_ready(const v1::Room& room) {
  const std::vector<int> players = players_of(room);
  return room.party().stage() == v1::Party::STAGE_BETWEEN_ROUNDS && !players.empty() &&
         std::ranges::all_of(players, [&room](int position) {
           const std::string& id = room.party().guests(position).player().id();
           return std::ranges::find(room.members(), id, &v1::Member::id)->ready();
         });
}

std::string favourite(const v1::Party& party, Random& random) {
  std::map<std::string, int> votes;
  int most = 0;
  for (const Guest& guest : party.guests()) {
    if (!guest.vote().empty()) {
      most = std::max(most, ++votes[guest.vote()]);
    }
  }
  std::erase_if(votes, [most](const auto& entry) { return entry.second < most; });
  return votes.empty()
             ? ""
             : std::next(votes.begin(), random.below(static_cast<int>(votes.size())))->first;
}

void begin_round(v1::Room& room, const Mode& mode, Random& random) {
  const std::vector<int> players = players_of(room);
  const auto people = static_cast<int>(players.size());
  const int tables = (people + room.setup().seats() - 1) / room.setup().seats();
  const int seats = std::max(mode.min_seats, (people + tables - 1) / tables);
  v1::Party& party = *room.mutable_party();
  party.clear_tables();
  for (const std::vector<int>& table : rotation::deal(party, players, tables, seats, random)) {
    seat_table(party, table, seats);
  }
  *party.mutable_played() = room.setup();
  party.mutable_played()->set_seats(seats);
  party.set_stage(v1::Party::STAGE_PLAYING);
  party.set_round(party.round() + 1);
  for (Guest& guest : *party.mutable_guests()) {
    guest.clear_vote();
    guest.clear_gained();
  }
  for (v1::Member& member : *room.mutable_members()) {
    member.set_ready(false);
  }
}

void note_result(v1::Party& party, int table, const v1::Result& result) {
  v1::Party::Table& ended = *party.mutable_tables(table);
  *ended.mutable_result() = result;
  ended.mutable_result()->clear_seats();
  const Outcome outcome = outcome_of(result);
  const bool is_drawn = !outcome.winner && outcome.reason == Reason::played;
  for (int seat = 0; seat < ended.players_size() && (outcome.winner || is_drawn); ++seat) {
    if (Guest* guest = find_guest(party, ended.players(seat).id())) {
      const bool won = outcome.is_won_by(seat_at(seat));
      guest->set_gained(won ? points_for_a_win : is_drawn ? points_for_a_draw : 0);
      guest->set_points(guest->points() + guest->gained());
      guest->set_wins(guest->wins() + (won ? 1 : 0));
      guest->set_played(guest->played() + 1);
    }
  }
  rank(party);
  if (std::ranges::all_of(party.tables(), &v1::Party::Table::has_result)) {
    party.set_stage(v1::Party::STAGE_BETWEEN_ROUNDS);
  }
}

void start_over(v1::Room& room) {
  const v1::Party before = room.party();
  v1::Party& party = *room.mutable_party();
  party.Clear();
  party.set_voting(before.voting());
  party.set_bot_level(before.bot_level());
  for (const Guest& guest : before.guests()) {
    if (is_present(room, guest)) {
      add_guest(room, guest.player());
      find_guest(party, guest.player().id())->set_sits_out(guest.sits_out());
    }
  }
}

}  // namespace orbcade::server::party
