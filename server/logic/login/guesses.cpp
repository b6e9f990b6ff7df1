#include "server/logic/login/guesses.hpp"

#include "server/logic/context/log.hpp"

namespace orbcade::server {

Guesses::Line& Guesses::line_of(const std::string& address) {
  if (const auto found = lines_.find(address); found != lines_.end()) {
    return found->second;
  }
  if (++lines_made_ % 1024 == 0) {
    std::erase_if(lines_, [this](const auto& entry) {
      return entry.second.waiting.empty() && entry.second.turns.is_whole(context_.now);
    });
  }
  Line& line = lines_[address];
  line.alarm = std::make_unique<Alarm>(context_.alarms, [this, address] { serve(address); });
  return line;
}

void Guesses::take_turn(const std::string& address, ConnectionId connection, Try attempt) {
  line_of(address).waiting.emplace_back(connection, std::move(attempt));
  serve(address);
}

void Guesses::serve(const std::string& address) {
  Line& line = lines_.at(address);
  while (!line.waiting.empty() && line.turns.take(context_.now)) {
    const Try attempt = std::move(line.waiting.front().second);
    line.waiting.pop_front();
    if (!attempt()) {
      line.turns.give_back();
    }
  }
  if (line.waiting.empty()) {
    return;
  }
  line.alarm->set(std::min(line.alarm->when(), context_.now + guess_interval));
  if (line.complaints.take(context_.now)) {
    log::warning("guesses are being slowed", {{"of", secret_}, {"address", address}});
  }
}

void Guesses::leave_line(const std::string& address, ConnectionId connection) {
  if (const auto found = lines_.find(address); found != lines_.end()) {
    std::erase_if(found->second.waiting,
                  [connection](const auto& one) { return one.first == connection; });
  }
}

bool Guesses::is_known(const std::string& address, const std::string& key) const {
  const auto found = lines_.find(address);
  return found != lines_.end() && std::ranges::count(found->second.known, key) != 0;
}

void Guesses::set_known(const std::string& address, const std::string& key, bool known) {
  std::deque<std::string>& keys = line_of(address).known;
  std::erase(keys, key);
  if (known) {
    keys.push_back(key);
  }
  if (keys.size() > max_known_per_address) {
    keys.pop_front();
  }
}

}  // namespace orbcade::server
