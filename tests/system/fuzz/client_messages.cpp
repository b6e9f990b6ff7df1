// Whatever clients may send, in every state of a connection, against the real lobby and matches.
#include <numeric>
#include <set>

#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"
#include "common/replay/playback.hpp"
#include "tests/support/simulated/simulation.hpp"
#include "tests/system/fuzz/mutation.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

using namespace std::chrono_literals;
using testing::SimulatedClient;
using Request = v1::ClientMessage;

// An input is a script: a list of these fields.
enum ScriptStep : std::uint8_t {
  from_ann = 1,
  from_bob,
  from_cat,
  before_hello,    // the first frame of a new connection
  within_hello,    // merged into a signed Hello
  before_welcome,  // sent straight after a good Hello
  wait_tenths,
  cut_player,
  restart,  // 0: a crash
};

constexpr int max_script_tenths = 700;
constexpr std::size_t max_script_steps = 200;

protocol::Identity identity_of(int player) {
  return protocol::Identity(std::string(32, static_cast<char>('a' + player)));
}

class ScriptedArcade {
 public:
  ScriptedArcade() {
    silence_protobuf();
    world_.step_time = 50ms;
    // Bots play their fallback moves: thinking would take all of the time.
    world_.thinker = [](const std::function<void()>&) {};
    for (const char* name : {"Ann", "Bob", "Cat"}) {
      players_.push_back(&dial({identity_of(static_cast<int>(players_.size())), name}));
    }
    world_.run_for(250ms);
  }

  void play(std::string_view script) {
    std::vector<WireField> steps = split_fields(script).value_or(std::vector<WireField>{});
    steps.resize(std::min(steps.size(), max_script_steps));
    for (const WireField& step : steps) {
      play(step);
    }
    world_.run_for(250ms);
  }

  // Returns whether the server granted every request.
  bool check() {
    expect(world_.join("Bystander").session.status() == session::Status::online,
           "others can log in");
    for (const std::string& match : ended_) {
      expect(replay::verify(catalogue(), world_.replay_of(match)).error.empty(),
             "every replay verifies");
    }
    for (const SimulatedClient* player : players_) {
      expect(!player->session.failure().message.text().starts_with("cannot follow"),
             "a client can follow all that the server says");
    }
    return !refused_;
  }

  const SimulatedClient& ann() const { return *players_.front(); }

 private:
  SimulatedClient& dial(const session::Login& login) {
    SimulatedClient& client = world_.dial(login);
    client.eavesdrop = [this](const std::string& payload) { overhear(payload); };
    return client;
  }

  void overhear(const std::string& payload) {
    v1::ServerMessage message;
    expect(payload.size() <= protocol::max_server_frame_bytes && message.ParseFromString(payload),
           "the server sends valid frames");
    expect(!message.has_error() || message.error().code() != v1::Error::CODE_UNKNOWN,
           "no request makes the server throw");
    refused_ = refused_ || message.has_error();
    if (const v1::MatchEnd& end = message.match_end(); message.has_match_end()) {
      expect(end.result().reason() != v1::REASON_ERROR, "no input makes the rules throw");
      ended_.insert(end.match());
    }
  }

  void call_as_stranger(const WireField& step) {
    SimulatedClient& stranger = dial({identity_of(strangers_++ % 2 == 0 ? 9 : 0), "Stranger"});
    if (step.number == within_hello) {
      stranger.tamper = [extra = step.bytes](Request& request) {
        if (v1::Hello changes; request.has_hello() && changes.ParseFromString(extra)) {
          request.mutable_hello()->MergeFrom(changes);
        }
      };
    }
    world_.run_for(50ms);
    if (step.number == before_hello) {
      world_.inject(stranger, step.bytes);
    }
    world_.run_for(50ms);
    if (step.number == before_welcome) {
      world_.inject(stranger, step.bytes);
    }
    world_.run_for(100ms);
    stranger.frozen = true;
  }

  void play(const WireField& step) {
    if (step.number <= from_cat) {
      world_.inject(*players_[step.number - from_ann], step.bytes);
    } else if (step.number <= before_welcome && strangers_ < 4) {
      call_as_stranger(step);
    } else if (step.number == wait_tenths) {
      const int tenths = static_cast<int>(std::min<std::uint64_t>(step.value, tenths_left_));
      tenths_left_ -= tenths;
      world_.run_for(tenths * 100ms);
    } else if (step.number == cut_player) {
      SimulatedClient& player = *players_[step.value % players_.size()];
      player.unplugged = step.value >= players_.size();
      world_.cut(player);
    } else if (step.number == restart && restarts_++ < 2) {
      step.value == 0 ? world_.crash() : world_.stop();
      world_.start();
    }
  }

  testing::Simulation world_{catalogue(), 1, {testing::Layout::Disk::fake}};
  std::vector<SimulatedClient*> players_;
  std::set<std::string> ended_;
  int tenths_left_ = max_script_tenths;
  int strangers_ = 0;
  int restarts_ = 0;
  bool refused_ = false;
};

std::string said(ScriptStep who, const auto& fill) {
  Request request;
  fill(request);
  return bytes_field(who, request.SerializeAsString());
}

std::string pause_of(int tenths) {
  return number_field(wait_tenths, tenths);
}

std::string each_input(ScriptStep who, const Mode& mode, int seat) {
  return said(who, [&](Request& request) {
    for (const InputSpec& spec : mode.inputs) {
      TimedInput timed{Tick{90}, seat_at(seat), {spec.kind}};
      for (std::size_t position = 0; position < spec.values.size(); ++position) {
        const ValueSpec& range = spec.values[position];
        timed.input.values.at(position) = std::midpoint(range.min, range.max);
      }
      to_message(timed, *request.mutable_inputs()->add_inputs());
    }
    request.mutable_inputs()->set_confirmed(6);
  });
}

std::string joining(ScriptStep who, bool spectate) {
  return said(who, [&](Request& request) {
    request.mutable_join_room()->set_code("club");
    request.mutable_join_room()->set_ready(true);
    request.mutable_join_room()->set_spectate(spectate);
  });
}

std::string match_script(const Game& game, const Mode& mode) {
  Setup setup{std::string(game.name), std::string(mode.name), 0,
              std::clamp(2, mode.min_seats, mode.max_seats)};
  complete_setup(catalogue(), setup);
  const std::string script = said(from_ann, [&](Request& request) {
    v1::CreateRoom& room = *request.mutable_create_room();
    to_message(setup, *room.mutable_setup());
    room.set_code("club");
    room.set_ready(true);
    room.mutable_options()->set_listed(true);
    room.mutable_options()->set_winner_stays(true);
  });
  return script + joining(from_bob, false) + joining(from_cat, true) + pause_of(22) +
         each_input(from_ann, mode, 0) + each_input(from_bob, mode, 1) + pause_of(16) +
         said(from_ann, [](Request& request) { request.mutable_pause()->set_paused(true); }) +
         said(from_ann, [](Request& request) { request.mutable_leave_room(); });
}

std::string party_script() {
  const auto action = [](ScriptStep who, v1::PartyAction::Verb verb) {
    return said(who, [verb](Request& request) {
      request.mutable_party_action()->set_verb(verb);
      request.mutable_party_action()->set_vote("ripple:versus");
      request.mutable_party_action()->set_voting(true);
      request.mutable_party_action()->set_bot_level(1);
    });
  };
  const std::string opening = said(from_ann, [](Request& request) {
    request.mutable_create_room()->set_code("club");
    request.mutable_create_room()->set_party(true);
    request.mutable_create_room()->mutable_setup()->set_game("blobs");
  });
  return opening +
         said(from_cat,
              [](Request& request) { request.mutable_watch_lobby()->set_watching(true); }) +
         said(from_ann,
              [](Request& request) {
                request.mutable_challenge()->set_player(identity_of(2).id());
              }) +
         said(from_cat, [](Request& request) { request.mutable_decline()->set_room("club"); }) +
         said(from_bob,
              [](Request& request) { request.mutable_set_presence()->set_hidden(true); }) +
         joining(from_bob, false) + joining(from_cat, true) +
         said(from_cat,
              [](Request& request) { request.mutable_watch_tables()->set_watching(true); }) +
         action(from_ann, v1::PartyAction::VERB_ARRANGE) +
         action(from_ann, v1::PartyAction::VERB_VOTE) + pause_of(10) +
         action(from_ann, v1::PartyAction::VERB_CUT_SHORT) + pause_of(3) +
         action(from_ann, v1::PartyAction::VERB_FINISH);
}

std::string room_script() {
  const std::string bob = identity_of(1).id();
  return said(from_ann,
              [](Request& request) {
                v1::JoinRoom& join = *request.mutable_join_room();
                join.set_code("club");
                join.mutable_if_absent()->mutable_setup()->set_game("bubbles");
              }) +
         joining(from_bob, false) +
         said(from_ann,
              [](Request& request) {
                v1::Setup& setup = *request.mutable_configure_room()->mutable_setup();
                setup.set_game("bubbles");
                setup.set_seats(3);
                setup.set_level("[Level]\n1,1,2,2\n");
                request.mutable_configure_room()->mutable_options()->set_spectator_delay_seconds(1);
              }) +
         said(from_ann,
              [](Request& request) {
                request.mutable_set_bot()->set_seat(2);
                request.mutable_set_bot()->set_level(1);
              }) +
         said(from_cat, [](Request& request) { request.mutable_list_rooms()->set_game("blobs"); }) +
         said(from_ann, [&](Request& request) { request.mutable_kick()->set_player(bob); }) +
         joining(from_cat, false) +
         said(from_ann, [](Request& request) { request.mutable_set_ready()->set_ready(true); }) +
         pause_of(3) + number_field(cut_player, 2) + number_field(restart, 0) + pause_of(10);
}

std::string queue_script() {
  const auto queue = [](Request& request) {
    request.mutable_queue()->add_games()->set_game("pool");
  };
  return said(from_ann, queue) +
         said(from_ann,
              [](Request& request) {
                request.mutable_accept_bot()->mutable_game()->set_game("blobs");
                request.mutable_accept_bot()->set_level(1);
              }) +
         pause_of(2) + said(from_bob, queue) + pause_of(2) +
         said(from_cat,
              [](Request& request) {
                request.mutable_get_daily()->set_game("ripple");
                request.mutable_get_daily()->set_mode("levels");
                request.mutable_get_daily()->set_play(true);
              }) +
         said(from_bob,
              [](Request& request) { request.mutable_inputs()->add_inputs()->set_kind(1); }) +
         said(from_ann,
              [](Request& request) { request.mutable_inputs()->add_inputs()->set_kind(1); }) +
         pause_of(3);
}

// The server chooses ids, so the first part of a script is played to learn them.
v1::ServerMessage last_answer(const std::string& script, v1::ServerMessage::BodyCase body) {
  ScriptedArcade arcade;
  arcade.play(script);
  return arcade.ann().last(body);
}

std::string records_script() {
  const std::string start = queue_script();
  const std::string match = last_answer(start, v1::ServerMessage::kMatchEnd).match_end().match();
  return start +
         said(from_ann, [&](Request& request) { request.mutable_get_result()->set_match(match); }) +
         said(from_bob, [&](Request& request) { request.mutable_get_replay()->set_match(match); }) +
         said(from_cat,
              [](Request& request) { request.mutable_get_profile()->set_player("Ann"); }) +
         said(from_cat,
              [](Request& request) { request.mutable_get_leaderboard()->set_game("pool"); });
}

std::string tournament_script() {
  std::string script = said(from_ann, [](Request& request) {
    request.mutable_create_tournament()->set_name("Cup");
    request.mutable_create_tournament()->set_capacity(4);
    request.mutable_create_tournament()->mutable_setup()->set_game("ripple");
  });
  const std::string id = last_answer(script, v1::ServerMessage::kTournament).tournament().id();
  const auto act = [&](ScriptStep who, v1::TournamentAction::Verb verb) {
    return said(who, [&](Request& request) {
      request.mutable_tournament_action()->set_tournament(id);
      request.mutable_tournament_action()->set_verb(verb);
    });
  };
  const auto ready = [](Request& request) { request.mutable_set_ready()->set_ready(true); };
  return script + pause_of(1) + act(from_bob, v1::TournamentAction::VERB_ENTER) +
         act(from_cat, v1::TournamentAction::VERB_ENTER) + pause_of(1) +
         act(from_ann, v1::TournamentAction::VERB_START) + pause_of(56) + said(from_bob, ready) +
         said(from_cat, ready) + pause_of(2) +
         said(from_cat, [](Request& request) { request.mutable_leave_room(); }) +
         said(from_ann, [](Request& request) { request.mutable_list_tournaments(); });
}

std::string community_script() {
  const std::string bob = identity_of(1).id();
  return said(from_ann, [](Request& request) { request.mutable_relate()->set_player("bob"); }) +
         said(from_bob, [](Request& request) { request.mutable_relate()->set_player("Ann"); }) +
         pause_of(2) +
         said(from_ann,
              [&](Request& request) {
                request.mutable_challenge()->set_player(bob);
                request.mutable_challenge()->mutable_setup()->set_game("blobs");
              }) +
         said(from_ann,
              [](Request& request) {
                request.mutable_chat()->set_channel(v1::Chat::CHANNEL_ROOM);
                request.mutable_chat()->set_text("Zoë?");
              }) +
         said(from_cat, [&](Request& request) {
           request.mutable_report()->set_player(bob);
           request.mutable_report()->set_reason("rude");
         });
}

std::vector<std::string> client_seeds() {
  const auto ping = [](Request& request) { request.mutable_ping()->set_token(1); };
  v1::Hello hello;
  hello.set_protocol(protocol::protocol_version);
  hello.set_name("ANN");
  std::vector<std::string> seeds{room_script(),
                                 party_script(),
                                 records_script(),
                                 tournament_script(),
                                 community_script(),
                                 said(before_hello, ping) + said(before_welcome, ping) +
                                     bytes_field(within_hello, hello.SerializeAsString())};
  for (const Game* game : catalogue()) {
    for (const Mode& mode : game->modes) {
      seeds.push_back(match_script(*game, mode));
    }
  }
  return seeds;
}

bool run_client_messages(std::string_view script) {
  ScriptedArcade arcade;
  arcade.play(script);
  return arcade.check();
}

}  // namespace

const Target client_messages_target{"client_messages", Shape::protobuf, 4096, client_seeds,
                                    run_client_messages};

}  // namespace orbcade::fuzz
