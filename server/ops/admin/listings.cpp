#include "server/ops/admin/listings.hpp"

#include "common/core/text.hpp"
#include "server/ops/overview.hpp"
#include "server/store/moderation/desk.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

Json time_or_null(std::int64_t seconds) {
  return seconds == 0 ? Json() : Json(utc_time(seconds));
}

Json report_line(const v1::FiledReport& report) {
  Json chat = Json::array();
  for (const v1::Chat& line : report.chat()) {
    chat.push_back({{"name", line.from().name()}, {"text", line.text()}});
  }
  return {{"report", report.id()},
          {"date", utc_time(report.made())},
          {"player", report.player().name()},
          {"player_id", report.player().id()},
          {"now_called", report.present_name()},
          {"by", report.reporter().name()},
          {"by_id", report.reporter().id()},
          {"reason", report.reason()},
          {"match", report.match().empty() ? Json() : Json(report.match())},
          {"chat", chat}};
}

Json player_line(const v1::Dossier& dossier) {
  return {{"player", dossier.player().id()},
          {"name", dossier.player().name()},
          {"role", role_name(dossier.role())},
          {"joined", utc_time(dossier.joined())},
          {"matches", dossier.matches()},
          {"reports", dossier.reports()},
          {"banned", dossier.has_ban()},
          {"muted", dossier.has_mute()},
          {"address", dossier.address().empty() ? Json() : Json(dossier.address())}};
}

// From the accounts, since a ban of the first release has no entry in the log.
Json ban_lines(Store& store, std::int64_t now) {
  Json lines = Json::array();
  for (const std::string& id : store.accounts().sanctions(now).banned) {
    const Account account = store.accounts().load(id, now);
    lines.push_back({{"player", id},
                     {"name", account.player.name()},
                     {"until", time_or_null(account.ban.until())},
                     {"reason", account.ban.reason()}});
  }
  for (const v1::Action& action : store.audit().in_force(now, INT32_MAX)) {
    if (action.verb() == v1::Moderate::VERB_BAN_ADDRESS) {
      lines.push_back({{"address", action.address()},
                       {"until", time_or_null(action.terms().until())},
                       {"reason", action.terms().reason()},
                       {"action", action.id()}});
    }
  }
  return lines;
}

Json desk_lines(const v1::Desk& desk) {
  Json lines = Json::array();
  std::ranges::transform(desk.players(), std::back_inserter(lines), player_line);
  std::ranges::transform(desk.reports(), std::back_inserter(lines), report_line);
  std::ranges::transform(desk.actions(), std::back_inserter(lines), line_of);
  for (const v1::Tournament& tournament : desk.tournaments()) {
    lines.push_back({{"tournament", tournament.id()},
                     {"name", tournament.name()},
                     {"game", tournament.setup().game()},
                     {"mode", tournament.setup().mode()}});
  }
  return lines;
}

}  // namespace

Json line_of(const v1::Action& action) {
  const bool is_place = action.verb() == v1::Moderate::VERB_CLOSE_ROOM ||
                        action.verb() == v1::Moderate::VERB_CLOSE_TOURNAMENT;
  Json line{{"done", verb_name(action.verb())}};
  const auto add = [&line](const char* key, const std::string& text) {
    if (!text.empty()) {
      line[key] = text;
    }
  };
  add(is_place ? "place" : "player", action.target().id());
  add("name", action.target().name());
  add("address", action.address());
  add("until", action.terms().until() == 0 ? "" : utc_time(action.terms().until()));
  add("reason", action.terms().reason());
  add("detail", action.detail());
  add("by", action.actor().name());
  add("by_id", action.actor().id());
  line.update({{"date", utc_time(action.made())},
               {"action", action.id()},
               {"can_undo", action.can_undo()}});
  return line;
}

std::optional<Json> listing(Host& host, const std::string& command, const std::string& argument) {
  static const std::map<std::string, v1::Consult::Page> pages{
      {"reports", v1::Consult::PAGE_REPORTS},    {"players", v1::Consult::PAGE_PLAYERS},
      {"player", v1::Consult::PAGE_PLAYER},      {"audit", v1::Consult::PAGE_LOG},
      {"tournaments", v1::Consult::PAGE_PLACES}, {"in-force", v1::Consult::PAGE_IN_FORCE}};
  const std::int64_t now = std::time(nullptr);
  std::optional<Json> lines;
  if (command == "rooms") {
    lines = overview::all_rooms(host);
  } else if (command == "bans") {
    host.with_reader([&](Store& store) { lines = ban_lines(store, now); });
  } else if (const auto page = pages.find(command); page != pages.end()) {
    v1::Consult request;
    request.set_page(page->second);
    request.set_text(argument);
    if (command == "audit" && !argument.empty()) {
      request.set_before(replay::integer_member({{"BEFORE", Json::parse(argument, nullptr, false)}},
                                                "BEFORE", 1, INT64_MAX));
    }
    host.with_reader([&](Store& store) { lines = desk_lines(consult(store, {}, request, now)); });
  }
  return lines;
}

}  // namespace orbcade::server
