#include "server/ops/admin.hpp"

#include <set>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/wire/user_text.hpp"
#include "server/context/log.hpp"
#include "server/lobby/arcade.hpp"
#include "server/ops/overview.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

// A node stores the match that they resign before it gives up their place.
void erase_once_gone(Host& host, const std::string& id) {
  constexpr int tries = 100;
  bool erased = false;
  for (int left = tries; left > 0 && !erased; --left) {
    std::this_thread::sleep_for(std::chrono::milliseconds(left == tries ? 0 : 30));
    host.with_store([&](Store& store) {
      if (!store.rooms().place_of(id)) {
        store.erase_player(id);
        erased = true;
      }
    });
  }
  if (!erased) {
    throw BadInput("that player's room is between servers; try again in ten seconds");
  }
}

Json act_on_player(Host& host, const std::string& command, const std::string& who) {
  if (!std::set<std::string_view>{"ban", "unban", "mute", "unmute", "kick", "delete-player"}
           .contains(command)) {
    throw BadInput("this server has no command called " + command);
  }
  v1::Player player;
  host.with_store([&](Store& store) { player = store.accounts().find(who); });
  const std::string& id = player.id();
  if (command == "ban" || command == "unban") {
    host.with_store([&](Store& store) { store.accounts().set_banned(id, command == "ban"); });
  } else if (command == "mute" || command == "unmute") {
    host.with_store([&](Store& store) { store.accounts().set_muted(id, command == "mute"); });
    v1::Notice notice;
    notice.mutable_muting()->set_player(id);
    notice.mutable_muting()->set_muted(command == "mute");
    host.tell_every_node(notice);
  }
  if (command == "ban") {
    host.tell_every_node(removal_of(id, v1::Error::CODE_BANNED, banned_notice));
  } else if (command == "kick" || command == "delete-player") {
    host.tell_every_node(
        removal_of(id, v1::Error::CODE_KICKED, "the host has removed you from the server"));
  }
  if (command == "delete-player") {
    erase_once_gone(host, id);
  }
  return {{"done", command}, {"player", id}, {"name", player.name()}};
}

Json announce(Host& host, const std::string& text) {
  v1::Notice notice;
  notice.mutable_chat()->set_text(wire::clean_text(text, wire::max_chat_characters, "the message"));
  std::int64_t told = 0;
  host.with_arcade([&](Arcade& arcade, Context& context) {
    notice.mutable_chat()->mutable_from()->set_name(context.options.name);
    told = arcade.census().players;
  });
  host.tell_every_node(notice);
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
    host.with_each_arcade(
        [&](Arcade&, Context& context) { context.draining = command == "drain"; });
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
