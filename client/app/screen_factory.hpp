// Builds the screen for each Route, and gives it what it uses.
#pragma once

#include "client/app/launch.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {

struct ScreenFactory {
  Online online;
  Profile& profile;
  community::Hub& hub;
  const Launch& launch;

  ScreenPtr make(const Route& route) const;
  ScreenPtr way_online(const route::Servers& to) const;
};

}  // namespace orbcade::client
