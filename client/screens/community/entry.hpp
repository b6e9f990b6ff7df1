// Everything online beyond finding and playing a match. Give this to Launch::community.
#pragma once

#include "client/screens/shell/community.hpp"

namespace orbcade::client::community {

std::unique_ptr<Community> open(App& app);

}  // namespace orbcade::client::community
