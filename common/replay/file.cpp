#include "common/replay/file.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/os/files.hpp"
#include "common/replay/messages.hpp"
#include "orbcade/v1/replay.pb.h"

namespace orbcade::replay {
namespace {

constexpr int ticks_per_block = 60 * ticks_per_second;

std::string header_block(const Header& header) {
  v1::ReplayBlock block;
  v1::ReplayHeader& message = *block.mutable_header();
  message.set_match(header.match);
  to_message(header.setup, *message.mutable_setup());
  message.set_key(header.key.data(), header.key.size());
  for (const Player& player : header.players) {
    to_message(player, *message.add_players());
  }
  message.set_started(header.started);
  message.set_release(header.release);
  message.set_rated(header.rated);
  message.set_listed(header.listed);
  message.set_daily(header.daily);
  return block.SerializeAsString();
}

std::string events_block(const Events& events) {
  v1::ReplayBlock block;
  block.set_end_tick(number(events.end));
  Tick previous{};
  for (const TimedInput& timed : events.inputs) {
    const std::size_t size = significant_values(timed.input);
    block.add_input_gaps(timed.tick - std::exchange(previous, timed.tick));
    block.add_input_kinds(timed.input.kind * max_seats + number(timed.seat));
    block.add_input_sizes(static_cast<std::uint32_t>(size));
    block.mutable_input_values()->Add(timed.input.values.begin(),
                                      timed.input.values.begin() + size);
  }
  block.mutable_hashes()->Add(events.hashes.begin(), events.hashes.end());
  for (const ChatLine& line : events.chat) {
    v1::ReplayChat& chat = *block.add_chat();
    chat.set_tick(number(line.tick));
    chat.set_name(line.name);
    chat.set_text(line.text);
  }
  if (events.result) {
    to_message(*events.result, *block.mutable_result());
  }
  return block.SerializeAsString();
}

// Leaves the first half of the inputs and chat in `events`, and returns the rest.
Events take_second_half(Events& events) {
  const auto take_from = [](auto& items, std::size_t kept) {
    auto taken = std::decay_t<decltype(items)>(items.begin() + kept, items.end());
    items.resize(kept);
    return taken;
  };
  Events rest{.inputs = take_from(events.inputs, events.inputs.size() / 2),
              .chat = take_from(events.chat, events.chat.size() / 2),
              .end = events.end,
              .result = std::exchange(events.result, std::nullopt)};
  events.end = rest.inputs.empty() ? rest.end : rest.inputs.front().tick;
  const std::size_t later =
      number(rest.end) / ticks_between_hashes - number(events.end) / ticks_between_hashes;
  rest.hashes = take_from(events.hashes, events.hashes.size() - later);
  return rest;
}

// One block, or more if that would be too large to read: a paused match can hold hours of chat.
std::string write_events(const Events& events, BlockWriter& writer, bool compress) {
  const std::string content = events_block(events);
  if (content.size() <= max_block_bytes || (events.inputs.size() < 2 && events.chat.size() < 2)) {
    return writer.block(content, compress);
  }
  Events first = events;
  const Events second = take_second_half(first);
  const std::string bytes = write_events(first, writer, compress);
  return bytes + write_events(second, writer, compress);
}

std::string write_blocks(const Replay& replay, BlockWriter& writer) {
  std::string bytes = writer.block(header_block(replay.header), true);
  auto input = replay.inputs.begin();
  auto chat = replay.chat.begin();
  std::size_t hash = 0;
  // A file cut off just after its header has not even the first hash, and no block to write.
  bool last = replay.hashes.empty();
  for (Tick from{}; !last; from = from + ticks_per_block) {
    Events part;
    part.end = std::min(replay.end, from + ticks_per_block);
    last = part.end == replay.end;
    for (; input != replay.inputs.end() && (last || input->tick < part.end); ++input) {
      part.inputs.push_back(*input);
    }
    for (; chat != replay.chat.end() && (last || chat->tick < part.end); ++chat) {
      part.chat.push_back(*chat);
    }
    for (; static_cast<int>(hash) * ticks_between_hashes <= number(part.end); ++hash) {
      part.hashes.push_back(replay.hashes.at(hash));
    }
    part.result = last ? replay.result : std::nullopt;
    bytes += write_events(part, writer, true);
  }
  return bytes;
}

void require(bool holds, std::string_view complaint) {
  if (!holds) {
    throw BadInput(std::string(complaint));
  }
}

Header read_header(const v1::ReplayBlock& block) {
  const v1::ReplayHeader& message = block.header();
  Header header{message.match(), from_message(message.setup())};
  // Left to their defaults, these would mean other rules in a later release.
  require(!header.setup.mode.empty() && header.setup.rules_version > 0,
          "the header does not name its mode and rules version");
  require(message.key().size() == header.key.size(), "the header has no 32-byte key");
  std::copy(message.key().begin(), message.key().end(), header.key.begin());
  require(message.players_size() == header.setup.seats && header.setup.seats > 0,
          "the header does not name a player for each seat");
  for (const v1::Player& player : message.players()) {
    header.players.push_back(from_message(player));
  }
  header.started = message.started();
  header.release = message.release();
  header.rated = message.rated();
  header.listed = message.listed();
  header.daily = message.daily();
  return header;
}

std::vector<TimedInput> read_inputs(const v1::ReplayBlock& block, Tick from) {
  const int count = block.input_gaps_size();
  require(block.input_kinds_size() == count && block.input_sizes_size() == count,
          "its columns of inputs differ in length");
  std::vector<TimedInput> inputs(count);
  std::int64_t tick = 0;
  int value = 0;
  for (int position = 0; position < count; ++position) {
    tick += block.input_gaps(position);
    const std::uint32_t kind = block.input_kinds(position);
    const std::uint32_t size = block.input_sizes(position);
    require(tick >= number(from) && tick <= block.end_tick(), "an input lies outside its ticks");
    require(kind / max_seats <= 255, "an input's kind is out of range");
    require(size <= max_input_values && value + static_cast<int>(size) <= block.input_values_size(),
            "an input has too many values");
    TimedInput& timed = inputs[position];
    timed = {static_cast<Tick>(tick),
             seat_at(kind % max_seats),
             {static_cast<std::uint8_t>(kind / max_seats)}};
    std::copy_n(block.input_values().begin() + value, size, timed.input.values.begin());
    value += static_cast<int>(size);
  }
  return inputs;
}

// Adds all of the block or, if it throws, none.
void read_events(const v1::ReplayBlock& block, Replay& replay) {
  require(!replay.result, "it comes after the result");
  require(block.end_tick() >= number(replay.end), "it goes back in time");
  require(block.end_tick() <= max_match_ticks, "it passes the limit of three hours");
  require(static_cast<int>(replay.hashes.size()) + block.hashes_size() ==
              block.end_tick() / ticks_between_hashes + 1,
          "it does not have a hash for each second");
  require(replay.inputs.size() + block.input_gaps_size() <= max_inputs,
          "it passes the limit of three million inputs");
  require(replay.chat.size() + block.chat_size() <= max_chat_lines,
          "it passes the limit of 2000 lines of chat");
  const std::vector<TimedInput> inputs = read_inputs(block, replay.end);
  if (block.has_result()) {
    require(block.result().ticks() == block.end_tick() &&
                block.result().seats_size() == replay.header.setup.seats,
            "its result does not fit the match");
    replay.result = from_message(block.result());
  }
  replay.inputs.insert(replay.inputs.end(), inputs.begin(), inputs.end());
  replay.hashes.insert(replay.hashes.end(), block.hashes().begin(), block.hashes().end());
  for (const v1::ReplayChat& chat : block.chat()) {
    replay.chat.push_back({Tick{chat.tick()}, chat.name(), chat.text()});
  }
  replay.end = Tick{block.end_tick()};
}

bool read_block(BlockReader& reader, auto use) {
  const std::size_t position = reader.position();
  const std::optional<std::string> content = reader.next();
  if (!content) {
    return false;
  }
  try {
    v1::ReplayBlock block;
    require(block.ParseFromString(*content), "it is not a ReplayBlock message");
    use(block);
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("the block at byte {} is invalid: {}", position, fault.what()));
  }
  return true;
}

Replay read_blocks(std::string_view bytes, bool forgive_damage) {
  BlockReader reader(bytes);
  Replay replay;
  require(
      read_block(reader, [&](const v1::ReplayBlock& block) { replay.header = read_header(block); }),
      "the replay is cut off before the end of its header");
  try {
    while (read_block(reader, [&](const v1::ReplayBlock& block) { read_events(block, replay); })) {
    }
    require(!replay.result || reader.position() == bytes.size(),
            fmt::format("there are stray bytes after the result, from byte {}", reader.position()));
  } catch (const BadInput&) {
    if (!forgive_damage) {
      throw;
    }
  }
  return replay;
}

}  // namespace

std::string encode(const Replay& replay) {
  BlockWriter writer;
  return write_blocks(replay, writer);
}

Replay decode(std::string_view bytes) {
  return read_blocks(bytes, false);
}

Replay salvage(std::string_view bytes) {
  return read_blocks(bytes, true);
}

Replay load(const std::filesystem::path& file) {
  return decode(read_file(file, max_file_bytes));
}

void save(const Replay& replay, const std::filesystem::path& file) {
  write_file_atomically(file, encode(replay));
}

std::string Journal::begin(const Replay& so_far) {
  writer_ = {};
  return write_blocks(so_far, writer_);
}

std::string Journal::extend(const Events& events) {
  return write_events(events, writer_, false);
}

}  // namespace orbcade::replay
