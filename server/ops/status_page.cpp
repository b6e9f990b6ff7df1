#include "server/ops/status_page.hpp"

#include <fmt/core.h>

#include "common/core/text.hpp"
#include "server/ops/overview.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

constexpr std::size_t leaders_shown = 10;

constexpr std::string_view page_style = R"(
:root { color-scheme: dark; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 60rem; background: #0e1226;
  color: #e9ecff; font: 1rem/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2rem 0 .6rem; font-size: 1.2rem; }
h3 { margin: 0 0 .3rem; font-size: 1rem; }
p { margin: .3rem 0; }
a { color: #7fd4ff; }
small, .quiet { color: #9ba3cf; }
code { font-size: .85rem; user-select: all; }
.card { padding: .8rem 1rem; border-radius: .9rem; background: #1a2042; }
.cards { display: grid; gap: .8rem; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); }
.row { display: flex; gap: 1rem; justify-content: space-between; align-items: center;
  padding: .4rem 0; }
.row + .row { border-top: 1px solid #2a3160; }
.row > :last-child { flex: none; }
)";

std::string shown(const Json& value) {
  return escape_markup(value.is_string() ? value.get<std::string>() : value.dump());
}

std::string row(std::string_view left, std::string_view right) {
  return fmt::format(R"(<div class="row"><span>{}</span><span>{}</span></div>)", left, right);
}

std::string or_else(const std::string& rows, std::string_view nothing) {
  return rows.empty() ? fmt::format(R"(<p class="quiet">{}</p>)", nothing) : rows;
}

std::string match_summary(const Json& match) {
  std::string names;
  for (std::size_t seat = 0; seat < match["seats"].size(); ++seat) {
    const std::string name = "<bdi>" + shown(match["seats"][seat]["name"]) + "</bdi>";
    names += seat == 0 ? "" : R"( <span class="quiet">v</span> )";
    names += match.value("winner", Json()) == seat ? "<b>" + name + "</b> \u2605" : name;
  }
  const int seconds = match["ticks"].get<int>() / ticks_per_second;
  return fmt::format("{}<br><small>{} {}, {}:{:02}</small>", names, shown(match["game"]),
                     shown(match["mode"]), seconds / 60, seconds % 60);
}

std::string leaderboards(Host& host, Catalogue games) {
  std::string cards;
  for (const Game* game : games) {
    const Json players = overview::leaderboard(host, games, std::string(game->name))["players"];
    std::string rows;
    for (std::size_t place = 0; place < std::min(players.size(), leaders_shown); ++place) {
      rows += row(fmt::format("{}. <bdi>{}</bdi>", place + 1, shown(players[place]["name"])),
                  shown(players[place]["rating"]));
    }
    cards += fmt::format(R"(<div class="card"><h3>{}</h3>{}</div>)", escape_markup(game->title),
                         or_else(rows, "No rated match yet."));
  }
  return cards;
}

}  // namespace

std::string status_page(Host& host, Catalogue games, const wire::Invite& invite) {
  const Json status = overview::status(host);
  const Json matches = overview::matches(host);
  std::string live;
  for (const Json& match : matches["live"]) {
    const wire::Invite to_room{invite.address, match["room"], invite.fingerprint};
    live += row(match_summary(match),
                fmt::format(R"(<a href="{}">Watch</a>)", escape_markup(wire::to_text(to_room))));
  }
  std::string recent;
  for (const Json& match : matches["recent"]) {
    recent += row(match_summary(match), fmt::format(R"(<a href="api/v1/replays/{}">Download</a>)",
                                                    shown(match["match"])));
  }
  return fmt::format(
      R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{0}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="30"><style>{1}</style>
<h1>{0}</h1><p class="quiet">Players online: {2}. Matches under way: {3}.</p><p>{4}</p>
<h2>How to join</h2><div class="card"><p>In Orbcade, choose <b>Play online</b> and paste this invite:</p>
<code>{5}</code></div>
<h2>Live matches</h2><div class="card">{6}</div>
<h2>Leaderboards</h2><div class="cards">{7}</div>
<h2>Recent replays</h2><div class="card">{8}</div>
<p><small>Orbcade {9}</small></p></html>
)",
      shown(status["name"]), page_style, shown(status["players"]), shown(status["matches"]),
      shown(status["motd"]), escape_markup(wire::to_text(invite)),
      or_else(live, "No public match is being played."), leaderboards(host, games),
      or_else(recent, "No public match has been played yet."), shown(status["release"]));
}

}  // namespace orbcade::server
