#include "common/replay/container.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include "common/core/error.hpp"

namespace orbcade::replay {
namespace {

// The line ending and the end-of-file mark show up a transfer that treated the file as text.
constexpr std::string_view signature = "ORBREPLAY\r\n\x1a";
constexpr std::size_t version_bytes = 2;
constexpr std::size_t word_bytes = 4;
constexpr std::uint32_t compressed_bit = 1U << 31;
constexpr int compression_level = 12;

void put_little_endian(std::string& bytes, std::uint32_t value, std::size_t width) {
  for (std::size_t byte = 0; byte < width; ++byte) {
    bytes += static_cast<char>(value >> (8 * byte));
  }
}

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[byte])} << (8 * byte);
  }
  return value;
}

std::uint32_t continue_checksum(std::uint32_t checksum, std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

// Empty where compression would not make it smaller.
std::string compressed(std::string_view content) {
  std::string packed(content.size(), '\0');
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), content.data(),
                                         content.size(), compression_level);
  packed.resize(ZSTD_isError(size) != 0 ? 0 : size);
  return packed;
}

std::string decompressed(std::string_view packed, std::size_t position) {
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > max_block_bytes) {
    throw BadInput(fmt::format("the block at byte {} does not unpack to at most {} bytes", position,
                               max_block_bytes));
  }
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), content.size(), packed.data(), packed.size()) != size) {
    throw BadInput(fmt::format("the block at byte {} does not unpack", position));
  }
  return content;
}

}  // namespace

std::string BlockWriter::block(std::string_view content, bool compress) {
  std::string bytes;
  if (!checksum_) {
    bytes = signature;
    put_little_endian(bytes, format_version, version_bytes);
  }
  const std::string packed = compress ? compressed(content) : "";
  const std::string_view stored = packed.empty() ? content : packed;
  const auto size = static_cast<std::uint32_t>(stored.size());
  put_little_endian(bytes, packed.empty() ? size : size | compressed_bit, word_bytes);
  bytes += stored;
  checksum_ = continue_checksum(checksum_.value_or(0), bytes);
  put_little_endian(bytes, *checksum_, word_bytes);
  return bytes;
}

BlockReader::BlockReader(std::string_view bytes)
    : bytes_(bytes), position_(signature.size() + version_bytes) {
  if (bytes.empty()) {
    throw BadInput("the file is empty, so it is not an Orbcade replay");
  }
  if (!signature.starts_with(bytes.substr(0, signature.size()))) {
    throw BadInput(bytes.starts_with(signature.substr(0, signature.find('\r')))
                       ? "the replay is damaged, as by a transfer that took it for text"
                       : "this is not an Orbcade replay");
  }
  if (bytes.size() < position_) {
    throw BadInput("the replay is cut off before its header");
  }
  const std::uint32_t version = little_endian(bytes.substr(signature.size(), version_bytes));
  if (version > format_version) {
    throw BadInput(fmt::format(
        "the replay is from a newer release: its format is {}, and this one reads up to {}",
        version, format_version));
  }
  if (version == 0) {
    throw BadInput("the replay is damaged: there is no format 0");
  }
  checksum_ = continue_checksum(0, bytes.substr(0, position_));
}

std::optional<std::string> BlockReader::next() {
  const std::string_view rest = bytes_.substr(position_);
  if (rest.size() < word_bytes) {
    return std::nullopt;
  }
  const std::uint32_t word = little_endian(rest.substr(0, word_bytes));
  const std::size_t size = word & ~compressed_bit;
  if (size > max_block_bytes) {
    throw BadInput(fmt::format("the block at byte {} claims {} bytes; the limit is {}", position_,
                               size, max_block_bytes));
  }
  if (rest.size() < size + 2 * word_bytes) {
    return std::nullopt;
  }
  const std::uint32_t checksum = continue_checksum(checksum_, rest.substr(0, word_bytes + size));
  if (checksum != little_endian(rest.substr(word_bytes + size, word_bytes))) {
    throw BadInput(
        fmt::format("the block at byte {} is damaged: its checksum is wrong", position_));
  }
  const std::string_view stored = rest.substr(word_bytes, size);
  std::string content =
      (word & compressed_bit) != 0 ? decompressed(stored, position_) : std::string(stored);
  content_bytes_ += content.size();
  if (content_bytes_ > max_content_bytes) {
    throw BadInput(fmt::format("the replay unpacks to more than {} bytes", max_content_bytes));
  }
  checksum_ = checksum;
  position_ += size + 2 * word_bytes;
  return content;
}

}  // namespace orbcade::replay
