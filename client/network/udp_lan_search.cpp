#include "client/network/udp_lan_search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/net/interfaces.hpp"
#include "common/protocol/limits.hpp"
#include "common/protocol/user_text.hpp"
#include "orbcade/v1/protocol.pb.h"

namespace orbcade::session {
namespace {

constexpr std::chrono::seconds asking_interval{2};
constexpr std::size_t max_lan_servers = 64;
constexpr std::size_t fingerprint_bytes = 32;

}  // namespace

struct UdpLanSearch::Socket {
  asio::io_context io;
  asio::ip::udp::socket udp{io};
};

std::vector<std::string> lan_search_targets() {
  std::vector<std::string> targets;
  if (const char* listed = std::getenv("ORBCADE_LAN_SEARCH")) {
    std::istringstream list(listed);
    for (std::string target; std::getline(list, target, ',');) {
      targets.emplace_back(trimmed(target));
    }
    return targets;
  }
  for (const net::Interface& interface : net::lan_interfaces()) {
    targets.push_back(interface.broadcast);
  }
  return targets;
}

// With no network to search, every call on the socket fails quietly and the list stays empty.
UdpLanSearch::UdpLanSearch(std::vector<std::string> targets)
    : targets_(std::move(targets)), socket_(std::make_unique<Socket>()) {
  asio::error_code ignored;
  std::ignore = socket_->udp.open(asio::ip::udp::v4(), ignored);
  std::ignore = socket_->udp.set_option(asio::socket_base::broadcast(true), ignored);
  std::ignore = socket_->udp.non_blocking(true, ignored);
}

UdpLanSearch::~UdpLanSearch() = default;

void UdpLanSearch::update(Instant now) {
  asio::error_code error;
  std::array<char, protocol::discovery_bytes> answer{};
  asio::ip::udp::endpoint sender;
  for (std::size_t count = 0; count < 2 * max_lan_servers && !error; ++count) {
    const std::size_t size = socket_->udp.receive_from(asio::buffer(answer), sender, 0, error);
    note({answer.data(), size}, sender.address().to_string(), now);
  }
  if (asked_ != Instant{} && now - asked_ < asking_interval) {
    return;
  }
  std::erase_if(servers_, [this](const LanServer& server) {
    return asked_ - server.last_seen > 2 * asking_interval;
  });
  asked_ = now;
  std::string question(protocol::discovery_question);
  question.resize(protocol::discovery_bytes);
  for (const std::string& target : targets_) {
    if (const auto address = asio::ip::make_address_v4(target, error); !error) {
      socket_->udp.send_to(asio::buffer(question), {address, protocol::default_port}, 0, error);
    }
  }
}

void UdpLanSearch::note(std::string_view answer, const std::string& host, Instant now) {
  v1::Announcement said;
  if (!answer.starts_with(protocol::discovery_answer) ||
      !said.ParseFromString(std::string(answer.substr(protocol::discovery_answer.size())))) {
    return;
  }
  const std::optional<std::string> fingerprint = from_hex(said.fingerprint());
  if (!fingerprint || fingerprint->size() != fingerprint_bytes) {
    return;
  }
  LanServer server{.players = static_cast<int>(std::min(said.players(), 1U << 20)),
                   .needs_password = said.needs_password(),
                   .ping = now - asked_,
                   .last_seen = now};
  try {
    server.invite.address = protocol::parse_address(host + ":" + std::to_string(said.port()));
    server.invite.fingerprint = to_hex(*fingerprint);
    server.name =
        protocol::clean_text(said.name(), protocol::max_server_name_characters, "the name");
  } catch (const BadInput&) {
    return;
  }
  const auto known = std::find_if(servers_.begin(), servers_.end(), [&](const LanServer& other) {
    return other.invite.address == server.invite.address;
  });
  if (known != servers_.end()) {
    *known = server;
  } else if (servers_.size() < max_lan_servers) {
    servers_.push_back(server);
  }
}

}  // namespace orbcade::session
