// What a program needs of the operating system for itself: signals, limits and scheduling.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "common/core/clock.hpp"

namespace orbcade {

// Call it first. The standard streams then carry UTF-8 unchanged, and writing to one that has been
// closed is an error to handle.
void prepare_process();
bool stderr_is_terminal();

// The file of the running program; empty if the system does not say.
std::filesystem::path own_program();
// Where this user's programs keep their data. `variable` returns "" for one that is not set.
std::filesystem::path user_data_folder(const std::function<std::string(const char*)>& variable);

enum class Signal : std::uint8_t { stop, reload, none_in_time };

// Call before any thread starts, so that all of them leave the signals to wait_for_signal().
void hold_signals();
Signal wait_for_signal(std::chrono::seconds longest);

// From then on, only this user can read what the process makes. On Windows a new file takes its
// readers from its folder instead.
void keep_new_files_private();

// Raises the limit on open files as far as it goes, and returns it.
int raise_open_files_limit();

void lower_thread_priority();
Duration thread_cpu_time();

}  // namespace orbcade
