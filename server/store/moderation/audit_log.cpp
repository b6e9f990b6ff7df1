#include "server/store/moderation/audit_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/core/text.hpp"
#include "server/store/tables/accounts.hpp"

namespace orbcade::server {
namespace {

using Do = v1::Moderate;

constexpr int max_notices = 10;

std::string after_prefix(const std::string& constant) {
  std::string name = ascii_lower(constant.substr(constant.find('_') + 1));
  std::ranges::replace(name, '_', '-');
  return name;
}

std::optional<v1::Action> first_of(const std::vector<v1::Action>& actions) {
  return actions.empty() ? std::nullopt : std::optional(actions.front());
}

}  // namespace

std::string verb_name(Verb verb) {
  return after_prefix(Do::Verb_Name(verb));
}

std::string role_name(v1::Role role) {
  return after_prefix(v1::Role_Name(role));
}

bool is_lasting(Verb verb) {
  constexpr std::array lasting{Do::VERB_WARN,  Do::VERB_MUTE,         Do::VERB_RENAME,
                               Do::VERB_BAN,   Do::VERB_BAN_ADDRESS,  Do::VERB_REFUND,
                               Do::VERB_ROLE,  Do::VERB_CLOSE_REPORT, Do::VERB_MEMBERS_ONLY,
                               Do::VERB_INVITE};
  return std::ranges::count(lasting, verb) != 0;
}

std::vector<v1::Action> AuditLog::where(std::string_view condition, const auto&... values) {
  std::vector<v1::Action> actions;
  for (Rows rows = database_.query(
           fmt::format("SELECT id, made, actor, actor_name, actor_role, verb, target, target_name, "
                       "until, reason, detail, subject, ended FROM actions WHERE {}",
                       condition),
           values...);
       rows.next();) {
    v1::Action& action = actions.emplace_back();
    action.set_id(rows.integer(0));
    action.set_made(rows.integer(1));
    *action.mutable_actor() = player_called(rows.text(2), rows.text(3));
    action.set_actor_role(static_cast<v1::Role>(rows.integer(4)));
    action.set_verb(static_cast<Verb>(rows.integer(5)));
    *action.mutable_target() = player_called(rows.text(6), rows.text(7));
    *action.mutable_terms() = terms_of(rows.integer(8), rows.text(9));
    action.set_detail(rows.text(10));
    action.set_address(action.verb() == Do::VERB_BAN_ADDRESS ? rows.text(11) : "");
    action.set_ended(rows.integer(12) != 0);
  }
  return actions;
}

std::int64_t AuditLog::next_id() {
  return database_.count("SELECT coalesce(max(id), 0) + 1 FROM actions");
}

void AuditLog::add(const v1::Action& action, const std::string& subject) {
  database_.run("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
                action.id(), action.made(), action.actor().id(), action.actor().name(),
                action.actor_role(), action.verb(), action.target().id(), action.target().name(),
                action.terms().until(), action.terms().reason(), action.detail(), subject);
}

void AuditLog::end(std::int64_t id) {
  database_.run("UPDATE actions SET ended = 1, subject = '' WHERE id = ?", id);
}

std::optional<v1::Action> AuditLog::find(std::int64_t id) {
  return first_of(where("id = ?", id));
}

std::vector<v1::Action> AuditLog::before(std::int64_t id, int count) {
  return where("id < ? ORDER BY id DESC LIMIT ?", id > 0 ? id : INT64_MAX, count);
}

std::vector<v1::Action> AuditLog::about(const std::string& player, int count) {
  return where("target = ? ORDER BY id DESC LIMIT ?", player, count);
}

std::vector<v1::Action> AuditLog::in_force(std::int64_t now, int count) {
  return where(
      "ended = 0 AND verb IN (?, ?, ?, ?, ?, ?) AND until NOT BETWEEN 1 AND ? "
      "ORDER BY id DESC LIMIT ?",
      Do::VERB_BAN, Do::VERB_MUTE, Do::VERB_RENAME, Do::VERB_BAN_ADDRESS, Do::VERB_INVITE,
      Do::VERB_MEMBERS_ONLY, now, count);
}

std::optional<v1::Action> AuditLog::in_force_on(Verb verb, const std::string& target,
                                                std::int64_t now) {
  return first_of(where("target = ? AND verb = ? AND ended = 0 AND until NOT BETWEEN 1 AND ?",
                        target, verb, now));
}

std::optional<v1::Action> AuditLog::in_force_for(Verb verb, const std::string& subject,
                                                 std::int64_t now) {
  return first_of(where("verb = ? AND subject = ? AND ended = 0 AND until NOT BETWEEN 1 AND ?",
                        verb, subject, now));
}

std::vector<v1::Action> AuditLog::notices_for(const std::string& player) {
  std::vector<v1::Action> notices =
      where("target = ? AND verb IN (?, ?, ?) AND ended = 0 AND seen = 0 ORDER BY id LIMIT ?",
            player, Do::VERB_WARN, Do::VERB_MUTE, Do::VERB_RENAME, max_notices);
  for (v1::Action& notice : notices) {
    notice.clear_actor();
    notice.clear_actor_role();
  }
  return notices;
}

void AuditLog::acknowledge(const std::string& player, std::int64_t up_to) {
  database_.run("UPDATE actions SET seen = 1 WHERE target = ? AND id <= ? AND seen = 0", player,
                up_to);
}

// A ban of theirs is then lifted by their id alone, but one of their address is still undone here.
void AuditLog::forget_player(const std::string& id) {
  database_.run("UPDATE actions SET ended = 1 WHERE target = ? AND verb <> ?", id,
                Do::VERB_BAN_ADDRESS);
  database_.run(
      "UPDATE actions SET target = '', target_name = ?, reason = '', detail = '' WHERE target = ?",
      deleted_name, id);
  database_.run("UPDATE actions SET actor = '', actor_name = ? WHERE actor = ?", deleted_name, id);
}

}  // namespace orbcade::server
