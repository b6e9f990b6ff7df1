#include "tests/support/simulated/node.hpp"

#include <algorithm>

namespace orbcade::testing {
namespace {

constexpr std::chrono::milliseconds rejoin_retry_time{500};

}  // namespace

class SimulatedNode::Queue final : public server::StoreQueue {
 public:
  explicit Queue(Surroundings& around) : around_(around) {}

  void post(Work work, Done done) override {
    jobs_.push_back({after_lag(), std::move(work), std::move(done)});
  }
  std::size_t backlog() const override { return jobs_.size(); }

  // Does what was posted before this call, and is due by `until`.
  void work_on(server::Store& store, Instant until) {
    for (std::size_t left = jobs_.size(); left > 0 && jobs_.front().due <= until; --left) {
      Job job = std::move(jobs_.front());
      jobs_.pop_front();
      job.failure = attempt(job.work, store);
      job.due = after_lag();
      finished_.push_back(std::move(job));
    }
  }

  void answer() {
    while (!finished_.empty() && finished_.front().due <= around_.now()) {
      const Job job = std::move(finished_.front());
      finished_.pop_front();
      job.done(job.failure);
    }
  }

  void forget_answers() { finished_.clear(); }

 private:
  struct Job {
    Instant due;
    Work work;
    Done done;
    std::optional<server::StoreFailure> failure;
  };

  Instant after_lag() {
    return around_.store_lag == Duration{}
               ? around_.now()
               : around_.now() +
                     from_seconds(to_seconds(around_.store_lag) * around_.random.unit());
  }

  Surroundings& around_;
  std::deque<Job> jobs_;
  std::deque<Job> finished_;
};

SimulatedNode::SimulatedNode(Surroundings& around, std::optional<server::Lease> lease,
                             OpenStorage open)
    : links(around),
      around_(around),
      lease_(lease),
      open_(std::move(open)),
      position_(around.nodes.size()) {
  around.nodes.push_back(this);
}

SimulatedNode::~SimulatedNode() = default;

void SimulatedNode::start() {
  try {
    store_.emplace(around_.games,
                   open_(faults, [this](std::string_view notice) { tell_nodes(notice); }));
    work_ = std::make_unique<Queue>(around_);
    heartbeats_ = std::make_unique<Queue>(around_);
    if (position_ == 0 && lease_ != server::Lease::fenced) {
      store_->nodes().forget_all();
    }
    join();
  } catch (...) {
    crash();
    throw;
  }
}

void SimulatedNode::join() {
  server::NodeId self = server::NodeId::alone;
  if (lease_) {
    v1::NodeCard card;
    card.set_address(std::to_string(position_));
    for (const Game* game : around_.games) {
      (*card.mutable_rules())[std::string(game->name)] =
          is_of_first_release ? 1 : game->rules_version;
    }
    store_->journals().forget_all();
    self = store_->nodes().join(card, *lease_);
  }
  const server::Recovered recovered =
      store_->recover(server::key_from(std::bind_front(&Surroundings::random_bytes, &around_)));

  server::Sockets* connections = this;
  if (lease_) {
    links.become(self);
    connections = &cluster_.emplace(server::NodeServices{
        self, *lease_, *connections, links, *heartbeats_, [this] { lease_lost_ = true; }});
  }
  reads_ = std::make_unique<Queue>(around_);
  context_ = std::make_unique<server::Context>(
      server::Context{around_.games, around_.options, *connections, *work_, *reads_,
                      [this](const QueuedJob& job) { around_.thinker(job); },
                      [this](std::size_t count) { return around_.random_bytes(count); }});
  context_->publish = [this](const server::Happening& happening) { around_.publish(happening); };
  read_clocks();
  arcade_.emplace(*context_, recovered, cluster_ ? &*cluster_ : nullptr);
}

// What the old logic posted is still done, but nobody hears of it.
void SimulatedNode::rejoin() {
  work_->forget_answers();
  if (work_->backlog() > 0 || around_.now() < next_join_) {
    return;
  }
  try {
    join();
  } catch (const std::runtime_error&) {
    next_join_ = around_.now() + rejoin_retry_time;
  }
}

void SimulatedNode::end_logic() {
  ++around_.upheavals;
  for (const auto& [id, line] : std::exchange(lines_, {})) {
    around_.push(line->to_client, session::Closed{"connection reset"}, line->delay);
  }
  links.become(server::NodeId::alone);
  notices_.clear();
  lease_lost_ = false;
  arcade_.reset();
  context_.reset();
  cluster_.reset();
}

void SimulatedNode::crash() {
  end_logic();
  work_.reset();
  heartbeats_.reset();
  store_.reset();
  frozen = false;
  is_of_first_release = false;
}

void SimulatedNode::stop() {
  if (arcade_) {
    read_clocks();
    arcade_->stop();
  }
  work_->work_on(*store_, Instant::max());
  crash();
}

void SimulatedNode::read_clocks() {
  context_->now = around_.now();
  context_->calendar_seconds = around_.calendar_start + clock_error +
                               static_cast<int>(to_seconds(around_.now() - around_.first_instant));
}

void SimulatedNode::tell_nodes(std::string_view notice) {
  for (SimulatedNode* node : around_.nodes) {
    if (node->cluster_ && !node->faults.away &&
        around_.random.unit() >= around_.lost_notice_share) {
      around_.push(node->notices_, session::Arrived{std::string(notice)});
    }
  }
}

void SimulatedNode::tell_every_node(const v1::Notice& notice) {
  cluster_ ? tell_nodes(notice.SerializeAsString()) : arcade().noticed(notice);
}

void SimulatedNode::accept(const std::shared_ptr<Line>& line) {
  if (!arcade_) {
    around_.push(line->to_client, session::Closed{"connection refused"}, line->delay);
    return;
  }
  lines_[line->id] = line;
  around_.push(line->to_server, session::Opened{}, line->delay);
  around_.push(line->to_client, session::Opened{line->binding(), "fingerprint"}, line->delay);
}

void SimulatedNode::send(server::ConnectionId connection, std::string_view payload) {
  if (const auto line = lines_.find(connection); line != lines_.end()) {
    around_.push(line->second->to_client, session::Arrived{std::string(payload)},
                 line->second->delay);
  }
}

void SimulatedNode::close(server::ConnectionId connection) {
  if (const auto line = lines_.extract(connection)) {
    around_.push(line.mapped()->to_client, session::Closed{"closed by the server"},
                 line.mapped()->delay);
  }
}

void SimulatedNode::deliver(Line& line) {
  while (around_.has_arrival(line.to_server) && lines_.contains(line.id)) {
    // A client cannot finish a real handshake unless the server's clock for it is running.
    if (line.silent && !std::holds_alternative<session::Opened>(line.to_server.front().event)) {
      return;
    }
    const session::TransportEvent event = std::move(line.to_server.front().event);
    line.to_server.pop_front();
    if (const auto* arrived = std::get_if<session::Arrived>(&event)) {
      arcade_->received(line.id, arrived->payload);
    } else if (std::holds_alternative<session::Opened>(event)) {
      arcade_->opened(line.id, line.binding(), line.origin, line.is_secure);
    } else {
      lines_.erase(line.id);
      arcade_->closed(line.id);
    }
  }
}

void SimulatedNode::run_logic() {
  read_clocks();
  for (auto next = lines_.begin(); next != lines_.end();) {
    const std::shared_ptr<Line> line = next->second;
    deliver(*line);
    next = lines_.upper_bound(line->id);
  }
  links.step(*arcade_);
  for (; around_.has_arrival(notices_); notices_.pop_front()) {
    v1::Notice notice;
    notice.ParseFromString(std::get<session::Arrived>(notices_.front().event).payload);
    arcade_->noticed(notice);
  }
  context_->alarms.ring(around_.now());
}

void SimulatedNode::step() {
  if (!is_up() || frozen) {
    return;
  }
  if (arcade_) {
    run_logic();
  }
  if (!store_stalled && !around_.store_stalled) {
    work_->work_on(*store_, around_.now());
  }
  if (!arcade_) {
    rejoin();
    return;
  }
  work_->answer();
  if (!reads_stalled && !around_.store_stalled) {
    reads_->work_on(*store_, around_.now());
  }
  reads_->answer();
  if (!around_.store_stalled) {
    heartbeats_->work_on(*store_, around_.now());
  }
  heartbeats_->answer();
  if (lease_lost_) {
    end_logic();
  }
}

}  // namespace orbcade::testing
