// What people type or paste: invites, names, chat and exported keys.
#include "common/protocol/identity.hpp"
#include "common/protocol/invite.hpp"
#include "common/protocol/user_text.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

std::vector<std::string> invite_seeds() {
  return {"orbcade://play.example:7480/Room-1#" + std::string(64, 'a'),
          "join <ORBCADE://[fe80::1%eth0]:1/x>.",
          "\"10.0.0.1:65535\"",
          " Zoe\xCC\x88 \xE2\x80\x83\xEF\xBC\xA1\xF0\x9F\x91\xA9\xE2\x80\x8D\xED\x95\x9C ",
          "A name of twenty-four ch",
          protocol::Identity(std::string(32, 'k')).export_text()};
}

bool run_invite(std::string_view text) {
  protocol::Invite invite;
  const bool is_invite = accepts([&] { invite = protocol::parse_invite(text); });
  if (is_invite) {
    expect(protocol::parse_invite(protocol::to_text(invite)) == invite,
           "an invite can be passed on");
  }
  std::string name;
  const bool is_name = accepts([&] { name = protocol::clean_name(text); });
  if (is_name) {
    expect(protocol::clean_name(name) == name, "a clean name stays as it is");
    expect(protocol::name_key(protocol::numbered_name(name, 2)) !=
               protocol::name_key(protocol::numbered_name(name, 3)),
           "a taken name can be numbered");
  }
  const bool is_chat =
      accepts([&] { protocol::clean_text(text, protocol::max_chat_characters, "chat"); });
  const bool is_key = accepts([&] { protocol::Identity::import_text(text); });
  return is_invite || is_name || is_chat || is_key;
}

}  // namespace

const Target invite_target{"invite", Shape::bytes, 400, invite_seeds, run_invite};

}  // namespace orbcade::fuzz
