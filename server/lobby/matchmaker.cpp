#include "server/lobby/matchmaker.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/error.hpp"

namespace orbcade::server {
namespace {

constexpr double first_window_points = 150;
constexpr double window_points_per_second = 100;
constexpr std::chrono::seconds bot_offer_wait{10};
constexpr std::chrono::milliseconds review_interval{500};
constexpr int max_queued_games = 16;
// How far up the rating order to look past players who cannot be paired with this one.
constexpr std::size_t neighbours_tried = 8;

}  // namespace

Matchmaker::Matchmaker(Context& context, Directory& directory, Rooms& rooms)
    : context_(context),
      directory_(directory),
      rooms_(rooms),
      alarm_(context.alarms, [this] { review(); }) {}

void Matchmaker::enqueue(const Visitor& visitor, const v1::Queue& request) {
  // Somebody in a match may be asking again only because they missed being paired.
  if (request.games().empty() || rooms_.is_playing_people(visitor.id())) {
    tickets_.erase(visitor.id());
    tell(visitor.id());
    return;
  }
  if (request.games_size() > max_queued_games) {
    throw BadInput("you can wait for at most 16 games at once");
  }
  std::vector<GameMode> games;
  for (const v1::GameMode& wanted : request.games()) {
    const Mode& mode = find_mode(find_game(context_.games, wanted.game()), wanted.mode());
    GameMode game{wanted.game(), mode.name};
    if (mode.max_seats == 1) {
      start(game, {visitor.id()});
      return;
    }
    if (std::find(games.begin(), games.end(), game) == games.end()) {
      games.push_back(std::move(game));
    }
  }
  tickets_.try_emplace(visitor.id(), Ticket{{}, context_.now}).first->second.games = games;
  tell(visitor.id());
  alarm_.set(context_.now);
}

void Matchmaker::play_bot(const Visitor& visitor, const v1::AcceptBot& request) {
  constexpr double rating_of_level_one = 1200;
  constexpr double points_per_level = 200;
  const double suited =
      1 + (visitor.rating(request.game().game()) - rating_of_level_one) / points_per_level;
  v1::CreateRoom creation;
  creation.mutable_setup()->set_game(request.game().game());
  creation.mutable_setup()->set_mode(request.game().mode());
  creation.add_bot_levels(request.level() != 0
                              ? request.level()
                              : std::clamp(static_cast<int>(suited), 1, max_bot_level));
  creation.set_ready(true);
  rooms_.create(visitor, creation);
}

void Matchmaker::remove(const std::string& player) {
  if (tickets_.erase(player) != 0) {
    tell(player);
  }
}

void Matchmaker::review() {
  std::map<GameMode, std::vector<Candidate>> lines;
  for (auto& [player, ticket] : tickets_) {
    const Duration waited = context_.now - ticket.since;
    if (waited >= bot_offer_wait && !std::exchange(ticket.bot_offered, true)) {
      tell(player);
    }
    if (rooms_.is_playing_people(player)) {
      continue;
    }
    for (const GameMode& game : ticket.games) {
      lines[game].push_back({player, directory_.find(player)->rating(game.first),
                             first_window_points + window_points_per_second * to_seconds(waited)});
    }
  }
  for (auto& [game, candidates] : lines) {
    pair_up(game, candidates);
  }
  if (!tickets_.empty()) {
    alarm_.set(context_.now + review_interval);
  }
}

void Matchmaker::pair_up(const GameMode& game, std::vector<Candidate>& candidates) {
  std::stable_sort(
      candidates.begin(), candidates.end(),
      [](const Candidate& one, const Candidate& other) { return one.rating < other.rating; });
  for (std::size_t first = 0; first < candidates.size(); ++first) {
    const std::size_t end = std::min(candidates.size(), first + 1 + neighbours_tried);
    for (std::size_t second = first + 1; second < end; ++second) {
      const Candidate& one = candidates[first];
      const Candidate& other = candidates[second];
      if (tickets_.contains(one.player) && tickets_.contains(other.player) &&
          other.rating - one.rating <= std::max(one.window, other.window) &&
          !directory_.at_odds(one.player, other.player)) {
        start(game, {one.player, other.player});
      }
    }
  }
}

void Matchmaker::start(const GameMode& game, const std::vector<std::string>& players) {
  v1::Room plan;
  plan.set_kind(v1::Room::KIND_QUICK);
  plan.mutable_options()->set_listed(players.size() > 1);
  v1::Setup& setup = *plan.mutable_setup();
  setup.set_game(game.first);
  setup.set_mode(game.second);
  setup.set_seats(static_cast<int>(players.size()));
  setup = checked_setup(context_.games, setup);
  std::vector<v1::Player> seated;
  for (const std::string& player : players) {
    seated.push_back(directory_.find(player)->account.player);
    remove(player);
  }
  // Seat 0 breaks in pool, so chance and not rating decides who has it.
  if ((context_.random_bytes(1)[0] & 1) != 0) {
    std::reverse(seated.begin(), seated.end());
  }
  rooms_.gather(std::move(plan), seated, true);
}

void Matchmaker::tell(const std::string& player) {
  v1::ServerMessage message;
  v1::QueueState& state = *message.mutable_queue_state();
  if (const auto ticket = tickets_.find(player); ticket != tickets_.end()) {
    for (const GameMode& game : ticket->second.games) {
      v1::GameMode& entry = *state.add_games();
      entry.set_game(game.first);
      entry.set_mode(game.second);
    }
    state.set_bot_offered(ticket->second.bot_offered);
  }
  directory_.send(player, message.SerializeAsString());
}

}  // namespace orbcade::server
