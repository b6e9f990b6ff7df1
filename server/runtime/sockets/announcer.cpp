#include "server/runtime/sockets/announcer.hpp"

#include "common/protocol/invite.hpp"
#include "common/protocol/limits.hpp"
#include "server/logic/context/log.hpp"

namespace orbcade::server {
namespace {

using asio::ip::udp;

// 10/8, 127/8, 172.16/12, 192.168/16 and 169.254/16.
bool is_nearby(const asio::ip::address_v4& address) {
  const std::uint32_t bits = address.to_uint();
  return bits >> 24 == 10 || bits >> 24 == 127 || bits >> 20 == 0xAC1 || bits >> 16 == 0xC0A8 ||
         bits >> 16 == 0xA9FE;
}

}  // namespace

Announcer::Announcer(asio::io_context& io, std::function<v1::Announcement()> describe)
    : socket_(io), describe_(std::move(describe)) {
  try {
    socket_.open(udp::v4());
    socket_.set_option(udp::socket::reuse_address(true));
    socket_.non_blocking(true);
    socket_.bind({udp::v4(), protocol::default_port});
    listen();
  } catch (const asio::system_error& fault) {
    log::warning("cannot announce on the LAN", {{"reason", fault.code().message()}});
  }
}

void Announcer::listen() {
  socket_.async_receive_from(
      asio::buffer(question_), asker_, [this](const asio::error_code& error, std::size_t size) {
        if (error == asio::error::operation_aborted) {
          return;
        }
        if (!error && size >= protocol::discovery_bytes &&
            std::string_view(question_.data(), size).starts_with(protocol::discovery_question) &&
            is_nearby(asker_.address().to_v4()) && answers_.take(Clock::now())) {
          const std::string answer =
              std::string(protocol::discovery_answer) + describe_().SerializeAsString();
          asio::error_code ignored;
          socket_.send_to(asio::buffer(answer), asker_, 0, ignored);
        }
        listen();
      });
}

}  // namespace orbcade::server
