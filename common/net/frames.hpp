// Length-prefixed frames over a stream of bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orbcade::net {

void append_frame(std::string& stream, std::string_view payload);

class FrameReader {
 public:
  explicit FrameReader(std::size_t max_frame_bytes) : max_frame_bytes_(max_frame_bytes) {}

  void feed(std::string_view bytes);
  // Valid until the next feed(). Throws BadInput as soon as a length over the limit is seen.
  std::optional<std::string_view> next();
  bool is_mid_frame() const { return used_ < buffer_.size(); }

 private:
  std::size_t max_frame_bytes_;
  std::string buffer_;
  std::size_t used_ = 0;
};

}  // namespace orbcade::net
