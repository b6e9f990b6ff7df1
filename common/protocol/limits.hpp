// The protocol's version, sizes, rates and timeouts. docs/protocol.md lists them for client
// authors.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/core/tick.hpp"

namespace orbcade::protocol {

inline constexpr std::uint32_t protocol_version = 1;

inline constexpr std::size_t max_client_frame_bytes = 16 << 10;
inline constexpr std::size_t max_server_frame_bytes = 256 << 10;
// A peer that lets this much pile up unread is dropped.
inline constexpr std::size_t max_unsent_bytes = 1 << 20;
inline constexpr std::size_t replay_piece_bytes = 128 << 10;

inline constexpr std::chrono::seconds handshake_time{10};
inline constexpr std::chrono::seconds ping_interval{2};
inline constexpr std::chrono::seconds silence_limit{8};
// How long a seat, or a place in a room, is kept for a player who has dropped.
inline constexpr std::chrono::seconds reconnect_time{60};

inline constexpr int messages_per_second = 100;
inline constexpr int message_burst = 400;
// Messages other than inputs and pings, which cost the server more.
inline constexpr int requests_per_second = 10;
inline constexpr int request_burst = 60;

// Clients confirm, and boards are sent, on multiples of this.
inline constexpr int update_ticks = 6;
// A board that is this far behind the clock is played on without its inputs. It gives TCP the time
// to send a packet three times at 150 ms.
inline constexpr int lag_bound_ticks = 40;
// Between people, the bound leaves this much of the match's delay for an update and a round trip,
// so that a board which lags stalls no other.
inline constexpr int delay_reserve_ticks = 20;
// Where there are no boards, an input this late keeps its tick if nothing has happened since.
// Where clicks are delayed, it is two thirds of that delay.
inline constexpr int late_input_ticks = 24;
inline constexpr int max_lead_ticks = 2 * ticks_per_second;
inline constexpr int max_inputs_per_message = 64;
// A seat earns one input a tick, and can save up this many.
inline constexpr int input_burst = 120;
inline constexpr std::size_t max_queued_inputs = 512;
inline constexpr int clock_steps_per_tick = 16;

inline constexpr std::string_view discovery_question = "ORBCADE?";
inline constexpr std::string_view discovery_answer = "ORBCADE!";
inline constexpr std::size_t discovery_bytes = 512;

constexpr Tick next_update(Tick tick) {
  return tick + (update_ticks - number(tick) % update_ticks);
}

}  // namespace orbcade::protocol
