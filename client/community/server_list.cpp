#include "client/community/server_list.hpp"

#include "client/community/pieces.hpp"
#include "client/screens/connections.hpp"

namespace orbcade::client::community {
namespace {

void draw_ping(gfx::Canvas& canvas, Rect& row, std::int64_t milliseconds) {
  if (milliseconds > 0) {
    draw_tag(canvas, row, fmt::format("{} ms", milliseconds),
             milliseconds < 80    ? theme::good
             : milliseconds < 180 ? theme::gold
                                  : theme::danger);
  }
}

}  // namespace

bool ServerList::update() {
  note_ping();
  if (app_.screen_name() != "servers") {
    search_.reset();
    return false;
  }
  link::LanSearch& search = search_ ? *search_ : search_.emplace();
  const std::size_t before = search.servers().size();
  search.update(app_.now());
  return search.servers().size() != before;
}

void ServerList::note_ping() {
  const std::shared_ptr<Connection>& online = app_.connections().online();
  if (!online || online->session->status() != link::Status::online ||
      online->session->round_trip() == Duration{}) {
    return;
  }
  const std::string address = to_text(online->invite.address);
  KnownServers& servers = app_.profile().servers;
  const auto known = std::ranges::find(servers, address, &KnownServer::address);
  // Each change rewrites a file, so it is noted now and then.
  if (known != servers.end() && (address != pinged_ || app_.now() >= next_ping_note_)) {
    known->ping_ms = static_cast<int>(to_milliseconds(online->session->round_trip()));
    pinged_ = address;
    next_ping_note_ = app_.now() + std::chrono::seconds(20);
  }
}

std::optional<wire::Invite> ServerList::draw(Rect area) {
  const auto nearby = draw_nearby(open_panel(app_.ui(), area.cut_top(220, 20)));
  const auto known = draw_known(open_panel(app_.ui(), area));
  return nearby ? nearby : known;
}

std::optional<wire::Invite> ServerList::draw_nearby(Rect area) {
  gfx::Canvas& canvas = app_.canvas();
  draw_heading(canvas, area, tr("On your network"));
  if (!search_ || search_->servers().empty()) {
    draw_empty(canvas, area, Icon::globe, tr("Games hosted nearby appear here by themselves."));
    return std::nullopt;
  }
  std::optional<wire::Invite> chosen;
  const auto& servers = search_->servers();
  draw_list(app_.ui(), "nearby", area, static_cast<int>(servers.size()), [&](int at, Rect row) {
    const link::LanServer& server = servers[at];
    const std::string address = to_text(server.invite.address);
    if (press_row(app_.ui(), "nearby " + address, row)) {
      chosen = server.invite;
      // Anybody can answer a search, so an answer never overrules a key that is already pinned.
      if (!app_.profile().pinned_fingerprint(address).empty()) {
        chosen->fingerprint.clear();
      }
    }
    draw_ping(canvas, row, std::max<std::int64_t>(1, to_milliseconds(server.ping)));
    if (server.needs_password) {
      draw_icon(canvas, Icon::lock, row.cut_right(22, 8).centre(), 18, theme::muted);
    }
    draw_lines(canvas, row, server.name, tr("{} · Players: {}", address, server.players));
  });
  return chosen;
}

std::optional<wire::Invite> ServerList::draw_known(Rect area) {
  ui::Ui& ui = app_.ui();
  draw_heading(ui.canvas(), area, tr("Favourite and recent servers"));
  KnownServers& servers = app_.profile().servers;
  if (servers.empty()) {
    draw_empty(ui.canvas(), area, Icon::globe, tr("Servers that you join will be listed here."));
  }
  std::vector<KnownServer*> order;
  for (KnownServer& server : servers) {
    order.push_back(&server);
  }
  std::ranges::stable_partition(order, &KnownServer::favourite);
  std::string chosen;
  std::string forgotten;
  draw_list(ui, "servers", area, static_cast<int>(order.size()), [&](int at, Rect row) {
    KnownServer& server = *order[at];
    const Rect star = row.cut_left(38, 6).inset(0, 12);
    server.favourite ^= ui.button("Favourite", star, {Look::quiet, Icon::star});
    if (server.favourite) {
      draw_icon(ui.canvas(), Icon::star, star.centre(), 22, theme::gold);
    }
    if (ui.button("Forget", row.cut_right(38, 6).inset(0, 12), {Look::quiet, Icon::close})) {
      forgotten = server.address;
    }
    chosen = press_row(ui, server.address, row) ? server.address : chosen;
    draw_ping(ui.canvas(), row, server.ping_ms);
    draw_lines(ui.canvas(), row, server.name, server.address);
  });
  std::erase_if(servers, [&](const KnownServer& server) { return server.address == forgotten; });
  return chosen.empty() ? std::nullopt : std::optional(wire::parse_invite(chosen));
}

}  // namespace orbcade::client::community
