#include "common/net/frames.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"

namespace orbcade::net {
namespace {

constexpr std::size_t length_bytes = 4;

}  // namespace

void append_frame(std::string& stream, std::string_view payload) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    stream += static_cast<char>(payload.size() >> shift);
  }
  stream += payload;
}

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, used_);
  used_ = 0;
  buffer_ += bytes;
}

std::optional<std::string_view> FrameReader::next() {
  const std::string_view rest = std::string_view(buffer_).substr(used_);
  if (rest.size() < length_bytes) {
    return std::nullopt;
  }
  std::size_t size = 0;
  for (const char byte : rest.substr(0, length_bytes)) {
    size = size << 8 | static_cast<unsigned char>(byte);
  }
  if (size > max_frame_bytes_) {
    throw BadInput(
        fmt::format("a frame of {} bytes is over the limit of {}", size, max_frame_bytes_));
  }
  if (rest.size() < length_bytes + size) {
    return std::nullopt;
  }
  used_ += length_bytes + size;
  return rest.substr(length_bytes, size);
}

}  // namespace orbcade::net
