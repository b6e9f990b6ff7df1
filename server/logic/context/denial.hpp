// Turns what a refused request throws into what its sender is told.
#pragma once

#include <optional>

#include "common/core/error.hpp"
#include "server/logic/context/context.hpp"

namespace orbcade::server {

// Runs the request. Nothing if it was granted.
std::optional<Denied> denial_of(const auto& request) {
  try {
    request();
    return std::nullopt;
  } catch (const Denied& denial) {
    return denial;
  } catch (const BadInput& fault) {
    return Denied(v1::Error::CODE_BAD_REQUEST, fault.message());
  }
}

}  // namespace orbcade::server
