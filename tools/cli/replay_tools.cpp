#include <fmt/core.h>

#include <cmath>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/net/interfaces.hpp"
#include "common/os/files.hpp"
#include "common/os/process.hpp"
#include "common/replay/compare.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/state_json.hpp"
#include "common/replay/text_form.hpp"
#include "server/logic/arcade.hpp"
#include "server/runtime/host.hpp"
#include "tools/cli/out_files.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

constexpr std::size_t max_text_bytes = std::size_t{256} << 20;

// Runs `work`, and blames the file for whatever it finds wrong.
auto reading(const std::string& file, auto work) {
  try {
    return work();
  } catch (const BadInput& fault) {
    throw Wrong(file + ": " + fault.what());
  }
}

replay::Replay load_replay(const std::string& file) {
  replay::Replay stored = reading(file, [&] { return replay::load(file); });
  if (!stored.complete()) {
    complain(fmt::format("{}: the file is cut off: it plays to tick {}", file, number(stored.end)));
  }
  return stored;
}

void require_tick(const ReplayOptions& options, const replay::Replay& stored) {
  if (Tick{options.tick} > stored.end) {
    throw BadInput(fmt::format("--tick {}: {} ends at tick {}", options.tick, options.file,
                               number(stored.end)));
  }
}

// For a file that was cut off: the state that it reaches, with no winner or reason.
Json line_of(const replay::Replay& stored) {
  replay::Replay ended = stored;
  if (!stored.complete()) {
    replay::rehash(catalogue(), ended, Reason::abandoned);
  }
  const replay::Header& header = stored.header;
  Json line = match_line(header.match, header.setup, header.players, *ended.result);
  if (!stored.complete()) {
    line["hash"] = to_hex(replay::verify(catalogue(), stored).hash);
    line["winner"] = nullptr;
    line["reason"] = nullptr;
  }
  return line;
}

int save_and_report(const replay::Replay& made, const std::string& out, Style style) {
  save_replay(made, out);
  print_match(line_of(made), style);
  return exit_good;
}

}  // namespace

int replay_info(const ReplayOptions& options, Style style) {
  const replay::Replay stored = load_replay(options.file);
  const replay::Header& header = stored.header;
  Json line = reading(options.file, [&] { return line_of(stored); });
  line["complete"] = stored.complete();
  line["rules_version"] = header.setup.rules_version;
  line["date"] = header.started == 0 ? Json() : Json(utc_time(header.started));
  line["release"] = header.release;
  line["settings"] = Json(header.setup.settings);
  line["inputs"] = stored.inputs.size();
  for (const Player& player : header.players) {
    line["players"].push_back({{"name", player.name},
                               {"id", player.id.empty() ? Json() : Json(player.id)},
                               {"bot_level", player.bot_level ? Json(*player.bot_level) : Json()}});
  }
  print_match(line, style);
  if (style == Style::people) {
    for (const char* key :
         {"match", "date", "release", "rules_version", "settings", "ticks", "inputs"}) {
      const Json& value = line[key];
      print_line(printable(fmt::format("  {:<14} {}", key,
                                       value.is_string() ? value.get<std::string>()
                                       : value.is_null() ? "none"
                                                         : value.dump())));
    }
    for (std::size_t seat = 0; seat < header.players.size(); ++seat) {
      print_line(fmt::format("  seat {:<9} {}", seat, line["seats"][seat].dump()));
    }
  }
  return exit_good;
}

int replay_state(const ReplayOptions& options, Style style) {
  const replay::Replay stored = load_replay(options.file);
  require_tick(options, stored);
  const Json state = reading(options.file, [&] {
    replay::Playback playback(catalogue(), stored);
    playback.run_to(Tick{options.tick});
    return replay::state_json(playback.world());
  });
  style == Style::json ? print_json(state) : print_line(state.dump(2));
  return exit_good;
}

int replay_dump(const ReplayOptions& options, Style /*style*/) {
  const replay::Replay stored = load_replay(options.file);
  const std::string text =
      reading(options.file, [&] { return replay::to_text(catalogue(), stored); });
  print_line(trimmed(text));
  return exit_good;
}

int replay_pack(const ReplayOptions& options, Style style) {
  check_apart(options.file, options.out);
  const replay::Packed packed = reading(options.file, [&] {
    const std::string text =
        read_file(options.file == "-" ? "/dev/stdin" : options.file, max_text_bytes);
    replay::Packed made = replay::from_text(catalogue(), text, options.rehash);
    // A text can hold more than a file may.
    replay::decode(replay::encode(made.replay));
    return made;
  });
  for (const std::string& warning : packed.warnings) {
    complain(options.file + ": " + warning);
  }
  return reading(options.file, [&] { return save_and_report(packed.replay, options.out, style); });
}

int replay_trim(const ReplayOptions& options, Style style) {
  check_apart(options.file, options.out);
  const replay::Replay stored = load_replay(options.file);
  require_tick(options, stored);
  replay::Replay part =
      Tick{options.tick} == stored.end ? stored : replay::cut_at(stored, Tick{options.tick});
  // The stored hashes stay, so that a fault before the cut still shows.
  const std::vector<std::uint64_t> hashes = part.hashes;
  reading(options.file, [&] { replay::rehash(catalogue(), part, Reason::limit); });
  std::copy_n(hashes.begin(), std::min(hashes.size(), part.hashes.size()), part.hashes.begin());
  return save_and_report(part, options.out, style);
}

int replay_diff(const ReplayOptions& options, Style style) {
  const replay::Replay first = load_replay(options.file);
  const replay::Replay second = load_replay(options.other);
  const std::optional<replay::Difference> difference =
      reading(options.file + " or " + options.other,
              [&] { return replay::compare(catalogue(), first, second); });
  if (!difference) {
    style == Style::json ? print_json({{"same", true}}) : print_line("same");
    return exit_good;
  }
  if (style == Style::json) {
    print_json({{"same", false},
                {"first_tick", number(difference->first_tick)},
                {"fields", difference->fields}});
    return exit_wrong;
  }
  print_line(fmt::format("they part at tick {} ({}), in:", number(difference->first_tick),
                         minutes_and_seconds(difference->first_tick)));
  for (const std::string& field : difference->fields) {
    print_line("  " + field);
  }
  return exit_wrong;
}

int replay_serve(const ReplayOptions& options, Style style) {
  // It passes the parser's check of the range.
  if (std::isnan(options.speed)) {
    throw BadInput("--speed must be a number");
  }
  const std::string room = "REPLAY";
  replay::Replay stored = load_replay(options.file);
  reading(options.file, [&] { replay::Playback(catalogue(), stored).run_to(stored.end); });
  hold_signals();
  const TemporaryFolder data;
  server::HostOptions hosting{protocol::parse_address(options.listen),
                              server::StorePaths::under(data.path())};
  hosting.arcade.clock_speed = options.speed;
  server::Host host(catalogue(), hosting, net::TlsContext::for_passing_server());
  host.with_arcade([&](server::Arcade& arcade, server::Context&) {
    arcade.rooms().screen(room, std::move(stored));
  });
  const protocol::Address& bound = host.address();
  const std::string invite = protocol::to_text(
      protocol::Invite{{net::reachable_host(bound.host), bound.port}, room, host.fingerprint()});
  style == Style::json
      ? print_json({{"game", protocol::to_text(bound)}, {"room", room}, {"invite", invite}})
      : print_line(
            fmt::format("ready game={} room={} invite={}", protocol::to_text(bound), room, invite));
  while (wait_for_signal(std::chrono::hours(1)) == Signal::none_in_time) {
  }
  return exit_good;
}

}  // namespace orbcade::cli
