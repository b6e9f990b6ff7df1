// The least that a server over TLS can cost: a bare epoll and OpenSSL loop with no game. Its
// two-player matches step at 60 Hz; each player sends 10 inputs a second and gets 20 updates.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace orbcade::bench {

// Listens on loopback, prints "ready port=PORT", and serves until it is killed.
[[noreturn]] void serve_floor();

// Connects the players, calls `connected`, and plays until it is stopped.
// Returns how many updates came after that call.
std::uint64_t load_floor(std::uint16_t port, int matches, const std::function<void()>& connected,
                         const std::stop_token& stop);

}  // namespace orbcade::bench
