#include "server/store/tables/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "common/replay/messages.hpp"
#include "server/store/tables/accounts.hpp"
#include "server/store/tables/glicko.hpp"
#include "server/store/tables/rated.hpp"

namespace orbcade::server {
namespace {

constexpr int board_rows = 100;
constexpr int history_page = 50;
constexpr int graph_points = 200;
// Each match is a rating period of its own, and so is each week without one.
constexpr double seconds_per_idle_period = 7 * 24 * 3600;

// From the columns: summary, position.
v1::PastMatch read_summary(const Rows& rows) {
  v1::PastMatch summary;
  summary.ParseFromString(rows.text(0));
  summary.set_position(rows.integer(1));
  return summary;
}

std::vector<v1::PastMatch> summaries_in(Rows rows) {
  std::vector<v1::PastMatch> matches;
  while (rows.next()) {
    matches.push_back(read_summary(rows));
  }
  return matches;
}

// From the columns: game, rating, deviation, wins, losses, draws.
void read_rating(const Rows& rows, v1::Rating& rating) {
  rating.set_game(rows.text(0));
  rating.set_rating(rows.real(1));
  rating.set_deviation(rows.real(2));
  rating.set_wins(static_cast<std::uint32_t>(rows.integer(3)));
  rating.set_losses(static_cast<std::uint32_t>(rows.integer(4)));
  rating.set_draws(static_cast<std::uint32_t>(rows.integer(5)));
}

}  // namespace

v1::PastMatch summary_of(const replay::Header& header, const v1::Result& result) {
  v1::PastMatch summary;
  summary.set_match(header.match);
  summary.set_game(header.setup.game);
  summary.set_mode(header.setup.mode);
  summary.set_started(header.started);
  for (const Player& player : header.players) {
    to_message(player, *summary.add_players());
  }
  *summary.mutable_result() = result;
  return summary;
}

void Results::record(const replay::Replay& replay, const std::optional<v1::Voided>& voided) {
  const replay::Header& header = replay.header;
  const Result& result = replay.result.value();
  v1::Result ending;
  to_message(result, ending);
  v1::PastMatch summary = summary_of(header, ending);
  if (voided) {
    *summary.mutable_voided() = *voided;
  }
  database_.transaction(Durability::power_cut, [&] {
    const std::int64_t position = database_.count(
        "INSERT INTO matches (id, game, mode, started, rated, listed, daily, summary) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING RETURNING position",
        header.match, header.setup.game, header.setup.mode, header.started, header.rated,
        header.listed, header.daily, Blob{summary.SerializeAsString()});
    if (position == 0) {
      return;
    }
    for (std::size_t seat = 0; seat < header.players.size(); ++seat) {
      if (!header.players[seat].id.empty()) {
        database_.run("INSERT INTO seats (position, seat, player, score) VALUES (?, ?, ?, ?)",
                      position, seat, header.players[seat].id, result.seats.at(seat).at(0).second);
      }
    }
    if (moves_ratings(replay)) {
      rate(replay, position);
    }
  });
}

void Results::rate(const replay::Replay& replay, std::int64_t position) {
  const replay::Header& header = replay.header;
  // Always in one order, so that two nodes cannot each hold a lock that the other needs.
  const auto [first, second] = std::minmax(header.players.at(0).id, header.players.at(1).id);
  database_.lock(first);
  database_.lock(second);
  const std::string ladder = ladder_name(games_, header.setup.game, header.setup.mode);
  std::array<Glicko, 2> before;
  for (std::size_t seat = 0; seat < before.size(); ++seat) {
    Rows rows = database_.query(
        "SELECT rating, deviation, volatility, last_played FROM ratings "
        "WHERE player = ? AND game = ?",
        header.players.at(seat).id, ladder);
    if (rows.next()) {
      before.at(seat) = after_rest(
          {rows.real(0), rows.real(1), rows.real(2)},
          static_cast<double>(header.started - rows.integer(3)) / seconds_per_idle_period);
    }
  }
  const std::optional<Seat> winner = replay.result->outcome.winner;
  for (std::size_t seat = 0; seat < before.size(); ++seat) {
    const bool won = winner == seat_at(seat);
    const std::array games{RatedGame{before.at(1 - seat), won ? 1.0 : winner ? 0.0 : 0.5}};
    const Glicko after = after_games(before.at(seat), games);
    database_.run(
        "INSERT INTO ratings SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM players WHERE id = ?1 "
        "ON CONFLICT (player, game) DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, "
        "wins = ratings.wins + ?6, losses = ratings.losses + ?7, draws = ratings.draws + ?8, "
        "last_played = ?9",
        header.players[seat].id, ladder, after.rating, after.deviation, after.volatility, won,
        winner && !won, !winner, header.started);
    database_.run(
        "UPDATE seats SET rating_before = ?, rating_after = ?, match_game = ? "
        "WHERE position = ? AND seat = ?",
        before.at(seat).rating, after.rating, ladder, position, seat);
  }
}

std::optional<v1::MatchEnd> Results::ending(const std::string& match) {
  Rows found = database_.query("SELECT summary, position FROM matches WHERE id = ?", match);
  if (!found.next()) {
    return std::nullopt;
  }
  const v1::PastMatch summary = read_summary(found);
  v1::MatchEnd end;
  end.set_match(match);
  *end.mutable_result() = summary.result();
  if (summary.has_voided()) {
    *end.mutable_voided() = summary.voided();
  }
  Rows rows = database_.query(
      "SELECT seat, rating_before, rating_after FROM seats "
      "WHERE position = ? AND rating_after IS NOT NULL ORDER BY seat",
      summary.position());
  while (rows.next()) {
    v1::RatingChange& change = *end.add_ratings();
    change.set_seat(static_cast<std::uint32_t>(rows.integer(0)));
    change.set_before(rows.real(1));
    change.set_after(rows.real(2));
  }
  return end;
}

std::optional<StoredMatch> Results::find(const std::string& match) {
  Rows rows =
      database_.query("SELECT started, listed, daily, shared FROM matches WHERE id = ?", match);
  if (!rows.next()) {
    return std::nullopt;
  }
  return StoredMatch{rows.integer(0), rows.integer(1) != 0, rows.text(2), rows.integer(3) != 0};
}

void Results::set_shared(const std::string& match, bool shared) {
  database_.transaction(Durability::power_cut, [&] {
    database_.run("UPDATE matches SET shared = ? WHERE id = ?", shared, match);
  });
}

v1::Leaderboard Results::leaderboard(const std::string& game) {
  v1::Leaderboard board;
  board.set_game(game);
  Rows rows = database_.query(
      "SELECT game, rating, deviation, wins, losses, draws, id, name, avatar FROM ratings "
      "JOIN players ON id = player WHERE game = ? AND banned = 0 ORDER BY rating DESC, name_key "
      "LIMIT ?",
      game, board_rows);
  while (rows.next()) {
    v1::Leaderboard::Row& row = *board.add_rows();
    read_rating(rows, *row.mutable_rating());
    *row.mutable_player() = player_in(rows, 6);
  }
  return board;
}

v1::Profile Results::profile(const v1::Player& player, std::int64_t before, bool own) {
  const std::string& id = player.id();
  v1::Profile profile;
  *profile.mutable_player() = player;
  profile.set_joined(database_.count("SELECT joined FROM players WHERE id = ?", id));
  profile.set_matches(static_cast<std::uint32_t>(
      database_.count("SELECT played FROM totals WHERE player = ?", id)));

  Rows ratings = database_.query(
      "SELECT game, rating, deviation, wins, losses, draws FROM ratings WHERE player = ? "
      "ORDER BY game",
      id);
  while (ratings.next()) {
    v1::Rating& rating = *profile.add_ratings();
    read_rating(ratings, rating);
    Rows points = database_.query(
        "SELECT * FROM (SELECT rating_after, position FROM seats "
        "WHERE player = ? AND match_game = ? AND rating_after IS NOT NULL "
        "ORDER BY position DESC LIMIT ?) AS newest ORDER BY position",
        id, rating.game(), graph_points);
    while (points.next()) {
      rating.add_graph(static_cast<float>(points.real(0)));
    }
  }

  for (v1::PastMatch& past : history(id, before, own)) {
    *profile.add_history() = std::move(past);
  }
  return profile;
}

std::vector<v1::PastMatch> Results::history(const std::string& player, std::int64_t before,
                                            bool own) {
  return summaries_in(database_.query(
      fmt::format("SELECT summary, position FROM (SELECT DISTINCT position FROM seats "
                  "  WHERE player = ? AND position < ? {} ORDER BY position DESC LIMIT ?) AS page "
                  "JOIN matches USING (position) ORDER BY position DESC",
                  own ? "" : "AND match_listed = 1"),
      player, before > 0 ? before : std::numeric_limits<std::int64_t>::max(), history_page));
}

v1::DailyBoard Results::daily_board(const std::string& game, const std::string& mode,
                                    const std::string& day) {
  v1::DailyBoard board;
  board.set_game(game);
  board.set_mode(mode);
  board.set_day(day);
  Rows rows = database_.query(
      "SELECT player, name, avatar, score, "
      "(SELECT id FROM matches WHERE position = daily_bests.position) "
      "FROM daily_bests JOIN players ON id = player "
      "WHERE daily = ? AND game = ? AND mode = ? AND banned = 0 ORDER BY score DESC, position "
      "LIMIT ?",
      day, game, mode, board_rows);
  while (rows.next()) {
    v1::DailyBoard::Row& row = *board.add_rows();
    *row.mutable_player() = player_in(rows);
    row.set_score(rows.integer(3));
    row.set_match(rows.text(4));
  }
  return board;
}

std::vector<v1::PastMatch> Results::recent(int count) {
  return summaries_in(
      database_.query("SELECT summary, position FROM matches WHERE listed = 1 AND NOT EXISTS ("
                      "  SELECT 1 FROM seats JOIN players ON players.id = player "
                      "  WHERE seats.position = matches.position AND banned = 1) "
                      "ORDER BY position DESC LIMIT ?",
                      count));
}

bool Results::has_played(const std::string& player, const std::string& match) {
  return database_.count(
             "SELECT 1 FROM seats WHERE player = ? "
             "AND position = (SELECT position FROM matches WHERE id = ?)",
             player, match) != 0;
}

void Results::replace_player(v1::PastMatch past, const std::string& id, const Player& stand_in) {
  for (v1::Player& player : *past.mutable_players()) {
    if (player.id() == id) {
      to_message(stand_in, player);
    }
  }
  database_.run("UPDATE matches SET summary = ? WHERE position = ?", Blob{past.SerializeAsString()},
                past.position());
  database_.run("DELETE FROM seats WHERE position = ? AND player = ?", past.position(), id);
}

}  // namespace orbcade::server
