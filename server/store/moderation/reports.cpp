#include "server/store/moderation/reports.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/store/tables/accounts.hpp"

namespace orbcade::server {
namespace {

constexpr int matches_searched = 50;

// Nobody else's lines are kept, so deleting a player deletes all of theirs.
v1::RecentChat lines_of_the_two(const NewReport& report) {
  v1::RecentChat kept;
  for (const v1::Chat& line : report.chat) {
    if (line.from().id() == report.player || line.from().id() == report.reporter) {
      *kept.add_lines() = line;
    }
  }
  kept.mutable_lines()->DeleteSubrange(0, std::max(0, kept.lines_size() - max_report_lines));
  return kept;
}

}  // namespace

void Reports::add(const NewReport& report) {
  Rows shared = database_.query(
      "SELECT id FROM (SELECT position FROM seats WHERE player = ? ORDER BY position DESC LIMIT ?) "
      "AS newest JOIN seats USING (position) JOIN matches USING (position) WHERE player = ? "
      "ORDER BY position DESC LIMIT 1",
      report.reporter, matches_searched, report.player);
  database_.run(
      "INSERT INTO reports SELECT author.id, accused.id, ?3, ?4, accused.name, accused.name_key, "
      "author.name, ?5, 0, ?6, ?7 "
      "FROM players author, players accused WHERE author.id = ?1 AND accused.id = ?2 "
      "ON CONFLICT (reporter, player) DO UPDATE SET reason = ?3, made = ?4, id = ?5, closed = 0, "
      "match_id = ?6, chat = ?7, player_name = excluded.player_name, "
      "player_key = excluded.player_key, reporter_name = excluded.reporter_name",
      report.reporter, report.player, report.reason, report.made, report.id,
      report.match.empty() && shared.next() ? shared.text(0) : report.match,
      Blob{lines_of_the_two(report).SerializeAsString()});
}

std::vector<v1::FiledReport> Reports::open(int count, const std::string& player) {
  std::vector<v1::FiledReport> found;
  for (Rows rows = database_.query(
           "SELECT reports.id, player, player_name, avatar, reporter, reporter_name, name, reason, "
           "made, match_id, chat FROM reports JOIN players ON players.id = player "
           "WHERE closed = 0 AND ?1 IN ('', player) ORDER BY made DESC, reports.id LIMIT ?2",
           player, count);
       rows.next();) {
    v1::FiledReport& report = found.emplace_back();
    report.set_id(rows.text(0));
    *report.mutable_player() = player_in(rows, 1);
    *report.mutable_reporter() = player_called(rows.text(4), rows.text(5));
    report.set_present_name(rows.text(6));
    report.set_reason(rows.text(7));
    report.set_made(rows.integer(8));
    report.set_match(rows.text(9));
    v1::RecentChat chat;
    chat.ParseFromString(rows.text(10));
    *report.mutable_chat() = chat.lines();
  }
  return found;
}

std::int64_t Reports::count_open() {
  return database_.count("SELECT count(*) FROM reports WHERE closed = 0");
}

v1::Player Reports::set_closed(const std::string& id, bool closed) {
  Rows rows = database_.query(
      "UPDATE reports SET closed = ? WHERE id = ? RETURNING player, player_name", closed, id);
  if (!rows.next()) {
    throw BadInput("there is no report \"{}\"", shortened(id, 40));
  }
  return player_called(rows.text(0), rows.text(1));
}

bool Reports::names_match(const std::string& match) {
  return database_.count("SELECT 1 FROM reports WHERE closed = 0 AND match_id = ?", match) != 0;
}

}  // namespace orbcade::server
