#include "server/ops/overview.hpp"

#include <cmath>

#include "common/core/text.hpp"
#include "common/core/version.hpp"
#include "common/replay/messages.hpp"
#include "server/lobby/arcade.hpp"

namespace orbcade::server::overview {
namespace {

constexpr std::size_t max_live_matches = 100;
constexpr int recent_matches = 30;

Json live_match(const Room& room, const Match& match) {
  const replay::Header& header = match.header();
  Json seats = Json::array();
  for (const Player& player : header.players) {
    seats.push_back({{"name", player.name}});
  }
  return {{"match", header.match}, {"game", header.setup.game},     {"mode", header.setup.mode},
          {"room", room.code()},   {"ticks", number(match.tick())}, {"seats", seats}};
}

Json past_match(const v1::PastMatch& past) {
  const Result result = from_message(past.result());
  Json seats = Json::array();
  for (int seat = 0; seat < past.players_size(); ++seat) {
    seats.push_back(
        {{"name", past.players(seat).name()}, {"score", result.seats.at(seat).at(0).second}});
  }
  const std::optional<Seat> winner = result.outcome.winner;
  return {{"match", past.match()},
          {"game", past.game()},
          {"mode", past.mode()},
          {"date", utc_time(past.started())},
          {"ticks", number(result.ticks)},
          {"hash", to_hex(result.hash)},
          {"winner", winner ? Json(number(*winner)) : Json()},
          {"reason", name(result.outcome.reason)},
          {"seats", seats}};
}

}  // namespace

Json status(Host& host) {
  Json line;
  host.with_arcade([&](Arcade& arcade, Context& context) {
    const auto& rooms = arcade.rooms().all();
    line = {{"name", context.options.name},
            {"release", version()},
            {"motd", context.options.message_of_the_day},
            {"connections", arcade.connections()},
            {"players", arcade.directory().all().size()},
            {"waiting", arcade.matchmaker().waiting()},
            {"rooms", rooms.size()},
            {"matches", std::count_if(rooms.begin(), rooms.end(),
                                      [](const auto& room) { return room.second->is_busy(); })},
            {"draining", context.draining}};
  });
  return line;
}

Json all_rooms(Host& host) {
  Json list = Json::array();
  host.with_arcade([&](Arcade& arcade, Context&) {
    for (const auto& [code, room] : arcade.rooms().all()) {
      const v1::Room& state = room->state();
      Json members = Json::array();
      for (const v1::Member& member : state.members()) {
        members.push_back(member.name());
      }
      list.push_back({{"room", code},
                      {"game", state.setup().game()},
                      {"mode", state.setup().mode()},
                      {"listed", state.options().listed()},
                      {"match", room->is_busy() ? Json(state.match()) : Json()},
                      {"members", members},
                      {"spectators", room->audience().spectators().size()}});
    }
  });
  return list;
}

Json matches(Host& host) {
  Json live = Json::array();
  Json recent = Json::array();
  host.with_arcade([&](Arcade& arcade, Context&) {
    for (const auto& [code, room] : arcade.rooms().all()) {
      if (room->match() != nullptr && room->match()->header().listed &&
          live.size() < max_live_matches) {
        live.push_back(live_match(*room, *room->match()));
      }
    }
  });
  host.with_store([&](Store& store) {
    for (const v1::PastMatch& past : store.results().recent(recent_matches)) {
      recent.push_back(past_match(past));
    }
  });
  return {{"live", live}, {"recent", recent}};
}

Json leaderboard(Host& host, Catalogue games, const std::string& game) {
  find_game(games, game);
  v1::Leaderboard board;
  host.with_store([&](Store& store) { board = store.results().leaderboard(game); });
  Json rows = Json::array();
  for (const v1::Leaderboard::Row& row : board.rows()) {
    rows.push_back({{"name", row.player().name()},
                    {"rating", std::lround(row.rating().rating())},
                    {"deviation", std::lround(row.rating().deviation())},
                    {"wins", row.rating().wins()},
                    {"losses", row.rating().losses()},
                    {"draws", row.rating().draws()}});
  }
  return {{"game", game}, {"players", rows}};
}

}  // namespace orbcade::server::overview
