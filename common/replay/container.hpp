// The bytes of an .orbreplay file: a signature, then checksummed blocks. It knows nothing of what
// the blocks hold. docs/replays.md is the specification.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace orbcade::replay {

inline constexpr std::uint16_t format_version = 1;
inline constexpr std::size_t max_file_bytes = std::size_t{32} << 20;
inline constexpr std::size_t max_block_bytes = std::size_t{1} << 20;     // once decompressed
inline constexpr std::size_t max_content_bytes = std::size_t{32} << 20;  // all blocks together

// Each checksum continues the one before, so blocks cannot be dropped, repeated or reordered.
class BlockWriter {
 public:
  // The bytes to append for one block; before the first, the signature too.
  std::string block(std::string_view content, bool compress);

 private:
  std::optional<std::uint32_t> checksum_;
};

class BlockReader {
 public:
  // Throws BadInput for a file that is no replay, or is from a newer release.
  explicit BlockReader(std::string_view bytes);

  // Empty at the end of the file, or where it is cut off. Throws BadInput for a damaged block.
  std::optional<std::string> next();

  // Where the last whole block ended.
  std::size_t position() const { return position_; }

 private:
  std::string_view bytes_;
  std::size_t position_ = 0;
  std::size_t content_bytes_ = 0;
  std::uint32_t checksum_ = 0;
};

}  // namespace orbcade::replay
