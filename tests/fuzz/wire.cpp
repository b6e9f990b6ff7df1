// Frames; and what people type or paste: invites, names, chat and exported keys.
#include "common/wire/frames.hpp"
#include "common/wire/identity.hpp"
#include "common/wire/invite.hpp"
#include "common/wire/user_text.hpp"
#include "tests/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

constexpr std::size_t frame_limit = 300;

struct Frames {
  std::string stream;  // the frames that were read, framed again
  bool refused = false;

  bool operator==(const Frames&) const = default;
};

Frames read_in_pieces(std::string_view stream, std::size_t piece) {
  wire::FrameReader reader(frame_limit);
  Frames frames;
  frames.refused = !accepts([&] {
    for (std::size_t fed = 0; fed < stream.size(); fed += piece) {
      reader.feed(stream.substr(fed, piece));
      while (const std::optional<std::string_view> frame = reader.next()) {
        expect(frame->size() <= frame_limit, "a frame is within the limit");
        wire::append_frame(frames.stream, *frame);
      }
    }
    expect(reader.is_mid_frame() == (frames.stream != stream), "a cut frame is noticed");
  });
  return frames;
}

std::vector<std::string> frame_seeds() {
  std::string stream;
  for (const std::size_t size : {std::size_t{0}, std::size_t{5}, frame_limit, std::size_t{1}}) {
    wire::append_frame(stream, std::string(size, 'x'));
  }
  return {stream, stream.substr(0, 13)};
}

bool run_frames(std::string_view stream) {
  const Frames whole = read_in_pieces(stream, stream.size());
  expect(stream.starts_with(whole.stream), "frames come out as they went in");
  expect(read_in_pieces(stream, 1 + stream.size() % 23) == whole,
         "it does not matter how the bytes arrive");
  return !whole.refused;
}

std::vector<std::string> invite_seeds() {
  return {"orbcade://play.example:7480/Room-1#" + std::string(64, 'a'),
          "join <ORBCADE://[fe80::1%eth0]:1/x>.",
          "\"10.0.0.1:65535\"",
          " Zoe\xCC\x88 \xE2\x80\x83\xEF\xBC\xA1\xF0\x9F\x91\xA9\xE2\x80\x8D\xED\x95\x9C ",
          "A name of twenty-four ch",
          wire::Identity(std::string(32, 'k')).export_text()};
}

bool run_invite(std::string_view text) {
  wire::Invite invite;
  const bool is_invite = accepts([&] { invite = wire::parse_invite(text); });
  if (is_invite) {
    expect(wire::parse_invite(wire::to_text(invite)) == invite, "an invite can be passed on");
  }
  std::string name;
  const bool is_name = accepts([&] { name = wire::clean_name(text); });
  if (is_name) {
    expect(wire::clean_name(name) == name, "a clean name stays as it is");
    expect(wire::name_key(wire::numbered_name(name, 2)) !=
               wire::name_key(wire::numbered_name(name, 3)),
           "a taken name can be numbered");
  }
  const bool is_chat = accepts([&] { wire::clean_text(text, wire::max_chat_characters, "chat"); });
  const bool is_key = accepts([&] { wire::Identity::import_text(text); });
  return is_invite || is_name || is_chat || is_key;
}

}  // namespace

const Target frames_target{"frames", Shape::bytes, 1024, frame_seeds, run_frames};
const Target invite_target{"invite", Shape::bytes, 400, invite_seeds, run_invite};

}  // namespace orbcade::fuzz
