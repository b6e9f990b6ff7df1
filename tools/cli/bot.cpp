// `bot` and `watch`.
#include "common/core/error.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/protocol/crypto.hpp"
#include "common/replay/messages.hpp"
#include "tools/cli/headless_client.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

// A room may be about to open when a script starts its players and spectators together.
constexpr std::chrono::seconds wait_for_room{5};

Json line_of_played(const session::PlayedMatch& played) {
  return match_line(played.info.id, played.info.setup, played.info.players, played.result);
}

void ask_for_match(session::Session& session, const std::string& room, const Setup& setup,
                   const BotOptions& options) {
  const int against_bot = options.against_bot;
  if (room.empty() && against_bot == 0) {
    if (session.queue().games().empty()) {
      session.quick_match(setup.game, setup.mode);
    }
    return;
  }
  v1::ClientMessage message;
  v1::CreateRoom& creation = room.empty() ? *message.mutable_create_room()
                                          : *message.mutable_join_room()->mutable_if_absent();
  to_message(setup, *creation.mutable_setup());
  creation.set_ready(true);
  creation.mutable_options()->set_rated(options.rated);
  if (against_bot != 0) {
    creation.add_bot_levels(against_bot);
  }
  if (!room.empty()) {
    message.mutable_join_room()->set_code(room);
    message.mutable_join_room()->set_ready(true);
  }
  session.send(message);
}

}  // namespace

int run_bot(const BotOptions& options, Style style) {
  const Setup setup = requested_setup(options.game);
  Setup checked = setup;
  complete_setup(catalogue(), checked);
  Setup standard{.game = setup.game, .mode = setup.mode, .seats = checked.seats};
  complete_setup(catalogue(), standard);
  if (options.rated && (options.against_bot != 0 || checked.seats != 2 || checked != standard)) {
    throw BadInput("--rated needs two people and the standard settings");
  }
  HeadlessClient client(options.server, "Bot",
                        {options.level, hash_of(protocol::secure_random_bytes(8)),
                         options.max_ticks > 0 ? Tick{options.max_ticks} : never});
  if (!setup.settings.empty() && client.room().empty() && options.against_bot == 0) {
    throw BadInput("--set needs --room or --against-bot: quick match has the standard settings");
  }
  session::Session& session = client.session();
  for (int played_so_far = 0; played_so_far < options.matches;) {
    // It asks once on each connection, unless that has brought it back into a match.
    int asked_on = -1;
    const session::PlayedMatch played = client.finish_match(
        [](const v1::Error& error) { throw std::runtime_error(error.message()); },
        [&] {
          const std::string& resumed = session.welcome().match();
          const bool resumes = !resumed.empty() && session.room() != nullptr &&
                               session.room()->match() == resumed && !session.match();
          const bool arriving = !resumed.empty() && session.room() == nullptr &&
                                session.reconnects() == 0 && !session.match() && played_so_far == 0;
          if (!resumes && !arriving &&
              std::exchange(asked_on, session.reconnects()) != session.reconnects()) {
            ask_for_match(session, client.room(), setup, options);
          }
        });
    if (played.info.setup.game != checked.game || played.info.setup.mode != checked.mode) {
      complain("first finished the " + played.info.setup.game + " match that this profile was in");
    } else if (!played.info.local_seats.empty()) {
      Json line = line_of_played(played);
      line["seat"] = number(played.info.local_seats.front());
      line["corrections"] = played.corrections;
      line["reconnects"] = played.reconnects;
      print_match(line, style);
      ++played_so_far;
    }
  }
  session.leave_room();
  return exit_good;
}

int run_watch(const ServerChoice& server, Style style) {
  HeadlessClient client(server, "Watcher", {});
  if (client.room().empty()) {
    throw BadInput("name the room, with --room or in the invite");
  }
  const Instant give_up = Clock::now() + wait_for_room;
  Instant next_try;
  const session::PlayedMatch watched = client.finish_match(
      [&](const v1::Error& error) {
        if (error.code() != v1::Error::CODE_NOT_FOUND ||
            (Clock::now() > give_up && !client.session().match())) {
          throw std::runtime_error(error.message());
        }
      },
      [&] {
        if (client.session().room() == nullptr && Clock::now() >= next_try) {
          next_try = Clock::now() + std::chrono::milliseconds(250);
          client.session().join_room(client.room(), true);
        }
      });
  print_match(line_of_played(watched), style);
  return exit_good;
}

}  // namespace orbcade::cli
