// Sends each kind of happening to the address that the host has set for it.
#pragma once

#include <array>
#include <list>

#include "server/ops/config/config.hpp"
#include "server/ops/webhooks/courier.hpp"

namespace orbcade::server {

// The one that every node signs with. It is made when it is first asked for.
std::string webhook_secret(Store& store);

class Webhooks {
 public:
  Webhooks(Catalogue games, const Config& config);

  // From any thread.
  void publish(const Happening& happening);
  std::uint64_t dropped() const;

 private:
  Catalogue games_;
  std::list<Courier> couriers_;
  // Kinds with one address share a courier, and so its pace.
  std::array<Courier*, std::variant_size_v<Happening>> by_kind_{};
};

}  // namespace orbcade::server
