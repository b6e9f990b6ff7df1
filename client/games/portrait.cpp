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

void draw_avatar(gfx::Canvas& canvas, Vec2 centre, float radius, Colour colour,
                 std::string_view name, bool bot) {
  const auto view = canvas.transformed({radius / head_radius, centre});
  canvas.circle({}, head_radius, {colour.lighter(0.1F), colour.darker(0.4F)});
  canvas.circle({-0.4F, -1}, head_radius - 1.6F, {colour.lighter(0.3F), colour.darker(0.08F)});
  canvas.ellipse({-7, -13.5F}, {5.5F, 2.4F}, gfx::white.faded(0.55F), -0.45F);
  if (bot) {
    draw_robot_face(canvas, colour);
    return;
  }
  const std::uint64_t looks = hash_of(name);
  draw_eyes(canvas, looks % 6);
  draw_mouth(canvas, looks / 6 % 3);
}

}  // namespace orbcade::client
