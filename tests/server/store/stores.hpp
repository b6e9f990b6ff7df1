// Every test of the store runs against SQLite and against a real PostgreSQL.
#pragma once

#include "common/replay/messages.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/record_selfplay.hpp"
#include "server/store/erasure.hpp"
#include "server/store/postgres/remote.hpp"
#include "server/store/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/real_postgres.hpp"
#include "tests/support/tally.hpp"

namespace orbcade::testing {

inline constexpr std::int64_t new_year_2027 = 1'798'761'600;

inline RealPostgres& shared_postgres() {
  static RealPostgres postgres;
  return postgres;
}

struct Data {
  explicit Data(bool on_postgres)
      : url(on_postgres ? shared_postgres().new_database() : ""),
        paths(server::StorePaths::under(folder.path(), server::postgres_at(url))) {}

  std::unique_ptr<server::Store> open() const {
    return std::make_unique<server::Store>(tally::catalogue(), paths);
  }
  std::unique_ptr<server::Store> open_as_node() const {
    std::unique_ptr<server::Store> store = open();
    store->nodes().join({}, server::Lease::fenced);
    return store;
  }

  ScratchFolder folder;
  std::string url;
  server::StorePaths paths;
};

// A rated match between two accounts, whose ids are their names. The first wins.
inline replay::Replay match_between(const std::string& one, const std::string& other, int number) {
  replay::Replay played;
  for (std::uint64_t seed = 0; !played.result || played.result->outcome.winner != Seat{0}; ++seed) {
    played =
        replay::record_selfplay(tally::catalogue(), {.game = "tally", .mode = "boards", .seats = 2},
                                std::array{1, 1}, seed);
  }
  played.header.match = "match" + std::to_string(number);
  played.header.players = {{one, one}, {other, other}};
  played.header.started = new_year_2027 + number;
  played.header.rated = true;
  played.header.listed = true;
  return played;
}

inline v1::Room room_for(const replay::Replay& played, const std::string& code) {
  v1::Room room;
  room.set_code(code);
  room.set_match(played.header.match);
  room.mutable_options()->set_listed(played.header.listed);
  to_message(played.header.setup, *room.mutable_setup());
  for (const Player& player : played.header.players) {
    to_message(player, *room.add_seats()->mutable_player());
    room.add_members()->set_id(player.id);
  }
  return room;
}

// Begins the match in a room. Returns the bytes that complete its journal.
inline std::string begin_match(server::Store& store, const replay::Replay& played,
                               const std::string& code) {
  for (const Player& player : played.header.players) {
    store.accounts().log_in(player.id, player.name, new_year_2027);
  }
  server::OpenMatch open{replay::cut_at(played, Tick{0})};
  store.begin(room_for(played, code), open);
  replay::Events rest = static_cast<const replay::Events&>(played);
  rest.hashes.erase(rest.hashes.begin(), rest.hashes.begin() + std::ssize(open.so_far.hashes));
  return open.journal.extend(rest);
}

inline v1::MatchEnd play_through(server::Store& store, const replay::Replay& played) {
  store.journals().add(played.header.match, begin_match(store, played, "ROOM"), true);
  store.journals().flush();
  v1::MatchEnd end = store.finish(played.header.match, Reason::error);
  store.rooms().forget("ROOM");
  return end;
}

// Returns the damaged replays that it met.
inline std::vector<std::string> erase(server::Store& store, const std::string& id) {
  store.accounts().begin_erasing(id);
  std::vector<std::string> damaged;
  for (server::ErasureStep step; !step.done;) {
    step = server::erase_some_more(store, id);
    damaged.insert(damaged.end(), step.damaged.begin(), step.damaged.end());
  }
  return damaged;
}

}  // namespace orbcade::testing
