// What a long-running program needs of the operating system: signals, descriptors and modes.
#pragma once

#include <chrono>
#include <cstdint>

namespace orbcade {

enum class Signal : std::uint8_t { stop, reload, none_in_time };

// Call before any thread starts, so that all of them leave the signals to wait_for_signal().
void hold_signals();
Signal wait_for_signal(std::chrono::seconds longest);

// From then on, only this user can read what the process makes.
void keep_new_files_private();

// Raises the limit on open files as far as it goes, and returns it.
int raise_open_files_limit();

}  // namespace orbcade
