#include "tests/system/faults/actor.hpp"

#include "common/replay/messages.hpp"

namespace orbcade::faults {
namespace {

using namespace std::chrono_literals;
using testing::SimulatedClient;
using Request = v1::ClientMessage;

// A seat is kept for 60 s, but a match that all have left is given up after 30 s for the last.
constexpr Duration excusing_absence = 25s;

bool is_in_match(const SimulatedClient& client) {
  return client.session.match() && !client.has_result();
}

}  // namespace

Actor::Actor(Stage& stage, Audit& audit, Fashion& fashion, int number)
    : stage_(stage),
      audit_(audit),
      fashion_(fashion),
      identity_(std::string(32, static_cast<char>(number))),
      last_in_touch_(stage.world.now()) {
  player_.set_id(identity_.id());
  player_.set_name("P" + std::to_string(number));
  log_in_again();
}

void Actor::log_in_again() {
  SimulatedClient& client = stage_.world.dial({identity_, player_.name()});
  client.delay = stage_.milliseconds(0, stage_.one_in(4) ? 200 : 30);
  client.eavesdrop = [this, name = player_.name() +
                                   std::string(logins_++, '\'')](const std::string& payload) {
    last_heard_ = stage_.world.now();
    audit_.hear(name, payload);
  };
  computers_.push_back({&client});
}

void Actor::act() {
  keep_online();
  for (Computer& computer : computers_) {
    SimulatedClient& client = *computer.client;
    if (client.frozen || client.session.status() != session::Status::online) {
      continue;
    }
    if (stage_.world.now() - last_heard_ < 3s) {
      last_in_touch_ = stage_.world.now();
    }
    for (const v1::ServerMessage& message : std::exchange(client.messages, {})) {
      if (message.has_tournament()) {
        fashion_.tournament = message.tournament().id();
        entered_ = true;
      }
    }
    is_in_match(client) ? play(computer) : wander(client);
  }
  if (stage_.world.now() - last_in_touch_ > excusing_absence) {
    audit_.excuse(player_.id());
  }
}

void Actor::keep_online() {
  for (auto computer = computers_.begin(); computer != computers_.end(); ++computer) {
    session::Session& session = computer->client->session;
    if (session.status() != session::Status::failed) {
      continue;
    }
    demand(session.failure().code != v1::Error::CODE_BAD_FRAME,
           "client and server can follow each other", session.failure().message.text());
    if (computers_.size() > 1) {
      computers_.erase(computer);
      return;
    }
    session.retry();
  }
}

void Actor::play(Computer& computer) {
  session::LiveMatch& match = computer.client->match();
  const session::MatchInfo& info = match.info();
  const bool is_new = computer.match.get() != &match;
  if (is_new) {
    computer.match = computer.client->session.match();
    computer.resign_at = Tick{stage_.random.between(0, 2 * fashion_.longest_match_ticks)};
  }
  if (is_new && !info.local_seats.empty()) {
    const auto bot = std::make_shared<BotDriver>(
        info.mode->make_bot(info.setup,
                            {info.local_seats[0], random_bot_level, stage_.random.next()}),
        run_at_once);
    match.set_autopilot([bot](const World& world) { return bot->play(world); });
  }
  // An older connection may still be showing what a dead node had played.
  const int beginning = stage_.world.disk().beginnings(info.id);
  if (match.jumps() != std::exchange(computer.jumps, match.jumps()) || is_new) {
    const bool current =
        computer.client->line->upheavals == stage_.world.upheavals && match.connected();
    computer.beginning = beginning == 1 || current ? beginning : 0;
  }
  audit_.see(match, computer.beginning);
  if (match.predicted().tick() >= computer.resign_at) {
    match.resign();
  } else if (!fashion_.winding_down && stage_.one_in(150)) {
    stage_.trace(player_.name(), "walks out");
    computer.client->session.leave_room();
  } else if (stage_.one_in(40)) {
    computer.client->ask([](Request& request) {
      request.mutable_chat()->set_channel(v1::Chat::CHANNEL_ROOM);
      request.mutable_chat()->set_emote(v1::Chat::EMOTE_NICE);
    });
  }
}

void Actor::wander(SimulatedClient& client) {
  session::Session& session = client.session;
  const v1::Room* room = session.room();
  if (stage_.world.now() < next_idea_ || (room != nullptr && !room->match().empty())) {
    return;
  }
  next_idea_ = stage_.world.now() + stage_.milliseconds(300, 2500);
  if (room != nullptr && !room->tournament().empty()) {
    session.set_ready(true);
    return;
  }
  if (fashion_.winding_down) {
    session.queue().games().empty() ? void() : session.leave_queue();
    return;
  }
  const Game& game = *stage_.any_of(fashion_.games);
  const Mode& solo = game.modes.back();
  const int idea = stage_.random.below(20);
  stage_.trace(player_.name(), "has idea " + std::to_string(idea));
  if (fashion_.holds_tournament && !entered_) {
    enter_tournament(client, game);
  } else if (fashion_.holds_party &&
             (idea < 17 || (room != nullptr && room->has_party() && idea < 19))) {
    go_to_party(client, game);
  } else if (idea < 8) {
    session.quick_match(game.name);
  } else if (idea < 13) {
    join_club(client, game);
  } else if (idea < 15 && room != nullptr) {
    session.set_ready(true);
  } else if (idea < 16) {
    session.join_room(game.name, true);
  } else if (idea < 17) {
    client.ask([&](Request& request) {
      request.mutable_get_daily()->set_game(std::string(game.name));
      request.mutable_get_daily()->set_mode(std::string(solo.name));
      request.mutable_get_daily()->set_play(true);
    });
  } else {
    Setup setup{std::string(game.name)};
    setup.max_ticks = stage_.random.between(1, fashion_.longest_match_ticks);
    const bool shares_keyboard = stage_.one_in(3);
    session.play_bots(setup, std::vector<int>(shares_keyboard ? 0 : 1, 1), shares_keyboard ? 2 : 1);
  }
}

void Actor::join_club(SimulatedClient& client, const Game& game) {
  Setup setup{std::string(game.name)};
  setup.seats = stage_.one_in(3) ? stage_.random.between(2, game.modes[0].max_seats) : 2;
  setup.max_ticks = stage_.random.between(1, fashion_.longest_match_ticks);
  client.ask([&](Request& request) {
    v1::JoinRoom& join = *request.mutable_join_room();
    join.set_code(setup.game);
    join.set_ready(true);
    v1::CreateRoom& room = *join.mutable_if_absent();
    to_message(setup, *room.mutable_setup());
    room.set_ready(true);
    room.mutable_options()->set_winner_stays(stage_.one_in(2));
    room.mutable_options()->set_spectator_delay_seconds(stage_.one_in(4) ? 2 : 0);
  });
}

void Actor::go_to_party(SimulatedClient& client, const Game& game) {
  const v1::Room* room = client.session.room();
  const Mode& mode = game.modes[stage_.random.below(2) % game.modes.size()];
  Setup setup{std::string(game.name), std::string(mode.max_seats > 1 ? mode.name : "")};
  setup.max_ticks = 2 * fashion_.longest_match_ticks;
  client.ask([&](Request& request) {
    if (room == nullptr || !room->has_party()) {
      request.mutable_join_room()->set_code("party");
      request.mutable_join_room()->mutable_if_absent()->set_party(true);
      to_message(setup, *request.mutable_join_room()->mutable_if_absent()->mutable_setup());
    } else if (stage_.one_in(5)) {
      request.mutable_watch_tables()->set_watching(true);
    } else if (room->owner() != player_.id()) {
      request.mutable_set_ready()->set_ready(true);
    } else if (stage_.one_in(3)) {
      to_message(setup, *request.mutable_configure_room()->mutable_setup());
    } else {
      request.mutable_party_action()->set_verb(v1::PartyAction::VERB_START);
    }
  });
}

void Actor::enter_tournament(SimulatedClient& client, const Game& game) {
  client.ask([&](Request& request) {
    if (fashion_.tournament.empty() && player_.name() == "P0") {
      request.mutable_create_tournament()->set_name("Cup");
      request.mutable_create_tournament()->set_capacity(stage_.random.between(3, 4));
      request.mutable_create_tournament()->set_format(
          static_cast<v1::Format>(stage_.random.below(v1::Format_ARRAYSIZE)));
      request.mutable_create_tournament()->set_starts_in_seconds(stage_.one_in(3) ? 10 : 0);
      request.mutable_create_tournament()->mutable_setup()->set_game(std::string(game.name));
    } else {
      request.mutable_tournament_action()->set_tournament(fashion_.tournament);
      request.mutable_tournament_action()->set_verb(v1::TournamentAction::VERB_ENTER);
      entered_ = !fashion_.tournament.empty();
    }
  });
}

std::string_view Actor::unfinished_business() const {
  const SimulatedClient& client = *computers_.front().client;
  if (computers_.size() > 1) {
    return "only one login of a player stays";
  }
  if (client.session.status() != session::Status::online) {
    return "every player gets back in";
  }
  if (is_in_match(client)) {
    return "every client learns how its match ended";
  }
  const v1::Room* room = client.session.room();
  return room != nullptr &&
                 (!room->match().empty() || room->party().stage() == v1::Party::STAGE_PLAYING)
             ? "every room comes to rest"
             : "";
}

}  // namespace orbcade::faults
