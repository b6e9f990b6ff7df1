#include "server/logic/rooms/openings.hpp"

#include <algorithm>
#include <set>

#include "common/core/text.hpp"
#include "common/core/version.hpp"
#include "common/replay/messages.hpp"
#include "common/replay/playback.hpp"
#include "server/logic/rooms/seating.hpp"

namespace orbcade::server {
namespace {

constexpr std::size_t match_id_bytes = 12;

bool has_usual_delay(const Setup& setup) {
  return setup.delay == default_delay_ticks || setup.delay == version_1_delay_ticks;
}

bool is_between_two_people(const std::vector<Player>& players) {
  return players.size() == 2 && !players[0].id.empty() && !players[1].id.empty() &&
         players[0].id != players[1].id;
}

// A lost packet needs time to be sent again. Version 1 of the rules cannot change its delay in
// play, so between people it always leaves that time.
int delay_for(const Context& context, const replay::Header& header) {
  std::set<std::string_view> people;
  for (const Player& player : header.players) {
    people.insert(player.id);
  }
  people.erase("");
  const Setup& setup = header.setup;
  const Pacing pacing = find_mode(find_game(context.games, setup.game), setup.mode).pacing;
  const bool is_poor = std::ranges::any_of(people, [&context](std::string_view id) {
    return context.poor_lines.until(std::string(id)) > context.now;
  });
  const bool needs_time =
      setup.rules_version == 1 ? pacing != Pacing::turns : pacing == Pacing::boards && is_poor;
  return people.size() > 1 && needs_time && has_usual_delay(setup) ? max_delay_ticks : setup.delay;
}

}  // namespace

bool has_standard_terms(Catalogue games, const Setup& setup) {
  Setup standard{
      .game = setup.game, .mode = setup.mode, .rules_version = setup.rules_version, .seats = 2};
  complete_setup(games, standard);
  standard.delay = setup.delay;
  return has_usual_delay(setup) && setup == standard;
}

void Openings::stamp(replay::Header& header) {
  header.match = to_hex(context_.random_bytes(match_id_bytes));
  header.started = context_.calendar_seconds;
  header.release = version();
  header.rated = false;
  header.listed = false;
  header.daily.clear();
}

MatchKey Openings::next_key(const replay::Header& header) {
  if (header.daily.empty()) {
    const std::optional<std::uint64_t> seed = context_.options.seed;
    return seed ? expand_seed(*seed + seeded_matches_++) : context_.random_key();
  }
  SecretStream stream =
      Dealer(daily_secret_).stream(0, hash_of(header.daily, header.setup.game, header.setup.mode));
  MatchKey key{};
  std::generate(key.begin(), key.end(), [&] { return static_cast<std::uint8_t>(stream.next()); });
  return key;
}

replay::Replay Openings::open(const v1::Room& room, int table) {
  std::vector<Player> players;
  for (const v1::RoomSeat& seat : room.seats()) {
    players.push_back(from_message(seat.player()));
  }
  if (room.has_party()) {
    for (const v1::Player& player : room.party().tables(table).players()) {
      players.push_back(from_message(player));
    }
  }
  if (const std::optional<Player> rival = std::exchange(rival_, std::nullopt);
      rival && players.back().bot_level) {
    players.back() = *rival;
  }
  replay::Replay opening;
  if (std::optional<TakeOver> staged = std::exchange(staged_, std::nullopt);
      staged && staged->so_far.header.players.size() == players.size()) {
    opening = std::move(staged->so_far);
    stamp(opening.header);
    std::swap(players.front(), players.at(index(staged->seat)));
    opening.header.players = players;
  } else {
    replay::Header& header = opening.header;
    stamp(header);
    header.setup = from_message(room.has_party() ? room.party().played() : room.setup());
    header.players = players;
    header.rated = (!seating::is_players_own(room) || room.options().rated()) &&
                   is_between_two_people(players) &&
                   has_standard_terms(context_.games, header.setup);
    header.setup.delay = delay_for(context_, header);
    header.listed = room.options().listed();
    header.daily = room.kind() == v1::Room::KIND_DAILY ? utc_day(header.started) : "";
    header.key = next_key(header);
  }
  replay::rehash(context_.games, opening, std::nullopt);
  opening.result.reset();
  return opening;
}

replay::Replay Openings::open(const replay::Replay& recording) {
  replay::Replay opening = replay::cut_at(recording, Tick{0});
  stamp(opening.header);
  replay::rehash(context_.games, opening, std::nullopt);
  return opening;
}

}  // namespace orbcade::server
