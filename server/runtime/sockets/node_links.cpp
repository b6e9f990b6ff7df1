#include "server/runtime/sockets/node_links.hpp"

#include <asio/co_spawn.hpp>
#include <asio/connect.hpp>
#include <asio/detached.hpp>
#include <asio/use_awaitable.hpp>

#include "common/protocol/crypto.hpp"
#include "server/logic/arcade.hpp"
#include "server/logic/context/log.hpp"

namespace orbcade::server {
namespace {

constexpr std::chrono::milliseconds link_ping_interval{500};
constexpr std::chrono::seconds link_silence_limit{3};
constexpr std::size_t max_link_frame_bytes = protocol::max_server_frame_bytes + 1024;
// One link carries thousands of players.
constexpr std::size_t max_link_unsent_bytes = 64 << 20;
constexpr std::size_t max_frames_before_open = 20000;
constexpr std::size_t max_strangers = 64;

}  // namespace

NodeLinks::NodeLinks(asio::io_context& io, const protocol::Address& listen, Enter enter)
    : io_(io),
      enter_(std::move(enter)),
      timer_(io),
      listener_(io, listen, std::bind_front(&NodeLinks::accept, this)) {
  watch();
}

// A link and its channel's listener hold each other.
NodeLinks::~NodeLinks() {
  for (const SharedLink& link : all_links()) {
    link->channel.reset();
  }
}

std::vector<NodeLinks::SharedLink> NodeLinks::all_links() const {
  std::vector<SharedLink> all(strangers_.begin(), strangers_.end());
  for (const auto& [key, link] : links_) {
    all.push_back(link);
  }
  return all;
}

void NodeLinks::become(NodeId self, std::string secret) {
  self_ = self;
  secret_ = std::move(secret);
  while (!links_.empty()) {
    cut(links_.begin()->first.first);
  }
}

void NodeLinks::reach(const v1::NodeCard& home) {
  const Key key{id_of(home), Role::home};
  if (!links_.contains(key)) {
    asio::co_spawn(io_, dial(links_[key] = std::make_shared<Link>(Link{key}), home),
                   asio::detached);
  }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine outlives its caller's values
asio::awaitable<void> NodeLinks::dial(SharedLink link, v1::NodeCard home) {
  asio::ip::tcp::socket socket(io_);
  try {
    const protocol::Address address = protocol::parse_address(home.address());
    asio::ip::tcp::resolver resolver(io_);
    const std::string port = std::to_string(address.port);
    const auto endpoints = co_await resolver.async_resolve(address.host, port, asio::use_awaitable);
    co_await asio::async_connect(socket, endpoints, asio::use_awaitable);
  } catch (const std::exception& fault) {
    fail(link, home.address() + ": " + fault.what());
  }
  if (link->ended) {
    co_return;
  }
  start(link, std::move(socket), dialling_tls_, [this, link, home](const std::string& fingerprint) {
    if (link->ended || fingerprint != home.fingerprint()) {
      fail(link, home.address() + " is not that node");
      return;
    }
    v1::LinkHello hello;
    hello.set_gateway(static_cast<std::int64_t>(self_));
    hello.set_home(home.id());
    hello.set_proof(protocol::sha256(secret_ + link->binding));
    link->channel->send(hello.SerializeAsString());
    link->trusted = true;
    for (const std::string& payload : std::exchange(link->unsent, {})) {
      link->channel->send(payload);
    }
  });
}

void NodeLinks::accept(asio::ip::tcp::socket socket) {
  if (strangers_.size() < max_strangers) {
    start(*strangers_.insert(std::make_shared<Link>()).first, std::move(socket), own_tls_,
          [](const std::string& /*fingerprint*/) {});
  }
}

void NodeLinks::start(const SharedLink& link, asio::ip::tcp::socket socket,
                      const net::TlsContext& tls,
                      const std::function<void(const std::string& fingerprint)>& opened) {
  link->channel = std::make_shared<net::Channel>(std::move(socket), tls, max_link_frame_bytes);
  link->channel->allow_unsent(max_link_unsent_bytes);
  link->channel->start({[link, opened](const std::string& binding, const std::string& fingerprint) {
                          link->binding = binding;
                          opened(fingerprint);
                        },
                        [this, link](std::string_view payload) { hear(link, payload); },
                        [this, link](const std::string& complaint) { fail(link, complaint); },
                        [this, link](const Message& reason) { fail(link, reason.text()); }});
}

void NodeLinks::hear(const SharedLink& link, std::string_view payload) {
  if (!link->trusted) {
    check_hello(link, payload);
    return;
  }
  link->last_heard = Clock::now();
  if (!payload.empty()) {
    enter_([&link, &payload](Arcade& arcade) {
      arcade.relayed(link->key.first, link->key.second, payload);
    });
  }
}

void NodeLinks::check_hello(const SharedLink& link, std::string_view payload) {
  v1::LinkHello hello;
  // Comparing digests keeps the time taken from telling how much of a guess was right.
  if (!hello.ParseFromArray(payload.data(), static_cast<int>(payload.size())) ||
      NodeId{hello.home()} != self_ || secret_.empty() ||
      protocol::sha256(hello.proof()) !=
          protocol::sha256(protocol::sha256(secret_ + link->binding))) {
    end(link);
    return;
  }
  const Key key{NodeId{hello.gateway()}, Role::gateway};
  if (const auto earlier = links_.find(key); earlier != links_.end()) {
    fail(SharedLink(earlier->second), "it has dialled again");
  }
  strangers_.erase(link);
  link->key = key;
  link->trusted = true;
  links_[key] = link;
}

void NodeLinks::send(NodeId node, Role role, std::string_view payload) {
  const auto found = links_.find({node, role});
  if (found == links_.end()) {
    return;
  }
  Link& link = *found->second;
  if (link.trusted) {
    link.channel->send(payload);
  } else if (link.unsent.size() < max_frames_before_open) {
    link.unsent.emplace_back(payload);
  } else {
    // The link has dropped a frame. Marking it as silent makes the next check close it.
    link.last_heard = {};
    link.unsent.clear();
    link.ended = true;
  }
}

void NodeLinks::cut(NodeId node) {
  for (const Role role : {Role::gateway, Role::home}) {
    if (const auto found = links_.find({node, role}); found != links_.end()) {
      end(SharedLink(found->second));
    }
  }
}

void NodeLinks::end(const SharedLink& link) {
  link->ended = true;
  if (const auto found = links_.find(link->key); found != links_.end() && found->second == link) {
    links_.erase(found);
  }
  strangers_.erase(link);
  if (const std::shared_ptr<net::Channel> channel = std::exchange(link->channel, nullptr)) {
    channel->close();
  }
}

void NodeLinks::fail(const SharedLink& link, std::string_view reason) {
  const auto found = links_.find(link->key);
  const bool was_in_use = found != links_.end() && found->second == link;
  end(link);
  if (!was_in_use) {
    return;
  }
  if (complaints_.take(Clock::now())) {
    log::info(
        "a link has ended",
        {{"node", std::to_string(static_cast<std::int64_t>(link->key.first))}, {"reason", reason}});
  }
  enter_([&link](Arcade& arcade) { arcade.link_lost(link->key.first, link->key.second); });
}

void NodeLinks::watch() {
  for (const SharedLink& link : all_links()) {
    if (Clock::now() - link->last_heard > link_silence_limit) {
      fail(link, "it has gone silent");
    } else if (link->trusted && !link->ended) {
      link->channel->send({});
    }
  }
  timer_.expires_after(link_ping_interval);
  timer_.async_wait([this](const asio::error_code& cancelled) {
    if (!cancelled) {
      watch();
    }
  });
}

}  // namespace orbcade::server
