// What a profile's TOML documents have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orbcade::client {

inline constexpr std::size_t max_document_bytes = 1 << 20;

// Each document states this as `format`; one that does not is of format 1. A later release may add
// keys and values without raising it, since revise_toml() keeps those that it does not know.
inline constexpr int profile_format = 1;

// Throws as from_toml() does.
bool is_of_later_format(std::string_view text);

// `text` with the changes from `before` to `after`, and with whatever of `after` it lacks. All else
// stays, but for comments and layout. Throws as from_toml() does.
template <class Document>
std::string revise_toml(std::string_view text, const Document& before, const Document& after);

// Each document's from_toml() throws BadInput, naming the line, for text that is not TOML. A value
// of the wrong kind or out of range keeps its default, and a sentence about it is added to these.
using Complaints = std::vector<std::string>;

}  // namespace orbcade::client
