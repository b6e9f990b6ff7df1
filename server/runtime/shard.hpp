// One thread's part of a server: its connections, its logic and its way to the store. Shards share
// no state: to each other they are nodes, just as those of other machines are.
#pragma once

#include <thread>

#include <asio/executor_work_guard.hpp>

#include "server/logic/arcade.hpp"
#include "server/runtime/sockets/node_links.hpp"
#include "server/runtime/store_thread.hpp"

namespace orbcade::server {

class Shard {
 public:
  struct Shared {
    Catalogue games;
    const HostOptions& options;
    Jobs thinker;
    const StorageSource& storage;
  };

  // Throws std::runtime_error. Nothing runs until start().
  Shard(const Shared& shared, const net::TlsContext& tls, int number);

  asio::io_context& io() { return io_; }
  // For the shard's own thread.
  ClientSockets& sockets() { return sockets_; }
  Arcade& arcade() { return logic_->arcade; }
  Context& context() { return logic_->context; }

  // The rest is for any thread.
  bool has_links() const { return links_.has_value(); }
  void start();
  void admit(asio::ip::tcp::socket socket, const Arrival& arrival);
  void hear(std::string_view notice);
  void with_arcade(const std::function<void(Arcade&, Context&)>& work);
  void begin_to_stop();
  // All that was played is then stored, and every client has been told.
  void finish();

 private:
  struct Beginning {
    NodeId self{};
    std::string link_secret;
    Recovered recovered;
  };
  // All that a node loses with its lease.
  struct Logic {
    Logic(Shard& shard, const Beginning& beginning, const Context* earlier);

    std::unique_ptr<Cluster> cluster;
    Context context;
    Arcade arcade;
  };

  void run();
  Enter entrance();
  void enter(const std::function<void(Arcade&)>& call);
  void plan_wake();
  Lease lease() const { return shared_.options.paths.remote ? Lease::fenced : Lease::none; }
  v1::NodeCard card() const;
  Beginning join(Store& store) const;
  void begin(const Beginning& beginning);
  void rejoin();
  Context make_context(Cluster* cluster, const Context* earlier);

  const Shared& shared_;
  asio::io_context io_{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{io_.get_executor()};
  asio::steady_timer wake_timer_{io_};
  asio::steady_timer rejoin_timer_{io_};
  ClientSockets sockets_;
  std::optional<NodeLinks> links_;
  StoreThread store_;
  StoreThread reads_;
  std::optional<StoreThread> heartbeats_;
  std::unique_ptr<Logic> logic_;
  Instant planned_wake_ = Instant::max();
  Duration cpu_time_{};
  // While it is stopping, or has lost its lease, nothing enters the logic.
  bool halted_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace orbcade::server
