// Names and chat: text from one user that others will see. All of these throw BadInput.
#pragma once

#include <string>
#include <string_view>

namespace orbcade::protocol {

inline constexpr int max_name_characters = 24;
inline constexpr int max_chat_characters = 240;
inline constexpr int max_server_name_characters = 48;

// Trimmed and in NFC, with runs of spaces closed up and stray invisible marks left out. Refuses
// text that shows nothing, is too long or is not UTF-8, and control characters. `what` names the
// text in the error.
std::string clean_text(std::string_view text, int max_characters, const char* what);
std::string clean_name(std::string_view name);

// The name that a server gives for the one asked for. One that would pass for a bot or the host
// becomes Player "NAME". An account that exists is not locked out by a blank name.
std::string account_name(std::string_view asked, bool has_account, std::string_view server_name);

// The same for names that differ only in case, width or the like.
std::string name_key(std::string_view name);

// The name with a number after it, shortened to fit if need be.
std::string numbered_name(std::string_view name, int number);

}  // namespace orbcade::protocol
