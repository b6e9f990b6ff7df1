#include "server/ops/web/pages.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/ops/overview.hpp"
#include "server/ops/web/status_page.hpp"

namespace orbcade::server {
namespace {

constexpr std::string_view replays_path = "/api/v1/replays/";

http::Response json_response(const replay::Json& body, int status = 200) {
  return {status, "application/json", replay::to_line(body)};
}

http::Response replay_response(Host& host, std::string match) {
  if (match.ends_with(replay::extension)) {
    match.resize(match.size() - replay::extension.size());
  }
  http::Response response{.type = "application/octet-stream"};
  try {
    host.with_reader([&](Store& store) {
      if (!from_hex(match) || overview::is_private(host) ||
          !store.results().find(match).value_or(StoredMatch{}).listed) {
        throw BadInput("there is no finished public match with that id");
      }
      response.body = store.replay_bytes(match, utc_day(std::time(nullptr)));
    });
  } catch (const BadInput& fault) {
    return error_response(404, fault.what());
  }
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename=" + match + std::string(replay::extension));
  return response;
}

}  // namespace

http::Response error_response(int status, std::string_view reason) {
  return json_response({{"error", reason}}, status);
}

http::Response public_page(Host& host, Catalogue games, const protocol::Invite& invite,
                           const http::Request& request) {
  if (request.path == "/") {
    return {200, "text/html; charset=utf-8", status_page(host, games, invite)};
  }
  if (request.path == "/api/v1/matches") {
    return json_response(overview::matches(host));
  }
  if (request.path.starts_with(replays_path)) {
    return replay_response(host, request.path.substr(replays_path.size()));
  }
  if (request.path != "/api/v1/leaderboard") {
    return error_response(404, "there is no such page");
  }
  try {
    const auto game = request.query.find("game");
    return json_response(
        overview::leaderboard(host, games, game != request.query.end() ? game->second : ""));
  } catch (const BadInput& fault) {
    return error_response(400, fault.what());
  }
}

}  // namespace orbcade::server
