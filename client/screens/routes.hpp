// The places that one screen can send the player to. client/app/screen_factory.cpp builds each
// screen with what it uses.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "client/games/shell.hpp"

namespace orbcade::client {
namespace route {

struct Home {};
struct Name {
  std::function<void()> then;
};
struct Notice {
  std::string text;  // translated
};
struct Game {
  std::string game;
};
struct Settings {
  std::string controls_of_game;
};
struct Replays {};
struct Journey {
  std::string game;
};
struct Player {};
// Going there throws BadInput for a bad setup.
struct OfflineMatch {
  MatchRequest request;
  // The game's "how to play" card comes first, if it has never been shown.
  bool teach = true;
};

// Chooses a server; once connected it gives way to `then`.
struct Servers {
  std::function<void()> then;
  // For a player who wanted a quick match: the same game against a bot.
  std::optional<MatchRequest> instead;
};
struct Connecting {};
struct Lobby {};
struct Queue {
  std::string game;
  std::string mode;
};
struct Room {};
struct OnlineMatch {};

}  // namespace route

using Route =
    std::variant<route::Home, route::Name, route::Notice, route::Game, route::Settings,
                 route::Replays, route::Journey, route::Player, route::OfflineMatch, route::Servers,
                 route::Connecting, route::Lobby, route::Queue, route::Room, route::OnlineMatch>;

}  // namespace orbcade::client
