// The Platform of the desktop game.
#pragma once

#include <optional>

#include "client/network/network.hpp"
#include "client/platform/platform.hpp"
#include "common/os/background.hpp"

namespace orbcade::client {

class DesktopPlatform final : public Platform {
 public:
  std::string random_bytes(std::size_t count) override;
  Jobs jobs() override { return run_in_background; }
  ui::Language language() const override;
  ui::Clipboard clipboard() override;
  session::Dialer dialer(const protocol::Address& address) override;
  std::unique_ptr<session::LanSearch> search_lan() override;
  Abilities abilities() const override { return {.host = true}; }
  // On every interface, or on the one that ORBCADE_HOST_ADDRESS names.
  std::unique_ptr<Hosting> host(const std::filesystem::path& profile,
                                const std::string& name) override;
  bool was_hosting(const std::filesystem::path& profile) const override;
  void give_up_hosting(const std::filesystem::path& profile) override;
  // By `orbcade render`, in another process.
  std::unique_ptr<Recording> record(const Excerpt& excerpt) override;

 private:
  // Its thread starts with the first connection.
  std::optional<session::Network> network_;
};

}  // namespace orbcade::client
