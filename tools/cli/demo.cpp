#include <fmt/core.h>

#include <deque>

#include "client/network/network.hpp"
#include "client/session/bot_player.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/os/files.hpp"
#include "common/protocol/crypto.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "server/runtime/host.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

constexpr double demo_clock_speed = 40;
constexpr int demo_level = 2;
// On a slow machine the bots resign, so that the demo keeps to half a minute.
constexpr std::chrono::seconds demo_play_time{22};
constexpr std::chrono::seconds demo_time{28};

struct DemoBot {
  DemoBot(session::Network& network, const server::Host& host, const std::string& name)
      : session(catalogue(), network.dialer(host.address()),
                {protocol::Identity::generate(), name, host.fingerprint()}),
        player(session, {demo_level, hash_of(protocol::secure_random_bytes(8))}) {}

  session::Session session;
  session::BotPlayer player;
  std::optional<session::PlayedMatch> played;
};

void play_until_done(std::deque<DemoBot>& bots, session::Network& network) {
  const Instant start = Clock::now();
  const Progress progress("finished", bots.size() / 2);
  progress.show(0);
  for (std::size_t done = 0; done < bots.size();) {
    network.wait(std::chrono::milliseconds(2));
    for (DemoBot& bot : bots) {
      const Instant now = Clock::now();
      if (now - start > demo_play_time) {
        bot.player.resign_now();
      }
      if (std::optional<session::PlayedMatch> played = bot.player.update(now)) {
        bot.played = std::move(played);
        progress.show(++done / 2);
      }
      if (bot.session.status() == session::Status::failed) {
        throw std::runtime_error(bot.session.failure().message.text());
      }
      if (now - start > demo_time) {
        throw std::runtime_error("the demo's matches did not finish in time");
      }
    }
  }
}

}  // namespace

int run_demo(const std::string& out, Style style) {
  const TemporaryFolder data;
  server::HostOptions options{.paths = server::StorePaths::under(data.path())};
  options.arcade.clock_speed = demo_clock_speed;
  server::Host host(catalogue(), options, net::TlsContext::for_passing_server());
  if (style == Style::people) {
    print_line(fmt::format("Two bots play each game on a server at {}, at {} times the speed.",
                           protocol::to_text(host.address()), demo_clock_speed));
  }
  session::Network network;
  std::deque<DemoBot> bots;
  for (const Game* game : catalogue()) {
    for (const std::string_view side : {"A", "B"}) {
      bots.emplace_back(network, host, fmt::format("{} bot {}", game->name, side))
          .session.quick_match(game->name);
    }
  }
  play_until_done(bots, network);

  bool all_good = true;
  for (std::size_t first = 0; first < bots.size(); first += 2) {
    const session::PlayedMatch& played = *bots[first].played;
    const std::string& id = played.info.id;
    std::string bytes;
    host.with_reader(
        [&](server::Store& store) { bytes = store.replay_bytes(id, utc_day(std::time(nullptr))); });
    const replay::Verdict verdict = replay::verify(catalogue(), replay::decode(bytes));
    const bool verified = verdict.error.empty() && verdict.hash == played.result.hash &&
                          verdict.hash == bots[first + 1].played->result.hash;
    Json line = match_line(id, played.info.setup, played.info.players, played.result);
    line["verified"] = verified;
    if (!out.empty()) {
      const auto file = std::filesystem::path(out) / (id + std::string(replay::extension));
      write_file_atomically(file, bytes);
      line["file"] = file.string();
    }
    print_match(line, style);
    if (!verified) {
      complain(fmt::format("the replay of match {} does not verify: {}", id, verdict.error));
    }
    all_good = all_good && verified;
  }
  if (style == Style::people && all_good) {
    print_line("Each replay was played again and gave the hash that both of its bots saw.");
    print_line(out.empty() ? "Add --out DIR to keep the replays."
                           : "The replays are in " + out + ".");
  }
  return all_good ? exit_good : exit_wrong;
}

}  // namespace orbcade::cli
