#include "server/store/moderation/refunds.hpp"

namespace orbcade::server {
namespace {

Refunded pay(Database& database, std::int64_t action, double sign) {
  Refunded paid;
  // In the order in which a result locks its players.
  for (Rows rows = database.query("SELECT player, game, sum(points) FROM refunds WHERE action = ? "
                                  "GROUP BY player, game ORDER BY player",
                                  action);
       rows.next();) {
    database.lock(rows.text(0));
    database.run("UPDATE ratings SET rating = rating + ? WHERE player = ? AND game = ?",
                 sign * rows.real(2), rows.text(0), rows.text(1));
    paid.players.insert(rows.text(0));
    paid.points += rows.real(2);
  }
  return paid;
}

}  // namespace

Refunded refund(Database& database, std::int64_t action, const std::string& cheat,
                std::int64_t since) {
  database.run(
      "INSERT INTO refunds SELECT victim.position, victim.player, victim.match_game, "
      "  victim.rating_before - victim.rating_after, ?1 "
      "FROM seats cheat JOIN seats victim ON victim.position = cheat.position "
      "JOIN matches ON matches.position = cheat.position JOIN players ON players.id = "
      "victim.player "
      "WHERE cheat.player = ?2 AND victim.player <> ?2 AND started >= ?3 "
      "AND victim.rating_after < victim.rating_before AND NOT EXISTS (SELECT 1 FROM refunds "
      "  WHERE refunds.position = victim.position AND refunds.player = victim.player) "
      "ORDER BY victim.position DESC LIMIT ?4",
      action, cheat, since, max_refunded_matches);
  return pay(database, action, 1);
}

Refunded take_refund_back(Database& database, std::int64_t action) {
  Refunded taken = pay(database, action, -1);
  database.run("DELETE FROM refunds WHERE action = ?", action);
  return taken;
}

}  // namespace orbcade::server
