// The first bytes of a connection: a balancer's PROXY header, and frames.
#include "common/net/frames.hpp"

#include "server/runtime/sockets/proxy_header.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

constexpr std::size_t frame_limit = 300;

struct Frames {
  std::string stream;  // the frames that were read, framed again
  bool refused = false;

  bool operator==(const Frames&) const = default;
};

Frames read_in_pieces(std::string_view stream, std::size_t piece) {
  net::FrameReader reader(frame_limit);
  Frames frames;
  frames.refused = !accepts([&] {
    for (std::size_t fed = 0; fed < stream.size(); fed += piece) {
      reader.feed(stream.substr(fed, piece));
      while (const std::optional<std::string_view> frame = reader.next()) {
        expect(frame->size() <= frame_limit, "a frame is within the limit");
        net::append_frame(frames.stream, *frame);
      }
    }
    expect(reader.is_mid_frame() == (frames.stream != stream), "a cut frame is noticed");
  });
  return frames;
}

std::vector<std::string> frame_seeds() {
  std::string stream;
  for (const std::size_t size : {std::size_t{0}, std::size_t{5}, frame_limit, std::size_t{1}}) {
    net::append_frame(stream, std::string(size, 'x'));
  }
  const std::string binary("\r\n\r\n\0\r\nQUIT\n\x21", 13);
  return {stream,
          stream.substr(0, 13),
          "PROXY TCP4 192.0.2.1 192.0.2.2 5000 7480\r\n",
          "PROXY TCP6 2001:db8::1 ::1 5000 7480\r\n",
          binary + std::string("\x11\0\x0C", 3) + std::string(12, '\x01'),
          binary + std::string("\x21\0\x24", 3) + std::string(36, '\x01')};
}

// Reads as the gate does, just so many bytes as are asked for.
bool has_proxy_header(std::string_view stream) {
  std::size_t read = 0;
  server::ProxyHeader header;
  const bool accepted = accepts([&] {
    do {
      header = server::parse_proxy_header(stream.substr(0, read));
      read += header.bytes_missing;
      expect(read <= server::max_proxy_header_bytes, "a PROXY header is within the limit");
    } while (header.bytes_missing != 0 && read <= stream.size());
  });
  return accepted && header.bytes_missing == 0;
}

bool run_frames(std::string_view stream) {
  const Frames whole = read_in_pieces(stream, stream.size());
  expect(stream.starts_with(whole.stream), "frames come out as they went in");
  expect(read_in_pieces(stream, 1 + stream.size() % 23) == whole,
         "it does not matter how the bytes arrive");
  return has_proxy_header(stream) || !whole.refused;
}

}  // namespace

const Target frames_target{"frames", Shape::bytes, 1100, frame_seeds, run_frames};

}  // namespace orbcade::fuzz
