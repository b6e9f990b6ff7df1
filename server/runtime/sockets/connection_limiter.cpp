#include "server/runtime/sockets/connection_limiter.hpp"
#include "server/logic/context/log.hpp"

namespace orbcade::server {
namespace {

// Telling a client why it is refused takes a handshake, so only so many are told at once.
constexpr int max_being_refused = 32;
constexpr double arrival_window_seconds = 10;

}  // namespace

std::string origin_of(const asio::ip::address& address) {
  if (address.is_v4()) {
    return address.to_string();
  }
  if (address.to_v6().is_v4_mapped()) {
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  }
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

void ConnectionLimiter::set_limits(const ConnectionLimits& limits) {
  const std::scoped_lock lock(mutex_);
  limits_ = limits;
  const double burst = limits_.max_per_address;
  for (auto& [name, origin] : origins_) {
    origin.arrivals = {burst, burst / arrival_window_seconds};
  }
}

const char* ConnectionLimiter::objection_to(Origin& origin, Instant now) const {
  if (admitted_ >= limits_.max_connections) {
    return "server full; try again later";
  }
  if (limits_.max_per_address > 0 &&
      (origin.connections >= limits_.max_per_address || !origin.arrivals.take(now))) {
    return "too many connections have come from your address; try again later";
  }
  return nullptr;
}

std::shared_ptr<const Pass> ConnectionLimiter::admit(const asio::ip::address& address,
                                                     Instant now) {
  const std::scoped_lock lock(mutex_);
  if (++arrivals_ % 1024 == 0) {
    std::erase_if(origins_, [now](const auto& entry) {
      return entry.second.connections == 0 && entry.second.arrivals.is_whole(now);
    });
  }
  const double burst = limits_.max_per_address;
  auto& [name, origin] =
      *origins_.try_emplace(origin_of(address), Origin{0, {burst, burst / arrival_window_seconds}})
           .first;
  const char* objection = objection_to(origin, now);
  if (objection == nullptr) {
    ++origin.connections;
    ++admitted_;
  } else if (being_refused_ < max_being_refused) {
    ++being_refused_;
    ++refusals_.told;
    if (complaints_.take(now)) {
      log::warning("a connection was refused", {{"address", name}, {"reason", objection}});
    }
  } else {
    ++refusals_.dropped;
    if (drop_complaints_.take(now)) {
      log::warning("a connection was dropped", {{"address", name}, {"reason", objection}});
    }
    return nullptr;
  }
  const auto pass = std::make_shared<Pass>(Pass{name, objection});
  return {pass.get(), [pass, self = shared_from_this()](const Pass*) { self->release(*pass); }};
}

void ConnectionLimiter::note_dropped(std::string_view reason, Instant now) {
  const std::scoped_lock lock(mutex_);
  ++refusals_.dropped;
  if (drop_complaints_.take(now)) {
    log::warning("a connection was dropped", {{"reason", reason}});
  }
}

ConnectionLimiter::Refusals ConnectionLimiter::refusals() {
  const std::scoped_lock lock(mutex_);
  return refusals_;
}

void ConnectionLimiter::release(const Pass& pass) {
  const std::scoped_lock lock(mutex_);
  if (pass.objection == nullptr) {
    --origins_.at(pass.origin).connections;
    --admitted_;
  } else {
    --being_refused_;
  }
}

}  // namespace orbcade::server
