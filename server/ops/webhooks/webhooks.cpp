#include "server/ops/webhooks/webhooks.hpp"

#include "common/core/text.hpp"
#include "common/protocol/crypto.hpp"
#include "server/ops/webhooks/payload.hpp"
#include "server/store/postgres/remote.hpp"
#include "server/store/store.hpp"

namespace orbcade::server {

std::string webhook_secret(Store& store) {
  return store.agree_on("webhook secret", to_hex(protocol::secure_random_bytes(32)));
}

Webhooks::Webhooks(Catalogue games, const Config& config) : games_(games) {
  // In the order of Happening.
  const std::array settings{std::pair{"webhook_results", config.webhook_results},
                            std::pair{"webhook_tournaments", config.webhook_tournaments},
                            std::pair{"webhook_reports", config.webhook_reports}};
  for (std::size_t kind = 0; const auto& [name, url] : settings) {
    if (const auto same = std::ranges::find(couriers_, url, &Courier::url);
        same != couriers_.end()) {
      by_kind_.at(kind) = &*same;
    } else if (!url.empty()) {
      Store store({}, StorePaths::under(config.data, postgres_at(config.database)));
      by_kind_.at(kind) = &couriers_.emplace_back(name, url, webhook_secret(store));
    }
    ++kind;
  }
}

void Webhooks::publish(const Happening& happening) {
  Courier* courier = by_kind_.at(happening.index());
  try {
    if (courier != nullptr) {
      courier->post(replay::to_line(payload_of(games_, happening)));
    }
  } catch (const std::exception& fault) {
    log::error("a webhook could not be written", {{"reason", fault.what()}});
  }
}

std::uint64_t Webhooks::dropped() const {
  std::uint64_t count = 0;
  for (const Courier& courier : couriers_) {
    count += courier.dropped();
  }
  return count;
}

}  // namespace orbcade::server
