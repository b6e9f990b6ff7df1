#include "server/ops/admin/admin.hpp"

#include "common/protocol/user_text.hpp"
#include "server/logic/arcade.hpp"
#include "server/logic/context/log.hpp"
#include "server/ops/admin/doctor.hpp"
#include "server/ops/admin/listings.hpp"
#include "server/ops/admin/orders.hpp"
#include "server/ops/overview.hpp"
#include "server/ops/webhooks/webhooks.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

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

Json drain(Host& host, bool draining) {
  host.with_each_arcade([&](Arcade&, Context& context) { context.draining = draining; });
  return overview::status(host);
}

Json one_line(const Json& line) {
  return {{"lines", Json::array({line})}};
}

}  // namespace

Json administer(const Administered& server, const Json& request) {
  Host& host = server.host;
  const std::string command = replay::text_member(request, "command");
  const std::string argument = replay::text_member(request, "argument");
  if (const std::optional<Json> lines = listing(host, command, argument)) {
    return {{"lines", *lines}};
  }
  if (command == "status") {
    return one_line(overview::status(host));
  }
  if (command == "doctor") {
    return {{"lines", examine(server.config, server.invite)}};
  }
  if (command == "database") {
    return one_line({{"url", server.config.database}});
  }
  if (command == "webhook-secret") {
    Json line;
    host.with_writer([&line](Store& store) { line["secret"] = webhook_secret(store); });
    return one_line(line);
  }
  if (command != "drain" && command != "undrain" && command != "announce") {
    return give_order(server, request);
  }
  log::info("admin", {{"command", command}, {"argument", argument}});
  return one_line(command == "announce" ? announce(host, argument)
                                        : drain(host, command == "drain"));
}

}  // namespace orbcade::server
