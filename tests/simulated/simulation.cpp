#include "tests/simulated/simulation.hpp"

#include <algorithm>

#include "server/context/log.hpp"

namespace orbcade::testing {
namespace {

constexpr std::chrono::milliseconds frame_time{16};
constexpr Instant first_instant{std::chrono::hours(1000)};

std::string binding_of(const Line& line) {
  return "line " + std::to_string(static_cast<std::uint64_t>(line.id));
}

}  // namespace

link::LiveMatch& SimulatedClient::match() const {
  if (!session.match()) {
    throw std::runtime_error("the client has no match");
  }
  return *session.match();
}

const v1::Room& SimulatedClient::room() const {
  if (session.room() == nullptr) {
    throw std::runtime_error("the client is in no room");
  }
  return *session.room();
}

const v1::ServerMessage& SimulatedClient::last(v1::ServerMessage::BodyCase body) const {
  const auto found = std::find_if(messages.rbegin(), messages.rend(), [body](const auto& message) {
    return message.body_case() == body;
  });
  if (found == messages.rend()) {
    throw std::runtime_error("the client has had no message of kind " + std::to_string(body));
  }
  return *found;
}

int SimulatedClient::count(v1::ServerMessage::BodyCase body) const {
  return static_cast<int>(
      std::count_if(messages.begin(), messages.end(),
                    [body](const auto& message) { return message.body_case() == body; }));
}

bool SimulatedClient::is_playing() const {
  return session.status() == link::Status::online && session.match() && !has_result() &&
         !match().paused() && match().countdown() == 0;
}

void SimulatedClient::ask(const std::function<void(v1::ClientMessage&)>& fill) {
  v1::ClientMessage message;
  fill(message);
  session.send(message);
}

class Simulation::FakeTransport final : public link::Transport {
 public:
  FakeTransport(Simulation& simulation, SimulatedClient& client)
      : simulation_(simulation), client_(client), line_(std::make_shared<Line>()) {
    line_->id = server::ConnectionId{++simulation.lines_made_};
    client.line = line_;
    if (client.unplugged || !simulation.arcade_) {
      simulation.push(line_->to_client, link::Closed{"connection refused"});
      return;
    }
    simulation.lines_[line_->id] = line_;
    simulation.push(line_->to_server, link::Opened{});
    simulation.push(line_->to_client, link::Opened{binding_of(*line_), "fingerprint"});
  }
  ~FakeTransport() override { simulation_.push(line_->to_server, link::Closed{}); }

  void send(std::string payload) override {
    if (v1::ClientMessage message; client_.tamper && message.ParseFromString(payload)) {
      client_.tamper(message);
      payload = message.SerializeAsString();
    }
    simulation_.push(line_->to_server, link::Arrived{std::move(payload)});
  }

  std::optional<link::TransportEvent> receive() override {
    std::deque<Line::Packet>& queue = line_->to_client;
    if (line_->silent || queue.empty() || queue.front().due > simulation_.now_) {
      return std::nullopt;
    }
    Line::Packet packet = std::move(queue.front());
    queue.pop_front();
    if (auto* arrived = std::get_if<link::Arrived>(&packet.event)) {
      arrived->when = packet.due;
      if (client_.eavesdrop) {
        client_.eavesdrop(arrived->payload);
      }
    }
    return std::move(packet.event);
  }

 private:
  Simulation& simulation_;
  SimulatedClient& client_;
  std::shared_ptr<Line> line_;
};

Simulation::Simulation(Catalogue games, std::uint64_t seed)
    : games_(games), random_(seed), now_(first_instant), last_frame_(first_instant) {
  server::log::configure(server::log::Level::off, server::log::Format::text);
  start();
}

Simulation::~Simulation() = default;

std::string Simulation::random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  std::generate(bytes.begin(), bytes.end(), [this] { return static_cast<char>(random_.next()); });
  return bytes;
}

void Simulation::start() {
  store_.emplace(games_, server::StorePaths::under(data()));
  const auto chance = [this](std::size_t count) { return random_bytes(count); };
  const Thinker think = [this](std::function<void()> job) { thinker(std::move(job)); };
  server::Connections& connections = *this;
  server::StoreQueue& queue = *this;
  context_ = std::make_unique<server::Context>(
      server::Context{games_, options, connections, queue, think, chance, now_});
  arcade_.emplace(*context_, store_->recover(context_->random_key()));
}

void Simulation::crash() {
  for (const auto& [id, line] : std::exchange(lines_, {})) {
    push(line->to_client, link::Closed{"connection reset"});
  }
  store_jobs_.clear();
  arcade_.reset();
  context_.reset();
  store_.reset();
}

void Simulation::stop() {
  arcade_->stop();
  for (const StoreJob& job : store_jobs_) {
    attempt(job.work, *store_);
  }
  crash();
}

void Simulation::break_disk(bool broken) {
  for (const std::filesystem::path& folder : {data() / "journals", data() / "replays"}) {
    const std::filesystem::path aside = folder.string() + ".aside";
    if (broken) {
      std::filesystem::create_directories(folder);
      std::filesystem::rename(folder, aside);
      write_text(folder, "not a folder");
    } else {
      std::filesystem::remove(folder);
      std::filesystem::rename(aside, folder);
    }
  }
}

SimulatedClient& Simulation::dial(const link::Login& login) {
  const auto client = std::make_shared<SimulatedClient*>();
  const link::Dialer dialer = [this, client] {
    return std::make_unique<FakeTransport>(*this, **client);
  };
  *client = &clients_.emplace_back(games_, dialer, login);
  return **client;
}

SimulatedClient& Simulation::join(const std::string& name, const wire::Identity& identity) {
  SimulatedClient& client = dial({identity, name});
  run_until([&] { return client.session.status() == link::Status::online; },
            std::chrono::seconds(20));
  return client;
}

void Simulation::pair(SimulatedClient& one, SimulatedClient& other, std::string_view game,
                      std::string_view mode) {
  one.session.quick_match(game, mode);
  other.session.quick_match(game, mode);
  run_until([&] { return one.is_playing() && other.is_playing(); }, std::chrono::seconds(30));
}

replay::Replay Simulation::replay_of(const std::string& match) {
  return replay::decode(store_->replay_bytes(match, "9999"));
}

void Simulation::cut(SimulatedClient& client) {
  Line& line = *client.line;
  line.to_server = {{now_, link::Closed{}}};
  line.to_client = {{now_, link::Closed{"connection reset"}}};
}

void Simulation::inject(SimulatedClient& client, std::string payload) {
  push(client.line->to_server, link::Arrived{std::move(payload)});
}

void Simulation::push(std::deque<Line::Packet>& queue, link::TransportEvent event) {
  const Instant due = now_ + one_way + from_seconds(to_seconds(jitter) * (2 * random_.unit() - 1));
  queue.push_back({queue.empty() ? due : std::max(due, queue.back().due), std::move(event)});
}

void Simulation::send(server::ConnectionId connection, std::string_view payload) {
  if (const auto line = lines_.find(connection); line != lines_.end()) {
    push(line->second->to_client, link::Arrived{std::string(payload)});
  }
}

void Simulation::close(server::ConnectionId connection) {
  if (const auto line = lines_.extract(connection)) {
    push(line.mapped()->to_client, link::Closed{"closed by the server"});
  }
}

void Simulation::post(Work work, Done done) {
  store_jobs_.push_back({std::move(work), std::move(done)});
}

void Simulation::deliver_to_server(Line& line) {
  while (!line.silent && !line.to_server.empty() && line.to_server.front().due <= now_ &&
         lines_.contains(line.id)) {
    const link::TransportEvent event = std::move(line.to_server.front().event);
    line.to_server.pop_front();
    if (const auto* arrived = std::get_if<link::Arrived>(&event)) {
      arcade_->received(line.id, arrived->payload);
    } else if (std::holds_alternative<link::Opened>(event)) {
      arcade_->opened(line.id, binding_of(line));
    } else {
      lines_.erase(line.id);
      arcade_->closed(line.id);
    }
  }
}

void Simulation::update(SimulatedClient& client) {
  if (!client.bot) {
    client.session.update(now_);
  } else if (std::optional<link::PlayedMatch> played = client.bot->update(now_)) {
    client.played.push_back(std::move(*played));
  }
  while (std::optional<link::Event> event = client.session.next_event()) {
    if (auto* message = std::get_if<v1::ServerMessage>(&*event)) {
      client.messages.push_back(std::move(*message));
    } else {
      client.replays.push_back(std::get<link::FetchedReplay>(*event));
    }
  }
}

void Simulation::step() {
  now_ += step_time;
  if (arcade_) {
    context_->now = now_;
    context_->calendar_seconds =
        calendar_start + static_cast<int>(to_seconds(now_ - first_instant));
    for (auto next = lines_.begin(); next != lines_.end();) {
      const std::shared_ptr<Line> line = next->second;
      deliver_to_server(*line);
      next = lines_.upper_bound(line->id);
    }
    context_->alarms.ring(now_);
    for (std::size_t left = store_stalled ? 0 : store_jobs_.size(); left > 0; --left) {
      const StoreJob job = std::move(store_jobs_.front());
      store_jobs_.pop_front();
      job.done(attempt(job.work, *store_));
    }
  }
  if (now_ - last_frame_ >= frame_time) {
    last_frame_ = now_;
    for (SimulatedClient& client : clients_) {
      if (!client.frozen) {
        update(client);
      }
    }
  }
}

void Simulation::run_for(Duration time) {
  for (const Instant end = now_ + time; now_ < end;) {
    step();
  }
}

void Simulation::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now_ + limit; !done(); step()) {
    if (now_ > end) {
      throw std::runtime_error("what the simulation waited for did not happen");
    }
  }
}

}  // namespace orbcade::testing
