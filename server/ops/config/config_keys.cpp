#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/user_text.hpp"
#include "server/ops/config/config.hpp"
#include "server/ops/outgoing.hpp"
#include "server/runtime/sockets/trusted_proxies.hpp"
#include "server/store/postgres/remote.hpp"

namespace orbcade::server {
namespace {

using Type = ConfigKey::Type;
using Value = const std::string&;

constexpr int max_motd_characters = 500;

template <class Number>
Number number_in(std::string_view text, Number low, Number high) {
  text = trimmed(text);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !(number >= low) ||
      number > high) {
    throw BadInput(fmt::format("\"{:.40}\" is not a number from {} to {}", text, low, high));
  }
  return number;
}

// Returns the position of `text` among the choices.
int one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  const auto* found = std::find(choices.begin(), choices.end(), ascii_lower(trimmed(text)));
  if (found != choices.end()) {
    return static_cast<int>(found - choices.begin());
  }
  std::string listed;
  for (const std::string_view choice : choices) {
    listed += listed.empty() ? "" : ", ";
    listed += choice;
  }
  throw BadInput(fmt::format("\"{:.40}\" is not one of: {}", text, listed));
}

bool is_true(std::string_view text) {
  return one_of(text, {"false", "true", "no", "yes", "off", "on", "0", "1"}) % 2 == 1;
}

// "7480" keeps the usual host, and ":7480" means every interface, as it does to most servers.
protocol::Address listening_address(std::string_view text, const protocol::Address& standard) {
  text = trimmed(text);
  if (!text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos) {
    return protocol::parse_address(standard.host + ":" + std::string(text));
  }
  if (text.starts_with(':') && text.rfind(':') == 0) {
    return protocol::parse_address("0.0.0.0" + std::string(text));
  }
  return protocol::parse_address(text, standard.port);
}

std::string page_url(std::string_view text) {
  std::string url = ascii_lower(trimmed(text));
  url.erase(url.find_last_not_of('/') + 1);
  if (!url.empty() && !url.starts_with("https://") && !url.starts_with("http://")) {
    throw BadInput("\"{}\" must start with https:// or http://", shortened(text, 60));
  }
  if (!url.empty()) {
    protocol::parse_address(url.substr(url.find("//") + 2));
  }
  return url;
}

std::string webhook_url(const std::string& text) {
  if (!text.empty()) {
    check_url(text);
  }
  return text;
}

constexpr std::array keys{
    ConfigKey{"listen", Type::address, "HOST:PORT",
              "Where players connect; port 0 takes a free one, and [::] adds IPv6 (0.0.0.0:7480)",
              [](Config& c, Value v) { c.listen = listening_address(v, Config{}.listen); }},
    ConfigKey{"http", Type::address, "HOST:PORT",
              "For operators: health checks, metrics, the status page and API (127.0.0.1:7481)",
              [](Config& c, Value v) { c.http = listening_address(v, Config{}.http); }},
    ConfigKey{"public_http", Type::address, "HOST:PORT",
              "For publishing: the status page and API alone (none)",
              [](Config& c, Value v) {
                const protocol::Address usual{"127.0.0.1", protocol::default_port - 1};
                c.public_http =
                    v.empty() ? std::nullopt : std::optional(listening_address(v, usual));
              }},
    ConfigKey{"data", Type::path, "DIR",
              "Its database, replays and certificate (~/.local/share/orbcade-server)",
              [](Config& c, Value v) { c.data = v; }},
    ConfigKey{"public_address", Type::text, "HOST[:PORT]",
              "The address to put in the invite (this computer's on the LAN)",
              [](Config& c, Value v) {
                protocol::parse_address(v);
                c.public_address = v;
              }},
    ConfigKey{
        "public_url", Type::text, "URL",
        "Where a proxy publishes the game's page, for links (http:// and the invite's address)",
        [](Config& c, Value v) { c.arcade.page_url = page_url(v); }},
    ConfigKey{"trusted_proxies", Type::text, "LIST",
              "Addresses or networks of web proxies whose X-Forwarded-For is believed (none)",
              [](Config& c, Value v) {
                const TrustedProxies checked(v);
                c.trusted_proxies = v;
              }},
    ConfigKey{"page", Type::path, "DIR",
              "The browser client's files (those that came with the server)",
              [](Config& c, Value v) { c.page = v; }},
    ConfigKey{"name", Type::text, "TEXT", "The name that players see (Orbcade)",
              [](Config& c, Value v) {
                c.arcade.name =
                    protocol::clean_text(v, protocol::max_server_name_characters, "the name");
              }},
    ConfigKey{"motd", Type::text, "TEXT", "A message of the day, in one line",
              [](Config& c, Value v) {
                c.arcade.message_of_the_day =
                    v.empty() ? v : protocol::clean_text(v, max_motd_characters, "the message");
              }},
    ConfigKey{
        "password", Type::text, "TEXT", "Admit only players who know it",
        [](Config& c, Value v) {
          if (std::ranges::any_of(v, [](unsigned char letter) { return letter < ' '; })) {
            throw BadInput(
                "it holds a line break or another control character, which no player could type");
          }
          c.arcade.password = v;
        }},
    ConfigKey{"invite_only", Type::boolean, "true|false",
              "Take new players only by a link from `orbcade-cli admin invite` (false)",
              [](Config& c, Value v) { c.arcade.invite_only = is_true(v); }},
    ConfigKey{"certificate", Type::path, "FILE",
              "A PEM certificate chain of your own (one is made)",
              [](Config& c, Value v) { c.certificate = v; }},
    ConfigKey{"key", Type::path, "FILE", "Its PEM key (in the certificate's file)",
              [](Config& c, Value v) { c.key = v; }},
    ConfigKey{"announce", Type::boolean, "true|false", "Answer searches from the LAN (true)",
              [](Config& c, Value v) { c.announce = is_true(v); }},
    ConfigKey{"database", Type::text, "URL",
              "A postgresql:// database, which makes all nodes that use it one arcade (SQLite)",
              [](Config& c, Value v) {
                c.database = trimmed(v);
                if (!c.database.empty()) {
                  check_database_url(c.database);
                }
              }},
    ConfigKey{"cluster_listen", Type::address, "HOST:PORT",
              "Where other nodes connect; each further thread takes the next port (a free port)",
              [](Config& c, Value v) {
                c.cluster_listen = listening_address(v, {"0.0.0.0", 0});
              }},
    ConfigKey{"cluster_address", Type::text, "HOST",
              "The address by which other nodes reach this one (the one listened on)",
              [](Config& c, Value v) { c.cluster_address = protocol::parse_address(v).host; }},
    ConfigKey{"proxy_protocol", Type::boolean, "true|false",
              "Every connection begins with a balancer's PROXY header, version 1 or 2 (false)",
              [](Config& c, Value v) { c.proxy_protocol = is_true(v); }},
    ConfigKey{"threads", Type::number, "N",
              "Threads that hold connections and matches; one serves a few thousand players (1)",
              [](Config& c, Value v) { c.threads = number_in(v, 1, 256); }},
    ConfigKey{"bot_threads", Type::number, "N",
              "Threads on which bots think (one less than the cores)",
              [](Config& c, Value v) { c.bot_threads = number_in(v, 1, 256); }},
    ConfigKey{"max_connections", Type::number, "N", "Beyond this, \"server full\" (10000)",
              [](Config& c, Value v) { c.limits.max_connections = number_in(v, 1, 1'000'000); }},
    ConfigKey{"max_per_address", Type::number, "N",
              "From one address: connections at once and in ten seconds, and new accounts in an "
              "hour; 0 for no limit (128)",
              [](Config& c, Value v) { c.limits.max_per_address = number_in(v, 0, 1'000'000); }},
    ConfigKey{"keep_replays_days", Type::number, "N", "Remove older replays; 0 keeps them (365)",
              [](Config& c, Value v) { c.retention.days = number_in(v, 0, 36500); }},
    ConfigKey{"keep_replays_mb", Type::number, "N",
              "Remove the oldest replays beyond this; 0 for no limit (10240)",
              [](Config& c, Value v) { c.retention.megabytes = number_in(v, 0, 100'000'000); }},
    ConfigKey{"backup_every", Type::number, "HOURS", "Make a backup this often; 0 for never (24)",
              [](Config& c, Value v) { c.backups.every_hours = number_in(v, 0, 8760); }},
    ConfigKey{"backup_dir", Type::path, "DIR", "Where backups go (backups, in the data folder)",
              [](Config& c, Value v) { c.backups.folder = v; }},
    ConfigKey{"keep_backups_days", Type::number, "N", "Remove older backups, but the newest (7)",
              [](Config& c, Value v) { c.backups.keep_days = number_in(v, 1, 3650); }},
    ConfigKey{"webhook_results", Type::text, "URL", "Post each public match's result there (none)",
              [](Config& c, Value v) { c.webhook_results = webhook_url(v); }},
    ConfigKey{"webhook_tournaments", Type::text, "URL",
              "Post there when a tournament opens, starts and is won (none)",
              [](Config& c, Value v) { c.webhook_tournaments = webhook_url(v); }},
    ConfigKey{"webhook_reports", Type::text, "URL", "Post the id of each report there (none)",
              [](Config& c, Value v) { c.webhook_reports = webhook_url(v); }},
    ConfigKey{"clock_speed", Type::number, "N",
              "Run matches N times faster, for tests and demos (1)",
              [](Config& c, Value v) { c.arcade.clock_speed = number_in(v, 1.0, 1000.0); }},
    ConfigKey{"log_level", Type::text, "LEVEL", "info, warning, error or off (info)",
              [](Config& c, Value v) {
                c.log_level = log::Level{one_of(v, {"info", "warning", "error", "off"})};
              }},
    ConfigKey{"log_format", Type::text, "FORMAT", "text or json (text)",
              [](Config& c, Value v) {
                c.log_format = log::Format{one_of(v, {"text", "json"})};
              }},
};

}  // namespace

std::span<const ConfigKey> config_keys() {
  return keys;
}

std::string ConfigKey::flag() const {
  std::string flag = "--" + std::string(name);
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

std::string ConfigKey::variable() const {
  return "ORBCADE_" + ascii_upper(name);
}

}  // namespace orbcade::server
