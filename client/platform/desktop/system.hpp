// What the desktop game needs of its operating system, beyond what SFML gives. Each system has a
// folder beside this one that defines these, and WindowWatch.
#pragma once

#include <filesystem>
#include <string>

namespace orbcade::client::os {

std::filesystem::path default_profile_folder();
// Such as "de_AT.UTF-8"; empty if none is set.
std::string locale_name();
bool stderr_is_terminal();
// From then on, writing to a program that has ended is an error to handle.
void survive_broken_pipes();

// Check this first: with no display, SFML aborts the program.
bool has_display();
// The file of an installed font that has this character; empty if none is known.
std::string font_with(char32_t character, bool in_colour);

// With no device, it would print a page of errors.
void silence_sound_library();

}  // namespace orbcade::client::os
