#include "common/replay/messages.hpp"

#include "common/core/error.hpp"

namespace orbcade {
namespace {

Seat checked_seat(std::uint32_t seat) {
  if (seat >= max_seats) {
    throw BadInput("there is no seat " + std::to_string(seat));
  }
  return seat_at(seat);
}

}  // namespace

void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  google::protobuf::SetLogHandler(nullptr);
#endif
}

std::size_t significant_values(const Input& input) {
  std::size_t count = input.values.size();
  while (count > 0 && input.values[count - 1] == 0) {
    --count;
  }
  return count;
}

void to_message(const Setup& setup, v1::Setup& message) {
  message.Clear();
  message.set_game(setup.game);
  message.set_mode(setup.mode);
  message.set_rules_version(setup.rules_version);
  message.set_seats(setup.seats);
  for (const auto& [key, value] : setup.settings) {
    v1::Setting& setting = *message.add_settings();
    setting.set_key(key);
    setting.set_value(value);
  }
  message.set_level(setup.level);
  message.set_delay(setup.delay);
  message.set_max_ticks(setup.max_ticks);
}

Setup from_message(const v1::Setup& message) {
  Setup setup{message.game(), message.mode(), message.rules_version(), message.seats()};
  for (const v1::Setting& setting : message.settings()) {
    setup.settings[setting.key()] = setting.value();
  }
  setup.level = message.level();
  setup.delay = message.delay() == 0 ? setup.delay : message.delay();
  setup.max_ticks = message.max_ticks() == 0 ? setup.max_ticks : message.max_ticks();
  return setup;
}

void to_message(const TimedInput& timed, v1::Input& message) {
  message.set_tick(number(timed.tick));
  message.set_seat(number(timed.seat));
  message.set_kind(timed.input.kind);
  const auto& values = timed.input.values;
  message.mutable_values()->Assign(values.begin(),
                                   values.begin() + significant_values(timed.input));
}

TimedInput from_message(const v1::Input& message) {
  if (message.kind() > 255) {
    throw BadInput("there is no input of kind " + std::to_string(message.kind()));
  }
  if (message.values_size() > static_cast<int>(max_input_values)) {
    throw BadInput("an input has more than " + std::to_string(max_input_values) + " values");
  }
  if (message.tick() < 0 || message.tick() > max_match_ticks) {
    throw BadInput("no match has a tick " + std::to_string(message.tick()));
  }
  TimedInput timed{Tick{message.tick()},
                   checked_seat(message.seat()),
                   {static_cast<std::uint8_t>(message.kind())}};
  std::copy(message.values().begin(), message.values().end(), timed.input.values.begin());
  return timed;
}

void to_message(const Player& player, v1::Player& message) {
  message.Clear();
  message.set_id(player.id);
  message.set_name(player.name);
  if (player.bot_level) {
    message.set_bot_level(*player.bot_level);
  }
  message.set_bot_style(static_cast<std::uint32_t>(player.bot_style));
  message.set_avatar(player.avatar);
}

Player from_message(const v1::Player& message) {
  return {message.id(), message.name(),
          message.has_bot_level() ? std::optional(message.bot_level()) : std::nullopt,
          message.bot_style() < bot_style_names.size() ? static_cast<BotStyle>(message.bot_style())
                                                       : BotStyle::usual,
          message.avatar() <= max_avatar ? message.avatar() : 0};
}

void to_message(const Result& result, v1::Result& message) {
  message.Clear();
  message.set_ticks(number(result.ticks));
  message.set_hash(result.hash);
  if (result.outcome.winner) {
    message.set_winner(number(*result.outcome.winner));
  }
  message.set_reason(static_cast<v1::Reason>(result.outcome.reason));
  message.set_teams(result.outcome.teams);
  for (const Result::Figures& figures : result.seats) {
    v1::SeatResult& seat = *message.add_seats();
    for (const auto& [name, value] : figures) {
      v1::Stat& stat = *seat.add_stats();
      stat.set_name(name);
      stat.set_value(value);
    }
  }
}

Reason from_message(v1::Reason reason) {
  if (!v1::Reason_IsValid(reason)) {
    throw BadInput("there is no reason " + std::to_string(reason) + " for a match to end");
  }
  return static_cast<Reason>(reason);
}

Outcome outcome_of(const v1::Result& message) {
  Outcome outcome{.reason = from_message(message.reason()), .teams = message.teams()};
  if (message.has_winner()) {
    outcome.winner = checked_seat(message.winner());
  }
  return outcome;
}

Result from_message(const v1::Result& message) {
  Result result{Tick{message.ticks()}, message.hash()};
  result.outcome = outcome_of(message);
  if (message.has_winner() && static_cast<int>(message.winner()) >= message.seats_size()) {
    throw BadInput("the winner is not one of the seats");
  }
  for (const v1::SeatResult& seat : message.seats()) {
    Result::Figures& figures = result.seats.emplace_back();
    for (const v1::Stat& stat : seat.stats()) {
      figures.emplace_back(stat.name(), stat.value());
    }
    if (figures.empty() || figures.front().first != "score") {
      throw BadInput("a seat of the result has no score");
    }
  }
  return result;
}

}  // namespace orbcade
