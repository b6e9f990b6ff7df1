#include "server/ops/admin/admin.hpp"

#include <set>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/user_text.hpp"
#include "server/logic/arcade.hpp"
#include "server/logic/context/log.hpp"
#include "server/ops/overview.hpp"
#include "server/store/erasure.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

constexpr std::chrono::seconds deletion_time_at_once{2};
// So that the matches' own writes get their turn.
constexpr std::chrono::milliseconds deletion_rest{5};

void tell_of_erasure(Host& host, const std::string& id) {
  v1::Notice notice;
  notice.set_erased(id);
  host.tell_every_node(notice);
}

void kick(Host& host, const std::string& id) {
  host.tell_every_node(
      removal_of(id, v1::Error::CODE_KICKED, "the host has removed you from the server"));
}

// Runs steps of a deletion for a short time, and adds up what they did.
ErasureStep delete_for_a_while(Host& host, const std::string& id) {
  host.with_writer([&](Store& store) { store.accounts().begin_erasing(id); });
  tell_of_erasure(host, id);
  kick(host, id);
  ErasureStep sum;
  for (const Instant end = Clock::now() + deletion_time_at_once; !sum.done && Clock::now() < end;) {
    std::this_thread::sleep_for(deletion_rest);
    host.with_writer([&](Store& store) {
      // Wait until they are in no room: by then the match that they resigned has been stored.
      const ErasureStep step =
          store.rooms().place_of(id) ? ErasureStep{} : erase_some_more(store, id);
      sum.done = step.done;
      sum.matches += step.matches;
      sum.damaged.insert(sum.damaged.end(), step.damaged.begin(), step.damaged.end());
    });
  }
  for (const std::string& match : sum.damaged) {
    log::warning("a damaged replay was cut short or removed", {{"match", match}});
  }
  if (sum.done) {
    tell_of_erasure(host, id);
  }
  return sum;
}

Json act_on_player(Host& host, const std::string& command, const std::string& who) {
  if (!std::set<std::string_view>{"ban", "unban", "mute", "unmute", "kick", "delete-player"}
           .contains(command)) {
    throw BadInput("this server has no command called " + command);
  }
  v1::Player player;
  host.with_reader([&](Store& store) { player = store.accounts().identify(who); });
  const std::string& id = player.id();
  log::info("admin", {{"command", command}, {"player", id}});
  Json line{{"done", command}, {"player", id}, {"name", player.name()}};
  Json answer = Json::object();
  if (command == "ban" || command == "unban") {
    host.with_writer([&](Store& store) { store.accounts().set_banned(id, command == "ban"); });
  } else if (command == "mute" || command == "unmute") {
    host.with_writer([&](Store& store) { store.accounts().set_muted(id, command == "mute"); });
    v1::Notice notice;
    notice.mutable_muting()->set_player(id);
    notice.mutable_muting()->set_muted(command == "mute");
    host.tell_every_node(notice);
  } else if (command == "kick") {
    kick(host, id);
  } else {
    const ErasureStep step = delete_for_a_while(host, id);
    line.update({{"matches", step.matches}, {"damaged", step.damaged}});
    if (!step.done) {
      answer["more"] = id;
    }
  }
  if (command == "ban") {
    host.tell_every_node(removal_of(id, v1::Error::CODE_BANNED, banned_notice));
  }
  answer["lines"] = Json::array({line});
  return answer;
}

Json announce(Host& host, const std::string& text) {
  v1::Notice notice;
  notice.mutable_chat()->set_text(
      protocol::clean_text(text, protocol::max_chat_characters, "the message"));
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
  host.with_reader([&](Store& store) {
    for (const PlayerReport& report : store.accounts().reports()) {
      lines.push_back({{"date", utc_time(report.made)},
                       {"player", report.player.name()},
                       {"player_id", report.player.id()},
                       {"now_called", report.present_name},
                       {"by", report.reporter.name()},
                       {"by_id", report.reporter.id()},
                       {"reason", report.reason}});
    }
  });
  return lines;
}

Json drain(Host& host, bool draining) {
  host.with_each_arcade([&](Arcade&, Context& context) { context.draining = draining; });
  return overview::status(host);
}

Json one_line(const Json& line) {
  return {{"lines", Json::array({line})}};
}

}  // namespace

Json administer(Host& host, const std::string& database_url, const Json& request) {
  const std::string command = replay::text_member(request, "command");
  const std::string argument = replay::text_member(request, "argument");
  if (command == "rooms" || command == "reports") {
    return {{"lines", command == "rooms" ? overview::all_rooms(host) : reports(host)}};
  }
  if (command == "status") {
    return one_line(overview::status(host));
  }
  if (command == "database") {
    return one_line({{"url", database_url}});
  }
  if (command != "drain" && command != "undrain" && command != "announce") {
    return act_on_player(host, command, argument);
  }
  log::info("admin", {{"command", command}, {"argument", argument}});
  return one_line(command == "announce" ? announce(host, argument)
                                        : drain(host, command == "drain"));
}

void resume_deletions(Host& host) {
  std::vector<std::string> ids;
  host.with_reader([&ids](Store& store) { ids = store.accounts().being_erased(); });
  if (!ids.empty()) {
    delete_for_a_while(host, ids.front());
  }
}

}  // namespace orbcade::server
