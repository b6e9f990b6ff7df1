// One node's links to the others, which behave as server/runtime/sockets/node_links.hpp does.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/logic/cluster/links.hpp"
#include "tests/support/simulated/surroundings.hpp"

namespace orbcade::server {
class Arcade;
}

namespace orbcade::testing {

class FakeLinks final : public server::Links {
 public:
  explicit FakeLinks(Surroundings& around) : around_(around) {}

  // A card's address is its node's position in Surroundings::nodes.
  void reach(const v1::NodeCard& home) override;
  void send(server::NodeId node, server::Role role, std::string_view payload) override;
  void cut(server::NodeId node) override;

  // Ends every link, and answers to that id from now on.
  void become(server::NodeId self);
  // As a reset connection: both ends hear of it.
  void reset_all();
  void step(server::Arcade& arcade);

  bool isolated = false;  // nothing passes, and neither side is told

 private:
  using Key = std::pair<server::NodeId, server::Role>;
  struct End {
    std::shared_ptr<Line> line;
    const FakeLinks* peer = nullptr;
    Key key;
    Instant last_heard;

    auto& inbox() const {
      return key.second == server::Role::home ? line->to_client : line->to_server;
    }
    auto& outbox() const {
      return key.second == server::Role::home ? line->to_server : line->to_client;
    }
  };

  bool hears(const End& end) const;
  void close(const Key& key);
  void answer_callers(server::Arcade& arcade);
  void read(const Key& key, server::Arcade& arcade);

  Surroundings& around_;
  server::NodeId self_ = server::NodeId::alone;
  std::map<Key, End> ends_;
  std::vector<End> callers_;
  Instant next_ping_;
};

}  // namespace orbcade::testing
