#include "client/platform/desktop/desktop_platform.hpp"

#include <SFML/Window/Clipboard.hpp>

#include "client/network/udp_lan_search.hpp"
#include "client/platform/desktop/hosted_server.hpp"
#include "client/platform/desktop/system.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/protocol/crypto.hpp"

namespace orbcade::client {

std::string DesktopPlatform::random_bytes(std::size_t count) {
  return protocol::secure_random_bytes(count);
}

ui::Language DesktopPlatform::language() const {
  return ui::language_of(os::locale_name()).value_or(ui::Language::english);
}

ui::Clipboard DesktopPlatform::clipboard() {
  return {[] {
            const auto bytes = sf::Clipboard::getString().toUtf8();
            return std::string(bytes.begin(), bytes.end());
          },
          [](std::string_view text) {
            sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
          }};
}

session::Dialer DesktopPlatform::dialer(const protocol::Address& address) {
  return (network_ ? *network_ : network_.emplace()).dialer(address);
}

std::unique_ptr<session::LanSearch> DesktopPlatform::search_lan() {
  return std::make_unique<session::UdpLanSearch>();
}

std::unique_ptr<Hosting> DesktopPlatform::host(const std::filesystem::path& profile,
                                               const std::string& name) {
  const char* address = std::getenv("ORBCADE_HOST_ADDRESS");
  return std::make_unique<HostedServer>(catalogue(), profile, name,
                                        address != nullptr ? address : "0.0.0.0");
}

}  // namespace orbcade::client
