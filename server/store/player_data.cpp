#include "server/store/player_data.hpp"

#include "common/core/text.hpp"
#include "common/replay/json_fields.hpp"
#include "server/store/moderation/door.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

// So that the first piece fits a frame.
constexpr int most_listed = 60;
constexpr int pages_in_piece = 4;

Json account_lines(Store& store, const std::string& id, std::int64_t now) {
  const Account account = store.accounts().load(id, now);
  const v1::Profile profile = store.results().profile(account.player, 1, true);
  const std::optional<std::string> address = last_address(store.database(), id, now);
  Json lines = Json::array();
  lines.push_back({{"kind", "account"},
                   {"id", id},
                   {"name", account.player.name()},
                   {"avatar", account.player.avatar()},
                   {"joined", utc_time(profile.joined())},
                   {"role", role_name(store.accounts().role(id))},
                   {"hidden", account.contacts.hidden()},
                   {"muted", account.muted},
                   {"has_recovery_code", store.keys().has_recovery(id)},
                   {"last_address", address ? Json(*address) : Json()}});
  for (const v1::Rating& rating : profile.ratings()) {
    lines.push_back({{"kind", "rating"},
                     {"game", rating.game()},
                     {"rating", rating.rating()},
                     {"deviation", rating.deviation()},
                     {"wins", rating.wins()},
                     {"losses", rating.losses()},
                     {"draws", rating.draws()}});
  }
  for (const v1::Contacts::Contact& contact : account.contacts.contacts()) {
    const std::string& relation = v1::Contacts::Relation_Name(contact.relation());
    lines.push_back({{"kind", "contact"},
                     {"name", contact.player().name()},
                     {"relation", ascii_lower(relation.substr(relation.find('_') + 1))}});
  }
  const v1::Devices devices = store.devices().state(id, now);
  for (const v1::Player& device : devices.linked()) {
    lines.push_back({{"kind", "device"}, {"key", device.id()}, {"name", device.name()}});
  }
  for (const v1::Action& action : store.audit().about(id, most_listed)) {
    if (action.verb() != v1::Moderate::VERB_CLOSE_REPORT) {
      lines.push_back({{"kind", "moderation"},
                       {"date", utc_time(action.made())},
                       {"action", verb_name(action.verb())},
                       {"reason", action.terms().reason()},
                       {"undone", action.ended()}});
    }
  }
  for (Rows rows = store.database().query(
           "SELECT made, player_name, reason FROM reports WHERE reporter = ? "
           "ORDER BY made DESC LIMIT ?",
           id, most_listed);
       rows.next();) {
    lines.push_back({{"kind", "report"},
                     {"date", utc_time(rows.integer(0))},
                     {"player", rows.text(1)},
                     {"reason", rows.text(2)}});
  }
  return lines;
}

Json match_line(const v1::PastMatch& past) {
  Json seats = Json::array();
  for (int seat = 0; seat < past.players_size(); ++seat) {
    seats.push_back({{"name", past.players(seat).name()},
                     {"score", past.result().seats(seat).stats(0).value()}});
  }
  return {{"kind", "match"},
          {"match", past.match()},
          {"game", past.game()},
          {"mode", past.mode()},
          {"date", utc_time(past.started())},
          {"winner", past.result().has_winner() ? Json(past.result().winner()) : Json()},
          {"seats", seats}};
}

}  // namespace

v1::PlayerData player_data(Store& store, const std::string& id, std::int64_t position,
                           std::int64_t now) {
  v1::PlayerData data;
  data.set_position(position);
  Json lines = position == 0 ? account_lines(store, id, now) : Json::array();
  data.set_next(position == 0 ? INT64_MAX : position);
  for (int page = 0; position != 0 && data.next() != 0 && page < pages_in_piece; ++page) {
    const std::vector<v1::PastMatch> matches = store.results().history(id, data.next(), true);
    std::ranges::transform(matches, std::back_inserter(lines), match_line);
    data.set_next(matches.empty() ? 0 : matches.back().position());
  }
  for (const Json& line : lines) {
    data.mutable_lines()->append(replay::to_line(line));
  }
  return data;
}

}  // namespace orbcade::server
