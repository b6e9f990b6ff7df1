// Replays to and from the bytes of a file. A match's journal is the same format, unfinished.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/replay/container.hpp"
#include "common/replay/replay.hpp"

namespace orbcade::replay {

inline constexpr std::string_view extension = ".orbreplay";
inline constexpr std::size_t max_inputs = 3'000'000;
inline constexpr std::size_t max_chat_lines = 2000;

// Compressed, in a block for each minute.
std::string encode(const Replay& replay);

// A file that is cut off gives the match up to its last whole block, with no result.
// Throws BadInput for anything else that is wrong.
Replay decode(std::string_view bytes);

// As decode(), but a damaged block counts as the cut: a power cut can leave one in a journal.
Replay salvage(std::string_view bytes);

// These throw FileError too.
Replay load(const std::filesystem::path& file);
void save(const Replay& replay, const std::filesystem::path& file);

// Gives the bytes to append to a journal as its match runs.
class Journal {
 public:
  std::string begin(const Replay& so_far);
  std::string extend(const Events& events);

 private:
  BlockWriter writer_;
};

}  // namespace orbcade::replay
