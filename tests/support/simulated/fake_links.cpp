#include "tests/support/simulated/fake_links.hpp"

#include "tests/support/simulated/node.hpp"

namespace orbcade::testing {
namespace {

using server::NodeId;
using server::Role;

constexpr std::chrono::milliseconds link_ping_interval{500};
constexpr std::chrono::seconds link_silence_limit{3};

}  // namespace

void FakeLinks::reach(const v1::NodeCard& home) {
  const Key key{server::id_of(home), Role::home};
  if (ends_.contains(key)) {
    return;
  }
  FakeLinks& peer = around_.nodes.at(std::stoul(home.address()))->links;
  const End& end = ends_[key] = {std::make_shared<Line>(), &peer, key, around_.now()};
  if (peer.self_ != key.first) {
    around_.push(end.inbox(), session::Closed{});
    return;
  }
  around_.push(end.outbox(), session::Opened{});
  peer.callers_.push_back({end.line, this, {self_, Role::gateway}});
}

void FakeLinks::send(NodeId node, Role role, std::string_view payload) {
  if (const auto found = ends_.find({node, role}); found != ends_.end()) {
    around_.push(found->second.outbox(), session::Arrived{std::string(payload)});
  }
}

void FakeLinks::close(const Key& key) {
  if (const auto ended = ends_.extract(key)) {
    around_.push(ended.mapped().outbox(), session::Closed{});
  }
}

void FakeLinks::cut(NodeId node) {
  close({node, Role::gateway});
  close({node, Role::home});
}

void FakeLinks::become(NodeId self) {
  self_ = self;
  while (!ends_.empty()) {
    cut(ends_.begin()->first.first);
  }
  for (const End& caller : std::exchange(callers_, {})) {
    around_.push(caller.outbox(), session::Closed{});
  }
}

void FakeLinks::reset_all() {
  for (const auto& [key, end] : ends_) {
    end.inbox() = end.outbox() = {{around_.now(), session::Closed{}}};
  }
}

bool FakeLinks::hears(const End& end) const {
  return !isolated && !end.peer->isolated && around_.has_arrival(end.inbox());
}

void FakeLinks::answer_callers(server::Arcade& arcade) {
  for (End& caller : std::exchange(callers_, {})) {
    if (!hears(caller)) {
      callers_.push_back(caller);
    } else if (std::holds_alternative<session::Opened>(caller.inbox().front().event)) {
      if (ends_.contains(caller.key)) {
        close(caller.key);
        arcade.link_lost(caller.key.first, caller.key.second);
      }
      caller.inbox().pop_front();
      caller.last_heard = around_.now();
      ends_[caller.key] = caller;
    }
  }
}

void FakeLinks::read(const Key& key, server::Arcade& arcade) {
  for (auto found = ends_.find(key); found != ends_.end(); found = ends_.find(key)) {
    End& end = found->second;
    if (!hears(end) && around_.now() - end.last_heard <= link_silence_limit) {
      return;
    }
    if (!hears(end) || std::holds_alternative<session::Closed>(end.inbox().front().event)) {
      close(key);
      arcade.link_lost(key.first, key.second);
      return;
    }
    const std::string payload =
        std::move(std::get<session::Arrived>(end.inbox().front().event).payload);
    end.inbox().pop_front();
    end.last_heard = around_.now();
    if (!payload.empty()) {
      arcade.relayed(key.first, key.second, payload);
    }
  }
}

void FakeLinks::step(server::Arcade& arcade) {
  answer_callers(arcade);
  const bool pings = around_.now() >= next_ping_;
  next_ping_ = pings ? around_.now() + link_ping_interval : next_ping_;
  for (auto next = ends_.begin(); next != ends_.end();) {
    const Key key = next->first;
    read(key, arcade);
    if (pings) {
      send(key.first, key.second, {});
    }
    next = ends_.upper_bound(key);
  }
}

}  // namespace orbcade::testing
