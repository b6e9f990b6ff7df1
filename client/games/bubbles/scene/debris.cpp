#include "client/games/bubbles/scene/debris.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/games/bubbles/art/sounds.hpp"

namespace orbcade::client::bubbles {
namespace {

constexpr float swell_seconds = 0.09F;
constexpr float seconds_between_pops = 0.04F;
constexpr float longest_ripple_seconds = 0.4F;
constexpr float fall_gravity = 2300;
constexpr int highest_note = 11;

std::string_view praise_for(int bubbles) {
  return bubbles >= 18 ? "Incredible!" : bubbles >= 11 ? "Superb!" : bubbles >= 6 ? "Great!" : "";
}

}  // namespace

void Debris::add(const rules::Impact& impact, const Rect& well) {
  well_ = well;
  const Board& popped = impact.removal.popped;
  const Vec2 origin = on_field(popped, impact.cell);
  std::vector<Piece> bursting;
  popped.filled().each([&](Cell cell) {
    bursting.push_back({popped.at(cell), on_field(popped, cell)});
  });
  std::stable_sort(bursting.begin(), bursting.end(),
                   [origin](const Piece& one, const Piece& other) {
                     return length(one.at - origin) < length(other.at - origin);
                   });
  const float gap = std::min(seconds_between_pops, longest_ripple_seconds / (bursting.size() + 1));
  float wait = swell_seconds;
  int note = 0;
  for (Piece& piece : bursting) {
    piece.wait = wait;
    piece.note = note++;
    wait += gap;
    pieces_.push_back(piece);
  }
  const Board& dropped = impact.removal.dropped;
  dropped.filled().each([&](Cell cell) {
    pieces_.push_back({.bubble = dropped.at(cell),
                       .at = on_field(dropped, cell),
                       .wait = 0.6F * wait + 0.001F * random_.below(90),
                       .note = random_.below(8),
                       .falls = true,
                       .velocity = {random_.between(-110, 110), random_.between(-260, -60)}});
  });
  announce(impact, origin);
}

void Debris::announce(const rules::Impact& impact, Vec2 at) {
  if (impact.points == 0) {
    return;
  }
  const int dropped = impact.removal.dropped_count();
  const int extra = impact.removal.attack();
  at = {std::clamp(at.x, 60.0F, well_.w - 60), std::max(at.y, 70.0F)};
  popups_.add("+" + ui::grouped(impact.points), at, extra >= 6 ? 30 : 22,
              dropped > 0 ? gfx::theme::gold : gfx::white);
  if (const std::string_view praise = praise_for(extra); !praise.empty()) {
    popups_.add(std::string(ui::tr(praise)), well_.at(0.5F, 0.6F), 38, gfx::theme::accent, 1.2F);
    shake.kick(std::min(9.0F, 0.5F * extra));
  }
  if (impact.offset > 0) {
    popups_.add(ui::tr("Blocked {}", impact.offset), well_.at(0.5F, 0.7F), 22, gfx::theme::good);
  }
}

void Debris::burst(const Piece& piece, const Voice& voice, const Preferences& preferences) {
  const Colour colour = colour_of(piece.bubble).lighter(0.25F);
  const int specks = preferences.reduced_motion ? 2 : 9;
  if (piece.falls) {
    particles_.emit({.at = piece.at,
                     .colour = colour,
                     .count = specks,
                     .speed = 330,
                     .life = 0.5F,
                     .gravity = 900,
                     .direction = -gfx::pi / 2,
                     .spread = 1.8F});
    voice.play(sound::plink, audio::scale_step(piece.note));
    return;
  }
  const bool bomb = piece.bubble == Bubble::bomb;
  const float reach = bubble_size * (bomb ? 2.4F : 0.9F);
  particles_.emit({piece.at, colour, 1, gfx::Speck::ring, 0, reach, 0.35F});
  if (!preferences.reduced_flashing) {
    particles_.emit({piece.at, colour, 1, gfx::Speck::glow, 0, 1.3F * reach, 0.3F});
  }
  particles_.emit({piece.at, colour, specks, gfx::Speck::dot, 280, 4.5F, 0.55F, 600});
  if (bomb) {
    particles_.emit({piece.at, gfx::theme::gold, 2 * specks, gfx::Speck::streak, 700, 4, 0.45F});
    shake.kick(9);
    voice.play(sound::blast);
  } else if (piece.note <= highest_note) {
    voice.play(sound::pop, audio::scale_step(piece.note));
  }
}

void Debris::advance(float seconds, const Voice& voice, const Preferences& preferences) {
  particles_.advance(seconds);
  popups_.advance(seconds);
  shake.advance(seconds);
  const Rect room = well_.inset(bubble_size / 2);
  std::erase_if(pieces_, [&](Piece& piece) {
    piece.wait -= seconds;
    if (piece.wait > 0) {
      return false;
    }
    if (piece.falls) {
      piece.velocity.y += fall_gravity * seconds;
      piece.at += piece.velocity * seconds;
      piece.turn += piece.velocity.x * seconds / 14;
      if (piece.at.x < room.x || piece.at.x > room.right()) {
        piece.at.x = std::clamp(piece.at.x, room.x, room.right());
        piece.velocity.x = -piece.velocity.x;
      }
      if (piece.at.y < room.bottom()) {
        return false;
      }
      piece.at.y = room.bottom();
    }
    burst(piece, voice, preferences);
    return true;
  });
}

void Debris::celebrate(const Preferences& preferences, const Rect& well) {
  for (const Colour colour : std::span(gfx::theme::pieces).first(6)) {
    particles_.emit({.at = well.at(0.5F, 0.85F),
                     .colour = colour,
                     .count = preferences.reduced_motion ? 2 : 14,
                     .speck = gfx::Speck::confetti,
                     .speed = 1100,
                     .size = 6,
                     .life = 1.8F,
                     .gravity = 500,
                     .direction = -gfx::pi / 2,
                     .spread = 0.9F});
  }
}

void Debris::sparks(Vec2 at, Colour colour) {
  particles_.emit({at, colour.lighter(0.5F), 5, gfx::Speck::streak, 260, 2.5F, 0.25F});
}

void Debris::draw_bubbles(BubbleBrush& brush) const {
  for (const Piece& piece : pieces_) {
    const float swell =
        piece.falls ? 1 : 1 + 0.3F * gfx::ease::between(piece.wait, swell_seconds, 0);
    brush.draw(piece.bubble, piece.at, {.zoom = {swell, swell}, .turn = piece.turn});
  }
}

void Debris::draw_overlay(gfx::Canvas& canvas) const {
  particles_.draw(canvas);
  popups_.draw(canvas);
}

}  // namespace orbcade::client::bubbles
