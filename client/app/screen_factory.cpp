#include "client/app/screen_factory.hpp"

#include "client/connections/connections.hpp"
#include "client/screens/studio/studio.hpp"

namespace orbcade::client {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace

ScreenPtr ScreenFactory::way_online(const route::Servers& to) const {
  const std::function<void()>& then = to.then;
  const Platform& platform = online.shell.platform();
  if (platform.abilities().choose_server) {
    return servers_screen(online, profile, to);
  }
  if (!platform.own_server()) {
    return message_screen(std::string(
        tr("This page has no server. To play online, open the link that a host has sent you.")));
  }
  online.connections.join(*platform.own_server(), then);
  return connecting_screen(online.shell, online.connections);
}

ScreenPtr ScreenFactory::make(const Route& route) const {
  Shell& shell = online.shell;
  return std::visit(
      Overloaded{
          [&](const route::Home&) {
            return home_screen(online, profile,
                               launch.seed.value_or(shell.now().time_since_epoch().count()));
          },
          [&](const route::Name& to) { return name_screen(shell, profile, to.then); },
          [&](const route::Notice& to) { return message_screen(to.text); },
          [&](const route::Game& to) {
            return game_screen(online, profile.settings, find_entry(to.game), launch.bot_level);
          },
          [&](const route::Settings& to) {
            return settings_screen(shell, profile, to.controls_of_game);
          },
          [&](const route::Replays&) { return studio::library(shell, profile.identity().id()); },
          [&](const route::Journey& to) { return journey_screen(online, find_entry(to.game)); },
          [&](const route::Player&) { return player_screen(online, profile); },
          [&](const route::OfflineMatch& to) {
            return offline_match_screen(online, profile, to.request, to.teach);
          },
          [&](const route::Servers& to) { return way_online(to); },
          [&](const route::Connecting&) { return connecting_screen(shell, online.connections); },
          [&](const route::Lobby&) { return lobby_screen(online, hub); },
          [&](const route::Queue& to) { return queue_screen(online, to.game, to.mode); },
          [&](const route::Room&) {
            return online.connections.online()->at_party() ? party_screen(hub)
                                                           : room_screen(online, hub);
          },
          [&](const route::OnlineMatch&) { return online_match_screen(online, profile, hub); }},
      route);
}

}  // namespace orbcade::client
