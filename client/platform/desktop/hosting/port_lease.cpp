#include "client/platform/desktop/hosting/port_lease.hpp"

#include <utility>

namespace orbcade::client {

PortLease::PortLease(std::uint16_t port, std::chrono::seconds lease, Hooks hooks)
    : port_(port),
      lease_(lease),
      hooks_(std::move(hooks)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void PortLease::set_wanted(bool wanted) {
  const std::scoped_lock lock(mutex_);
  wanted_ = wanted;
  has_news_ = true;
  reach_ = {wanted ? Reach::State::asking : Reach::State::local};
  woken_.notify_one();
}

Reach PortLease::reach() const {
  const std::scoped_lock lock(mutex_);
  return reach_;
}

void PortLease::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  // Two renewals can fail before the lease runs out.
  const Duration interval = Duration(lease_) * 3 / 10;
  while (woken_.wait_for(lock, stop, interval, [this] { return has_news_; }),
         !stop.stop_requested()) {
    has_news_ = false;
    const bool wanted = wanted_;
    lock.unlock();
    const std::optional<Reach> reach = wanted ? std::optional(renew()) : (close(), std::nullopt);
    lock.lock();
    if (reach && !has_news_) {
      reach_ = *reach;
      // A router that has never opened the port is not asked again until the player says so.
      wanted_ = outside_.has_value();
    }
  }
  lock.unlock();
  close();
}

Reach PortLease::renew() {
  router_ = router_ ? std::move(router_) : Router::find();
  if (!router_) {
    return {Reach::State::no_router};
  }
  const std::optional<std::string> address = router_->public_address();
  std::optional<std::uint16_t> outside;
  try {
    if (address) {
      hooks_.opening();
      outside = router_->forward(port_, outside_.value_or(port_), lease_);
    }
  } catch (const std::runtime_error&) {
    return {Reach::State::refused};
  }
  if (!outside) {
    // It may have restarted, and be at another address.
    router_.reset();
    return {address    ? Reach::State::refused
            : outside_ ? Reach::State::no_router
                       : Reach::State::behind_nat};
  }
  outside_ = outside;
  return {Reach::State::open, {*address, *outside}};
}

void PortLease::close() {
  const std::optional<std::uint16_t> outside = std::exchange(outside_, std::nullopt);
  if (outside && router_ && router_->stop_forwarding(port_, *outside)) {
    hooks_.closed();
  }
}

}  // namespace orbcade::client
