// What a pool player can do, as the integers that travel and are recorded.
#pragma once

#include "common/games/pool/rules/referee.hpp"
#include "common/sim/input.hpp"

namespace orbcade::pool {

namespace action {
inline constexpr std::uint8_t stroke = input_kind::first_of_game;
inline constexpr std::uint8_t place = stroke + 1;
inline constexpr std::uint8_t aim = stroke + 2;   // a gesture
inline constexpr std::uint8_t hold = stroke + 3;  // a gesture: the ball in hand, before placing
inline constexpr std::uint8_t choose = stroke + 4;
inline constexpr std::uint8_t extend = stroke + 5;
inline constexpr std::uint8_t undo = stroke + 6;
inline constexpr std::uint8_t retry = stroke + 7;
inline constexpr std::uint8_t set_up = stroke + 8;  // a drill, or 0 for a fresh rack
inline constexpr std::uint8_t lift = stroke + 9;    // takes a ball off the table
inline constexpr std::uint8_t hurry = stroke + 10;
inline constexpr std::uint8_t rack_nine = stroke + 11;
}  // namespace action

inline constexpr int aim_units_per_degree = 1000;
inline constexpr int aim_units_per_turn = 360 * aim_units_per_degree;
inline constexpr int speed_units = 1000;     // in 1 m/s
inline constexpr int offset_units = 1000;    // in a ball's radius
inline constexpr int elevation_units = 10;   // in a degree
inline constexpr int place_units = 100'000;  // in a metre
inline constexpr int min_stroke_speed = 20;

struct Stroke {
  std::int32_t aim = 0;
  std::int32_t speed = min_stroke_speed;
  std::int32_t side = 0;
  std::int32_t height = 0;
  std::int32_t elevation = 0;
  Call call;

  bool operator==(const Stroke&) const = default;
  void fields(auto& visit) const {
    visit("aim", aim);
    visit("speed", speed);
    visit("side", side);
    visit("height", height);
    visit("elevation", elevation);
    visit("call", call);
  }
};

// What the player at the table may pick after an irregular break, or a push-out.
enum class Option : std::uint8_t { play_on, take_in_hand, break_again, make_them_break, hand_back };

inline constexpr int drill_count = 12;

std::span<const InputSpec> inputs_of(Style style);

// The nearest stroke within the limits.
Stroke stroke_of(const Cue& cue, const Call& call = {});
Cue cue_of(const Stroke& stroke);
// Every value is in range, and the tip is on the part of the ball that it can grip.
bool is_playable(const Stroke& stroke);

// `kind` is action::stroke or action::aim.
Input stroke_input(const Stroke& stroke, std::uint8_t kind = action::stroke);
Stroke stroke_in(const Input& input);

// `kind` is action::place or action::hold.
Input place_input(int ball, Vec2 place, std::uint8_t kind = action::place);
Vec2 place_in(const Input& input);
// Where a ball placed here would really stand.
Vec2 on_grid(Vec2 place);

}  // namespace orbcade::pool
