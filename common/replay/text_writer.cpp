#include <fmt/core.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/replay/json_fields.hpp"
#include "common/replay/text_form.hpp"

namespace orbcade::replay {
namespace {

Json header_line(const Header& header) {
  const Setup& setup = header.setup;
  Json players = Json::array();
  for (const Player& player : header.players) {
    Json& entry = players.emplace_back(Json{{"name", player.name}, {"id", player.id}});
    if (player.bot_level) {
      entry["bot_level"] = *player.bot_level;
    }
    if (player.bot_style != BotStyle::usual) {
      entry["bot_style"] = static_cast<int>(player.bot_style);
    }
    if (player.avatar != 0) {
      entry["avatar"] = player.avatar;
    }
  }
  Json settings = Json::object();
  for (const auto& [key, value] : setup.settings) {
    settings[key] = value;
  }
  return {{"format", text_format_version},
          {"game", setup.game},
          {"mode", setup.mode},
          {"rules_version", setup.rules_version},
          {"settings", settings},
          {"level", setup.level},
          {"delay", setup.delay},
          {"max_ticks", setup.max_ticks},
          {"key", to_hex(std::string(header.key.begin(), header.key.end()))},
          {"players", players},
          {"match", header.match},
          {"started", header.started},
          {"release", header.release},
          {"rated", header.rated},
          {"listed", header.listed},
          {"daily", header.daily}};
}

Json input_line(const Mode& mode, const TimedInput& timed) {
  const InputSpec* spec = find_input(mode.inputs, timed.input.kind);
  if (spec == nullptr) {
    throw BadInput(fmt::format("the input at tick {} is of an unknown kind, {}", number(timed.tick),
                               timed.input.kind));
  }
  Json input{{"do", spec->name}};
  for (std::size_t position = 0; position < spec->values.size(); ++position) {
    input[std::string(spec->values[position].name)] = timed.input.values.at(position);
  }
  return {{"tick", number(timed.tick)}, {"seat", number(timed.seat)}, {"input", input}};
}

Json end_line(const Replay& replay) {
  Json line{{"end", number(replay.end)}};
  if (const std::optional<Result>& result = replay.result) {
    Json seats = Json::array();
    for (const Result::Figures& figures : result->seats) {
      Json& seat = seats.emplace_back(Json::object());
      for (const auto& [name, value] : figures) {
        seat[name] = value;
      }
    }
    const std::optional<Seat> winner = result->outcome.winner;
    line["result"] = {{"hash", to_hex(result->hash)},
                      {"winner", winner ? Json(number(*winner)) : Json()},
                      {"reason", name(result->outcome.reason)},
                      {"seats", seats}};
    if (result->outcome.teams) {
      line["result"]["teams"] = true;
    }
  }
  return line;
}

}  // namespace

std::string to_text(Catalogue games, const Replay& replay) {
  Setup setup = replay.header.setup;
  const Mode& mode = complete_setup(games, setup);
  std::vector<std::pair<Tick, std::string>> lines;
  for (const std::uint64_t hash : replay.hashes) {
    const int tick = static_cast<int>(lines.size()) * ticks_between_hashes;
    lines.emplace_back(Tick{tick}, to_line({{"tick", tick}, {"hash", to_hex(hash)}}));
  }
  for (const ChatLine& chat : replay.chat) {
    lines.emplace_back(
        chat.tick,
        to_line({{"tick", number(chat.tick)}, {"name", chat.name}, {"chat", chat.text}}));
  }
  for (const TimedInput& timed : replay.inputs) {
    lines.emplace_back(timed.tick, to_line(input_line(mode, timed)));
  }
  std::stable_sort(lines.begin(), lines.end(),
                   [](const auto& one, const auto& other) { return one.first < other.first; });
  std::string text = to_line(header_line(replay.header));
  for (const auto& line : lines) {
    text += line.second;
  }
  return text + to_line(end_line(replay));
}

}  // namespace orbcade::replay
