// Nodes behind HAProxy, with a crowd that keeps them busy.
#pragma once

#include <fmt/core.h>

#include "common/replay/playback.hpp"
#include "server/store/postgres/remote.hpp"
#include "server/store/store.hpp"
#include "tests/support/crowd.hpp"
#include "tests/support/real_postgres.hpp"
#include "tests/system/e2e/programs.hpp"

namespace orbcade::testing {

// Mostly boards, which last long and whose bots cost little. Neighbours want the same game.
inline std::string_view game_for(std::size_t guest) {
  const std::size_t pair = guest / 2 % 50;
  return pair == 0 ? "pool" : pair < 5 ? "ripple" : pair < 25 ? "bubbles" : "blobs";
}

// Its players resign within seconds, so that matches start and end all through every fault.
inline constexpr std::string_view brief_game = "ripple";
// Any sooner would be an abort, which is held back in the queue.
inline constexpr Tick brief_match{7 * ticks_per_second};

struct BusyArcade {
  BusyArcade(std::string database, int matches, int node_count)
      : url(std::move(database)), matches_at_once(matches) {
    std::string config = fmt::format(
        "global\n maxconn 2000\n nbthread 1\ndefaults\n mode tcp\n retries 3\n option redispatch\n"
        " timeout connect 2s\n timeout client 30s\n timeout server 30s\n timeout check 2s\n"
        "listen arcade\n bind 127.0.0.1:{}\n balance leastconn\n option httpchk GET /readyz\n",
        port);
    for (int node = 0; node < node_count; ++node) {
      const std::string game = "127.0.0.1:" + free_port();
      const std::string http = free_port();
      nodes.emplace_back(Words{"--database", url, "--listen", game, "--http", "127.0.0.1:" + http,
                               "--proxy-protocol", "true", "--max-per-address", "0",
                               "--public-address", "127.0.0.1:" + port});
      config += fmt::format(" server node{} {} {} check port {} inter 500ms fall 2 rise 1\n", node,
                            game, node == 0 ? "send-proxy" : "send-proxy-v2", http);
    }
    write_text(folder / "haproxy.cfg", config);
    balancer.emplace(haproxy(folder / "haproxy.cfg")).wait_for("Loading success");
    crowd.describe = [this] { return problems(); };
  }

  std::string problems() {
    std::string text;
    for (Guest& guest : crowd.guests) {
      if (!guest.is_playing()) {
        text += fmt::format("{} in match '{}': {} / {}\n", guest.identity.id(), guest.match_id(),
                            guest.session.failure().message.text(), guest.history);
      }
    }
    for (RealServer& node : nodes) {
      const std::string log = node.process().output();
      text += log.substr(log.size() - std::min<std::size_t>(log.size(), 3000));
    }
    return text;
  }

  // Whoever has finished asks for another, so that the load stays.
  void keep_busy() {
    for (std::size_t number = 0; number < crowd.guests.size(); ++number) {
      Guest& guest = crowd.guests[number];
      const bool is_idle = !guest.session.match() || guest.session.match()->result();
      if (is_idle && guest.is_online() && guest.session.queue().games().empty() &&
          Clock::now() >= next_request[number]) {
        next_request[number] = Clock::now() + std::chrono::seconds(1);
        guest.session.quick_match(game_for(number));
      }
    }
  }

  void run_until(std::string_view what, const std::function<bool()>& done) {
    crowd.run_until(what, [&] {
      keep_busy();
      return done();
    });
  }

  // Until every player has been seen to play on.
  void wait_for_play(std::string_view after, int seconds = 2) {
    const Instant start = Clock::now();
    std::vector<bool> seen(crowd.guests.size());
    std::vector<std::pair<std::string, Tick>> marks;
    marks.reserve(seen.size());
    for (const Guest& guest : crowd.guests) {
      marks.emplace_back(guest.match_id(), guest.session.match()
                                               ? guest.session.match()->confirmed().tick() +
                                                     seconds * ticks_per_second
                                               : Tick{0});
    }
    run_until(after, [&] {
      for (std::size_t number = 0; number < seen.size(); ++number) {
        const Guest& guest = crowd.guests[number];
        seen[number] =
            seen[number] || (guest.is_playing() &&
                             (guest.match_id() != marks[number].first ||
                              guest.session.match()->confirmed().tick() > marks[number].second));
      }
      return std::find(seen.begin(), seen.end(), false) == seen.end();
    });
    fmt::print("{}: all had played {} more seconds after {:.1f} s\n", after, seconds,
               to_seconds(Clock::now() - start));
  }

  void wait_for_adoption(std::string_view after, std::int64_t nodes_left) {
    const Instant start = Clock::now();
    run_until(after, [&] {
      return store.database().count("SELECT count(*) FROM nodes") == nodes_left &&
             store.database().count(
                 "SELECT count(*) FROM rooms WHERE node NOT IN (SELECT id FROM nodes)") == 0;
    });
    fmt::print("{}: its matches had new owners after {:.1f} s\n", after,
               to_seconds(Clock::now() - start));
  }

  void fill() {
    while (std::ssize(crowd.guests) < 2 * matches_at_once) {
      const bool is_brief = game_for(crowd.guests.size()) == brief_game;
      crowd.dial(nodes[0].invite(), "Bot", protocol::Identity::generate(),
                 is_brief ? brief_match : never);
      if (crowd.guests.size() % 50 == 0) {
        run_until("logins", [this] { return crowd.guests.back().is_online(); });
      }
    }
    wait_for_play("the start");
  }

  // No match may have been cut short before this.
  void wind_down() {
    // A resignation just after an outage, or at a match's start, would be void.
    wait_for_play("the last fault", 6);
    for (const Guest& guest : crowd.guests) {
      for (const session::PlayedMatch& played : guest.played) {
        CHECK((played.result.outcome.reason == Reason::played ||
               played.info.setup.game == brief_game));
      }
    }

    for (Guest& guest : crowd.guests) {
      guest.session.leave_queue();
      guest.bot.resign_now();
    }
    crowd.run_until("the end", [this] {
      return std::all_of(crowd.guests.begin(), crowd.guests.end(),
                         [](const Guest& guest) {
                           return !guest.session.match() ||
                                  (!guest.played.empty() &&
                                   guest.played.back().info.id == guest.match_id());
                         }) &&
             store.database().count("SELECT count(*) FROM rooms WHERE playing <> ''") == 0 &&
             store.database().count("SELECT count(*) FROM tickets") == 0;
    });
  }

  // The crowd goes on playing while a program is stopped or started.
  void meanwhile(const std::function<void()>& work) {
    const std::jthread crowd_thread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        crowd.play_frame();
      }
    });
    work();
  }

  std::string url;
  int matches_at_once;
  ScratchFolder folder;
  server::Store store{catalogue(),
                      server::StorePaths::under(folder.path(), server::postgres_at(url))};
  std::string port = free_port();
  std::deque<RealServer> nodes;
  std::optional<Child> balancer;
  Crowd crowd;
  std::map<std::size_t, Instant> next_request;
};

// Behind a frozen node, a player can be given a match, and win it by a resignation, with no word of
// either getting through. Their history has it.
inline std::vector<std::string> unseen_wins(const Guest& guest, const v1::Profile& profile) {
  std::vector<std::string> matches;
  for (const v1::PastMatch& past : profile.history()) {
    const v1::Result& result = past.result();
    if (guest.history.find(past.match()) == std::string::npos &&
        result.reason() == v1::REASON_RESIGNED &&
        past.players(static_cast<int>(result.winner())).id() == guest.identity.id()) {
      matches.push_back(past.match());
    }
  }
  return matches;
}

inline void check_every_result(BusyArcade& arcade) {
  std::map<std::string, int> witnesses;
  std::size_t all_unseen = 0;
  for (const Guest& guest : arcade.crowd.guests) {
    INFO(guest.history);
    for (const session::PlayedMatch& played : guest.played) {
      INFO("match " << played.info.id << " ended by " << name(played.result.outcome.reason));
      const replay::Replay stored =
          replay::decode(arcade.store.replay_bytes(played.info.id, "9999"));
      CHECK((stored.result == played.result));
      if (++witnesses[played.info.id] == 1) {
        CHECK(replay::verify(catalogue(), stored).error.empty());
      }
      const Reason reason = played.result.outcome.reason;
      CHECK((reason == Reason::played || reason == Reason::resigned));
    }
    const v1::Profile profile =
        arcade.store.results().profile(guest.session.welcome().you(), 0, true);
    const std::vector<std::string> unseen = unseen_wins(guest, profile);
    all_unseen += unseen.size();
    for (const std::string& match : unseen) {
      ++witnesses[match];
    }
    const v1::Rating rating = profile.ratings().empty() ? v1::Rating() : profile.ratings(0);
    std::vector<std::string> all = unseen;
    for (const session::PlayedMatch& played : guest.played) {
      all.push_back(played.info.id);
    }
    CHECK(profile.matches() == all.size());
    CHECK(rating.wins() + rating.losses() + rating.draws() ==
          std::ranges::count_if(all, [&](const std::string& match) {
            return !arcade.store.results().ending(match).value().has_voided();
          }));
  }
  CHECK(std::ssize(witnesses) >= arcade.matches_at_once);
  CHECK(std::all_of(witnesses.begin(), witnesses.end(),
                    [](const auto& match) { return match.second == 2; }));
  CHECK(arcade.store.database().count("SELECT count(*) FROM matches") == std::ssize(witnesses));
  CHECK(arcade.store.database().count("SELECT count(*) FROM journals") == 0);
  const std::int64_t rated =
      arcade.store.database().count("SELECT count(*) FROM matches WHERE rated = 1");
  CHECK(rated > 0);
  fmt::print("{} matches were played, {} of them rated; {} were won unseen\n", witnesses.size(),
             rated, all_unseen);
}

}  // namespace orbcade::testing
