// The limits on files, and on what people type.
#include "common/core/toml_depth.hpp"
#include "common/games/bubbles/levels/level.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/protocol/identity.hpp"
#include "common/protocol/invite.hpp"
#include "common/protocol/user_text.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/text_form.hpp"
#include "server/ops/config/config.hpp"
#include "tests/system/e2e/programs.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

constexpr int kib = 1 << 10;
constexpr int mib = 1 << 20;

std::string padded(std::string text, int size, char padding = ' ') {
  text.resize(size, padding);
  return text;
}

replay::Replay blank_replay(int ticks) {
  replay::Replay blank = replay::from_text(catalogue(), R"({"game":"blobs"})", true).replay;
  static_cast<replay::Events&>(blank) = {.end = Tick{ticks}};
  blank.hashes.resize(ticks / replay::ticks_between_hashes + 1);
  return blank;
}

std::string journal_with_inputs(int inputs) {
  replay::Journal journal;
  std::string bytes = journal.begin(blank_replay(0));
  for (int left = inputs; left > 0; left -= 100'000) {
    bytes += journal.extend({.inputs = std::vector<TimedInput>(std::min(left, 100'000))});
  }
  return bytes;
}

TEST_CASE_METHOD(UnderMemoryCap, "a replay's size, length, inputs and chat are limited") {
  const auto unpack = [](int blocks_of_a_mib, int last_block) {
    replay::BlockWriter writer;
    std::string bytes;
    for (int block = 0; block <= blocks_of_a_mib; ++block) {
      bytes += writer.block(std::string(block < blocks_of_a_mib ? mib : last_block, 'x'), true);
    }
    for (replay::BlockReader reader(bytes); reader.next();) {
    }
  };
  check_thrown_edge(mib, "at most 1048576 bytes", [&](int size) { unpack(0, size); });
  check_thrown_edge(32 * mib, "unpacks to more", [&](int size) { unpack(32, size - 32 * mib); });
  check_thrown_edge(648'000, "three hours",
                    [](int ticks) { replay::decode(replay::encode(blank_replay(ticks))); });
  check_thrown_edge(3'000'000, "three million inputs",
                    [](int inputs) { replay::decode(journal_with_inputs(inputs)); });
  check_thrown_edge(2000, "2000 lines of chat", [](int lines) {
    replay::Replay chatty = blank_replay(1);
    chatty.chat.resize(lines);
    replay::decode(replay::encode(chatty));
  });

  const ScratchFolder folder;
  write_text(folder / "large", padded(replay::encode(blank_replay(1)), 32 * mib));
  CHECK_THROWS_WITH(replay::load(folder / "large"), ContainsSubstring("the block at byte"));
  std::filesystem::resize_file(folder / "large", 32 * mib + 1);
  CHECK_THROWS_WITH(replay::load(folder / "large"), ContainsSubstring("limit of 33554432 bytes"));
}

TEST_CASE_METHOD(UnderMemoryCap, "a minute that holds more than one block can is split") {
  replay::Replay busy = blank_replay(200);
  const replay::ChatLine longest{Tick{70}, times(24, "\U0001F600"), times(240, "\U0001F600")};
  busy.chat.assign(replay::max_chat_lines, longest);
  for (int count = 0; count < 60'000; ++count) {
    busy.inputs.push_back({Tick{count / 300}, Seat{1}, {20, {INT32_MIN, count, 0, INT32_MAX}}});
  }
  CHECK((replay::decode(replay::encode(busy)) == busy));

  replay::Journal journal;
  const std::string start = journal.begin(blank_replay(0));
  replay::Events rest = busy;
  rest.hashes.erase(rest.hashes.begin());
  CHECK((replay::decode(start + journal.extend(rest)) == busy));
}

TEST_CASE_METHOD(UnderMemoryCap, "JSON lines are limited in length and depth") {
  check_thrown_edge(64 * kib, "limit of 65536 bytes",
                    [](int size) { replay::parse_object(padded("{}", size)); });
  check_thrown_edge(16, "nests deeper", [](int depth) {
    replay::parse_object(times(depth, "{\"a\":") + "1" + times(depth, "}"));
  });
  const ScratchFolder folder;
  const auto converts = [&](std::string_view start, const Words& command) {
    return [&folder, start, command](int size) {
      write_text(folder / "text", start);
      std::filesystem::resize_file(folder / "text", size);
      // Its first line is bad, which is noticed only if the file is read.
      const std::string output = run_cli(command).output;
      return output.find("line 1: ") == std::string::npos ? "not read: " + output : "";
    };
  };
  check_edge(256 * mib, "limit of 268435456 bytes",
             converts("?\n", {"replay", "pack", folder / "text", "--out", folder / "packed"}));
  check_edge(64 * mib, "may be 64 MiB", converts("\xFF\xFE", {"sim", "blobs", folder / "text"}));
}

TEST_CASE_METHOD(UnderMemoryCap, "level files are limited") {
  const std::string level = "[Level]\n1\n";
  check_thrown_edge(mib, "at most 1048576 bytes",
                    [&](int size) { bubbles::read_level(padded(level, size, '\n')); });
  check_thrown_edge(1000, "at most 1000 levels",
                    [&](int count) { bubbles::read_level(times(count, level)); });
  check_thrown_edge(10, "at most 10 rows",
                    [](int rows) { bubbles::read_level("[Level]\n" + times(rows, "1\n")); });
  check_thrown_edge(999, "from 1 to 999",
                    [&](int par) { bubbles::read_level(level + "par = " + std::to_string(par)); });
  for (const int letters : {40, 41}) {
    CHECK(bubbles::read_level(level + "name = " + times(letters, "a")).name.size() == 40);
  }
}

TEST_CASE_METHOD(UnderMemoryCap, "a setup is limited") {
  const auto check = [](int limit, const std::string& complaint, const auto& set) {
    check_thrown_edge(limit, complaint, [&](int value) {
      Setup setup{"bubbles"};
      set(setup, value);
      complete_setup(catalogue(), setup);
    });
  };
  check(4, "number of seats", [](Setup& setup, int seats) { setup.seats = seats; });
  check(648'000, "limit on ticks", [](Setup& setup, int ticks) { setup.max_ticks = ticks; });
  check(60, "the delay", [](Setup& setup, int delay) { setup.delay = delay; });
  check(-30, "the delay", [](Setup& setup, int negated) { setup.delay = -negated; });
  check(4096, "limit is 4096", [](Setup& setup, int size) { setup.level.resize(size); });
}

TEST_CASE_METHOD(UnderMemoryCap, "names, invites and keys are limited") {
  check_thrown_edge(24, "limit is 24",
                    [](int size) { protocol::clean_name(times(size, "\u00E9")); });
  check_thrown_edge(4, "too many accents",
                    [](int marks) { protocol::clean_name("q" + times(marks, "\u0301")); });
  check_thrown_edge(253, "not a host name",
                    [](int size) { protocol::parse_invite(times(size, "a")); });
  check_thrown_edge(24, "room code",
                    [](int size) { protocol::parse_invite("a/" + times(size, "a")); });
  const ScratchFolder folder;
  check_thrown_edge(4096, "4096", [&](int size) {
    write_text(folder / "key", padded(protocol::Identity::generate().export_text(), size));
    protocol::Identity::load_or_create(folder / "key");
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "a certificate's file is limited") {
  const ScratchFolder folder;
  net::TlsContext::for_server(folder / "own.pem");
  check_thrown_edge(mib, "limit of 1048576 bytes", [&](int size) {
    write_text(folder / "long.pem", padded(read_text(folder / "own.pem"), size, '\n'));
    net::TlsContext::for_server(folder / "long.pem");
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "a server's settings are limited") {
  const ScratchFolder folder;
  const auto load = [&](const std::string& text) {
    write_text(folder / "orbcade.toml", text);
    server::load_config({folder / "orbcade.toml", {}, {}});
  };
  check_thrown_edge(64 * kib, "limit of 65536 bytes", [&](int size) { load(padded("#", size)); });
  check_thrown_edge(48, "limit is 48", [&](int size) { load("name='" + times(size, "a") + "'"); });
  check_thrown_edge(500, "limit is 500",
                    [&](int size) { load("motd='" + times(size, "a") + "'"); });
  check_thrown_edge(4000, "4000 dots",
                    [&](int dots) { load("#" + times(dots + free_dots_in_a_line, ".")); });
  for (const std::string& deepest : {"a=" + times(64 * kib - 2, "["), times(4000, "a.") + "a=1",
                                     "[" + times(32'000, "a.") + "a]"}) {
    CHECK_THROWS_AS(load(deepest), BadInput);
  }
}

}  // namespace
}  // namespace orbcade::testing
