#include "server/ops/admin.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/wire/user_text.hpp"
#include "server/context/log.hpp"
#include "server/lobby/arcade.hpp"
#include "server/ops/overview.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

void remove_player(Host& host, const std::string& id, v1::Error::Code code,
                   std::string_view reason) {
  host.with_arcade([&](Arcade& arcade, Context&) {
    arcade.rooms().leave(id);
    if (const Visitor* visitor = arcade.directory().find(id)) {
      arcade.expel(visitor->connection, code, reason);
    }
  });
}

Json act_on_player(Host& host, const std::string& command, const std::string& who) {
  v1::Player player;
  host.with_store([&](Store& store) { player = store.accounts().find(who); });
  const std::string& id = player.id();
  if (command == "ban" || command == "unban") {
    host.with_store([&](Store& store) { store.accounts().set_banned(id, command == "ban"); });
  } else if (command == "mute" || command == "unmute") {
    host.with_store([&](Store& store) { store.accounts().set_muted(id, command == "mute"); });
    host.with_arcade([&](Arcade& arcade, Context&) {
      if (Visitor* visitor = arcade.directory().find(id)) {
        visitor->account.muted = command == "mute";
      }
    });
  } else if (command != "kick" && command != "delete-player") {
    throw BadInput("this server has no command called " + command);
  }
  if (command == "ban") {
    remove_player(host, id, v1::Error::CODE_BANNED, banned_notice);
  } else if (command == "kick" || command == "delete-player") {
    remove_player(host, id, v1::Error::CODE_KICKED, "the host has removed you from the server");
  }
  if (command == "delete-player") {
    host.with_store([&](Store& store) { store.erase_player(id); });
  }
  return {{"done", command}, {"player", id}, {"name", player.name()}};
}

Json announce(Host& host, const std::string& text) {
  v1::ServerMessage message;
  message.mutable_chat()->set_text(
      wire::clean_text(text, wire::max_chat_characters, "the message"));
  std::size_t told = 0;
  host.with_arcade([&](Arcade& arcade, Context& context) {
    message.mutable_chat()->mutable_from()->set_name(context.options.name);
    for (const auto& [id, visitor] : arcade.directory().all()) {
      context.send(visitor.connection, message);
      ++told;
    }
  });
  return {{"done", "announce"}, {"players", told}};
}

Json reports(Host& host) {
  Json lines = Json::array();
  host.with_store([&](Store& store) {
    for (const PlayerReport& report : store.accounts().reports()) {
      lines.push_back({{"date", utc_time(report.made)},
                       {"player", report.player},
                       {"by", report.reporter},
                       {"reason", report.reason}});
    }
  });
  return lines;
}

Json answer_lines(Host& host, const std::string& command, const std::string& argument) {
  if (command == "rooms") {
    return overview::all_rooms(host);
  }
  if (command == "reports") {
    return reports(host);
  }
  if (command == "status") {
    return Json::array({overview::status(host)});
  }
  log::info("admin", {{"command", command}, {"argument", argument}});
  if (command == "drain" || command == "undrain") {
    host.with_arcade([&](Arcade&, Context& context) { context.draining = command == "drain"; });
    return Json::array({overview::status(host)});
  }
  return Json::array(
      {command == "announce" ? announce(host, argument) : act_on_player(host, command, argument)});
}

}  // namespace

Json administer(Host& host, const Json& request) {
  return {{"lines", answer_lines(host, replay::text_member(request, "command"),
                                 replay::text_member(request, "argument"))}};
}

}  // namespace orbcade::server
