// TLS links between nodes. A gateway checks the home's key against its card in the database, and
// proves that it knows the secret that the database holds.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/logic/cluster/links.hpp"
#include "server/runtime/sockets/client_sockets.hpp"
#include "server/runtime/sockets/listener.hpp"

namespace orbcade::server {

class NodeLinks final : public Links {
 public:
  // Throws CannotListen.
  NodeLinks(asio::io_context& io, const protocol::Address& listen, Enter enter);
  ~NodeLinks() override;

  const protocol::Address& address() const { return listener_.address(); }
  const std::string& fingerprint() const { return own_tls_.fingerprint(); }
  // Ends every link, and from then on speaks as that node.
  void become(NodeId self, std::string secret);

  void reach(const v1::NodeCard& home) override;
  void send(NodeId node, Role role, std::string_view payload) override;
  void cut(NodeId node) override;

 private:
  using Key = std::pair<NodeId, Role>;
  struct Link {
    Key key;
    std::shared_ptr<net::Channel> channel;
    std::string binding;
    std::vector<std::string> unsent;
    Instant last_heard = Clock::now();
    bool trusted = false;
    bool ended = false;
  };
  using SharedLink = std::shared_ptr<Link>;

  asio::awaitable<void> dial(SharedLink link, v1::NodeCard home);
  void accept(asio::ip::tcp::socket socket);
  void start(const SharedLink& link, asio::ip::tcp::socket socket, const net::TlsContext& tls,
             const std::function<void(const std::string& fingerprint)>& opened);
  void hear(const SharedLink& link, std::string_view payload);
  void check_hello(const SharedLink& link, std::string_view payload);
  void end(const SharedLink& link);
  void fail(const SharedLink& link, std::string_view reason);
  void watch();
  std::vector<SharedLink> all_links() const;

  asio::io_context& io_;
  Enter enter_;
  net::TlsContext own_tls_ = net::TlsContext::for_passing_server();
  net::TlsContext dialling_tls_ = net::TlsContext::for_client();
  NodeId self_{};
  std::string secret_;
  std::map<Key, SharedLink> links_;
  // Accepted, but yet to prove anything.
  std::set<SharedLink> strangers_;
  TokenBucket complaints_{10, 0.2};
  asio::steady_timer timer_;
  Listener listener_;
};

}  // namespace orbcade::server
