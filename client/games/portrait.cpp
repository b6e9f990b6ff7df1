#include "client/games/portrait.hpp"

#include "client/engine/gfx/theme.hpp"
#include "client/engine/i18n/words.hpp"
#include "common/core/fields.hpp"
#include "common/sim/bot.hpp"

namespace orbcade::client {
namespace {

using gfx::Colour;
using gfx::Rect;
using gfx::Vec2;

// A face is drawn on a head of this radius, about the origin.
constexpr float head_radius = 20;
constexpr Colour face_ink = gfx::rgb(0x171233);

void draw_robot_face(gfx::Canvas& canvas, Colour colour) {
  canvas.box({-15, -9, 30, 16}, 8, {face_ink, gfx::theme::raised});
  for (const float side : {-6.5F, 6.5F}) {
    canvas.capsule({side, -3}, {side, 1}, 4.6F, colour.lighter(0.65F));
  }
  for (const float tooth : {-4.0F, 0.0F, 4.0F}) {
    canvas.capsule({tooth, 11}, {tooth, 13}, 2, face_ink.faded(0.7F));
  }
}

void draw_eyes(gfx::Canvas& canvas, std::uint64_t kind) {
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 eye{side * 6.8F, -2.5F};
    if (kind == 0) {
      canvas.box(Rect::around(eye, {12, 9}), 3.5F, {face_ink, gfx::theme::raised});
      canvas.capsule({0, -5}, {side * 15, -5.5F}, 2, face_ink);
    } else if (kind == 1 || (kind == 2 && side > 0)) {
      canvas.arc(eye + Vec2{0, 2}, 4.8F, 2.2F, -gfx::pi + 0.2F, gfx::pi - 0.4F, face_ink);
    } else {
      canvas.ellipse(eye, {4.8F, 6}, gfx::white);
      canvas.ellipse(eye + Vec2{-side * 0.6F, 0.6F}, {2.9F, 3.7F}, face_ink);
      canvas.circle(eye + Vec2{-1.2F - side * 0.4F, -0.9F}, 1.1F, gfx::white);
    }
    if (kind == 3) {
      canvas.capsule(eye + Vec2{side * 4, -8}, eye + Vec2{-side * 3.5F, -5.5F}, 2.2F, face_ink);
    }
  }
}

void draw_mouth(gfx::Canvas& canvas, std::uint64_t kind) {
  if (kind == 0) {
    canvas.arc({0, 7}, 6.5F, 6.5F, 0, gfx::pi, face_ink);
    canvas.ellipse({0, 11.4F}, {3.2F, 1.7F}, gfx::theme::danger);
  } else if (kind == 1) {
    canvas.arc({0, 3}, 9.5F, 2.2F, 0.6F, 1.3F, face_ink);
  } else {
    canvas.arc({0, 5}, 7.5F, 2.2F, 0.5F, gfx::pi - 1, face_ink);
  }
}

// How many of the first `seats` are that same person, or a bot of that level.
std::ptrdiff_t count_alike(std::span<const Player> players, const Player& player,
                           std::size_t seats) {
  return std::ranges::count_if(players.first(seats), [&player](const Player& other) {
    return other.id == player.id && other.name == player.name;
  });
}

}  // namespace

std::string_view bot_level_name(int level) {
  constexpr std::array<std::string_view, max_bot_level> names{"Beginner", "Casual", "Skilled",
                                                              "Expert", "Master"};
  return ui::tr(names.at(std::clamp(level, 1, max_bot_level) - 1));
}

std::string shown_name(const Player& player) {
  if (!player.bot_level || !player.id.empty()) {
    return player.name;
  }
  return *player.bot_level == 0 ? std::string(ui::tr("Random bot"))
                                : ui::tr("{} bot", bot_level_name(*player.bot_level));
}

std::string shown_name(std::span<const Player> players, Seat seat) {
  const Player& player = players[index(seat)];
  const std::ptrdiff_t alike = count_alike(players, player, players.size());
  const std::ptrdiff_t before = count_alike(players, player, index(seat));
  if (player.id.empty()) {
    return alike > 1 ? fmt::format("{} {}", shown_name(player), before + 1) : shown_name(player);
  }
  return before == 0  ? player.name
         : alike == 2 ? std::string(ui::tr("Guest"))
                      : fmt::format("{} {}", ui::tr("Guest"), before);
}

std::string winner_name(std::span<const Player> players, const Outcome& outcome) {
  const Seat seat = outcome.winner.value();
  return outcome.teams && index(partner_of(seat)) < players.size()
             ? fmt::format("{} & {}", shown_name(players, seat),
                           shown_name(players, partner_of(seat)))
             : shown_name(players, seat);
}

std::string rating_and_ping(const session::MatchSource& source, Seat seat) {
  const auto [rating, ping] = source.line(seat);
  return fmt::format("{}{}{}", rating ? std::to_string(*rating) : "", rating && ping ? " · " : "",
                     ping ? fmt::format("{} ms", *ping) : "");
}

Colour colour_of(const Player& player) {
  constexpr std::array colours{gfx::theme::accent, gfx::theme::seats[1], gfx::theme::gold,
                               gfx::theme::purple, gfx::theme::good,     gfx::theme::orange};
  return colours.at(hash_of(player.name) / 18 % colours.size());
}

Colour seat_colour(const session::MatchInfo& info, Seat seat) {
  return gfx::theme::seats.at(index(info.mode->teams ? team_of(seat) : seat));
}

void draw_avatar(gfx::Canvas& canvas, Vec2 centre, float radius, std::span<const Player> players,
                 Seat seat) {
  Player player = players[index(seat)];
  if (const std::ptrdiff_t before = count_alike(players, player, index(seat)); before > 0) {
    player.name += std::to_string(before);
  }
  draw_avatar(canvas, centre, radius, player);
}

void draw_avatar(gfx::Canvas& canvas, Vec2 centre, float radius, const Player& player) {
  const Colour colour = colour_of(player);
  const auto view = canvas.transformed({radius / head_radius, centre});
  canvas.circle({}, head_radius, {colour.lighter(0.1F), colour.darker(0.4F)});
  canvas.circle({-0.4F, -1}, head_radius - 1.6F, {colour.lighter(0.3F), colour.darker(0.08F)});
  canvas.ellipse({-7, -13.5F}, {5.5F, 2.4F}, gfx::white.faded(0.55F), -0.45F);
  if (player.bot_level) {
    draw_robot_face(canvas, colour);
    return;
  }
  const std::uint64_t looks = hash_of(player.name);
  draw_eyes(canvas, looks % 6);
  draw_mouth(canvas, looks / 6 % 3);
}

}  // namespace orbcade::client
