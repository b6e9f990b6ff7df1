// Corrections and stalls over real sockets, at 150 ms with 30 ms of jitter and 2% loss each way.
// The server and the players are in two network namespaces, and all the rooms play at once. Each
// plays two matches: the server learns the line in the first, and has adapted by the second.
//
//   bench_network [ROOMS [GAME[:DELAY]...]]
#include <fmt/core.h>

#include <deque>

#include "client/network/network.hpp"
#include "client/session/bot_player.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"
#include "tests/bench/network/poor_line.hpp"
#include "tests/support/child.hpp"
#include "tests/support/files.hpp"

namespace orbcade::bench {
namespace {

using namespace std::chrono_literals;
using testing::Words;

constexpr Impairment impairment{75ms, 30ms, 0.02};
constexpr int bot_level = 2;
constexpr int longest_match_ticks = 4 * 60 * ticks_per_second;
constexpr std::size_t matches_each = 2;
constexpr Duration frame_time = 16ms;
constexpr Duration slow_frame_time = 50ms;
constexpr Duration arrival_gap = 20ms;

struct Measured {
  session::PlayedMatch match;
  int stalls = 0;
  Duration stalled{};
};

struct Contestant {
  Contestant(session::Dialer dialer, std::string game_name, int position)
      : game(std::move(game_name)),
        session(catalogue(), std::move(dialer),
                {protocol::Identity::generate(), fmt::format("Bot {}", position)}),
        bot(session, {bot_level, static_cast<std::uint64_t>(position)}) {
    v1::ClientMessage message;
    v1::JoinRoom& join = *message.mutable_join_room();
    join.set_code(fmt::format("ROOM-{}", position / 2));
    join.set_ready(true);
    join.mutable_if_absent()->set_ready(true);
    const std::size_t colon = game.find(':');
    const int delay =
        colon == std::string::npos ? default_delay_ticks : std::stoi(game.substr(colon + 1));
    to_message(
        Setup{.game = game.substr(0, colon), .delay = delay, .max_ticks = longest_match_ticks},
        *join.mutable_if_absent()->mutable_setup());
    session.send(message);
  }

  // True once, when its last match ends.
  bool update() {
    std::optional<session::PlayedMatch> ended = bot.update(Clock::now());
    session.retry();
    if (!ended) {
      return false;
    }
    played.push_back({std::move(*ended), session.match()->stalls(), session.match()->stalled()});
    v1::ClientMessage message;
    message.mutable_set_ready()->set_ready(played.size() < matches_each);
    session.send(message);
    return played.size() == matches_each;
  }

  std::string game;
  session::Session session;
  session::BotPlayer bot;
  std::vector<Measured> played;
};

void report(const std::string& game, std::size_t nth, const std::deque<Contestant>& contestants) {
  double boards = 0;
  double corrected = 0;
  double corrections = 0;
  double stalls = 0;
  double played_seconds = 0;
  double stalled_seconds = 0;
  int reconnects = 0;
  for (const Contestant& one : contestants) {
    if (one.game == game && one.played.size() > nth) {
      const Measured& measured = one.played[nth];
      boards += 1;
      corrected += measured.match.corrections > 0 ? 1 : 0;
      corrections += measured.match.corrections;
      played_seconds += 1.0 * number(measured.match.result.ticks) / ticks_per_second;
      stalls += measured.stalls;
      stalled_seconds += to_seconds(measured.stalled);
      reconnects += measured.match.reconnects;
    }
  }
  fmt::print("{:<9} {:>5} {:>7.0f} {:>7.0f} {:>11.1f} {:>11.3f} {:>7.2f} {:>9.3f} {:>10}\n", game,
             nth + 1, boards, played_seconds / boards, 100 * corrected / boards,
             corrections / boards, stalls / boards, 100 * stalled_seconds / played_seconds,
             reconnects);
}

void play(const protocol::Address& server, int rooms, const Words& games) {
  session::Network network;
  std::deque<Contestant> contestants;
  const std::size_t everyone = games.size() * 2 * rooms;
  const Instant start = Clock::now();
  const Instant give_up =
      start + arrival_gap * everyone + 90s +
      std::chrono::seconds(matches_each * longest_match_ticks / ticks_per_second);
  int frames = 0;
  int slow_frames = 0;
  Duration longest_frame{};
  for (std::size_t finished = 0; finished < everyone && Clock::now() < give_up;) {
    const Instant frame = Clock::now();
    while (contestants.size() < everyone && start + arrival_gap * contestants.size() < frame) {
      contestants.emplace_back(network.dialer(server), games[contestants.size() / 2 % games.size()],
                               static_cast<int>(contestants.size()));
    }
    for (Contestant& one : contestants) {
      finished += one.update() ? 1 : 0;
    }
    std::this_thread::sleep_until(frame + frame_time);
    ++frames;
    longest_frame = std::max(longest_frame, Clock::now() - frame);
    slow_frames += Clock::now() - frame > slow_frame_time ? 1 : 0;
  }
  fmt::print(
      "# Each figure is for one player in one match.\n"
      "# game    match players seconds corrected_% corrections  stalls stalled_% reconnects\n");
  for (const std::string& game : games) {
    for (std::size_t nth = 0; nth < matches_each; ++nth) {
      report(game, nth, contestants);
    }
  }
  fmt::print(
      "# Of {} frames, {} took over {} ms and the longest {} ms, on top of the line's delay.\n",
      frames, slow_frames, to_milliseconds(slow_frame_time), to_milliseconds(longest_frame));
}

void measure(const Words& arguments) {
  const int rooms = arguments.empty() ? 100 : std::stoi(arguments[0]);
  Words games(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
  for (const Game* game : arguments.size() > 1 ? Catalogue{} : catalogue()) {
    if (game->modes.front().pacing != Pacing::turns) {
      games.emplace_back(game->name);
    }
  }
  const testing::ScratchFolder folder;
  const protocol::Address address{std::string(far_address)};
  std::optional<testing::Child> server;
  const PoorLine line(impairment, [&] {
    server.emplace(Words{testing::program("orbcade-server"), "--listen", protocol::to_text(address),
                         "--http", "127.0.0.1:0", "--data", folder / "data", "--max-per-address",
                         "0", "--log-level", "warning"});
    server->wait_for("ready game=");
  });
  play(address, rooms, games);
}

}  // namespace
}  // namespace orbcade::bench

int main(int argc, char** argv) {
  try {
    orbcade::bench::measure({argv + 1, argv + argc});
  } catch (const std::exception& fault) {
    fmt::print(stderr, "bench_network: {}\n", fault.what());
    return 1;
  }
}
