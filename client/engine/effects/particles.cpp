#include "client/engine/effects/particles.hpp"

#include "client/engine/effects/easing.hpp"

namespace orbcade::gfx {
namespace {

constexpr std::size_t max_popups = 64;

}  // namespace

void Particles::emit(const Burst& burst) {
  const auto from = [this](float least) {
    return mix(least, 1, static_cast<float>(random_.unit()));
  };
  for (int made = 0; made < burst.count && alive_.size() < capacity; ++made) {
    const bool exact = burst.speck == Speck::ring;
    const Vec2 way = heading(burst.direction + burst.spread / 2 * from(-1));
    alive_.push_back({.position = burst.at,
                      .velocity = way * (exact ? 0 : burst.speed * from(0.25F)),
                      .colour = burst.colour,
                      .age = 0,
                      .ageing = 1 / (std::max(burst.life, 0.01F) * (exact ? 1 : from(0.6F))),
                      .size = burst.size * (exact ? 1 : from(0.5F)),
                      .gravity = burst.gravity,
                      .drag = burst.drag,
                      .spin = 24 * from(-1),
                      .speck = burst.speck});
  }
}

void Particles::advance(float seconds) {
  for (std::size_t i = 0; i < alive_.size();) {
    Particle& particle = alive_[i];
    particle.age += particle.ageing * seconds;
    if (particle.age >= 1) {
      particle = alive_.back();
      alive_.pop_back();
      continue;
    }
    particle.velocity.y += particle.gravity * seconds;
    particle.velocity = particle.velocity * (1 / (1 + particle.drag * seconds));
    particle.position += particle.velocity * seconds;
    ++i;
  }
}

void Particles::draw(Canvas& canvas) const {
  for (const Particle& particle : alive_) {
    const float left = 1 - particle.age * particle.age;
    const Vec2 at = particle.position;
    switch (particle.speck) {
      case Speck::dot:
        canvas.circle(at, particle.size * left, particle.colour);
        break;
      case Speck::glow:
        canvas.glow(at, particle.size * left, particle.colour.faded(left));
        break;
      case Speck::streak:
        canvas.capsule(at - particle.velocity * 0.05F, at, particle.size * left,
                       {particle.colour.faded(0).as_light(), particle.colour.as_light(), true});
        break;
      case Speck::confetti: {
        const float turn = particle.spin * (particle.age + 1);
        const float facing = std::abs(std::cos(turn * 1.7F));
        canvas.box(Rect::around(at, Vec2{2, 0.2F + facing} * particle.size), 0,
                   particle.colour.darker(0.4F * (1 - facing)).faded(left * 3), turn);
        break;
      }
      case Speck::ring:
        canvas.ring(at, particle.size * ease::out(particle.age),
                    particle.size * 0.16F * (1 - particle.age),
                    particle.colour.faded(1 - particle.age));
        break;
    }
  }
}

void Popups::add(std::string text, Vec2 at, float size, Colour colour, float life) {
  if (alive_.size() == max_popups) {
    alive_.erase(alive_.begin());
  }
  alive_.push_back({std::move(text), at, size, colour, life});
}

void Popups::advance(float seconds) {
  for (Popup& popup : alive_) {
    popup.age += seconds;
  }
  std::erase_if(alive_, [](const Popup& popup) { return popup.age >= popup.life; });
}

void Popups::draw(Canvas& canvas) const {
  for (const Popup& popup : alive_) {
    const float share = popup.age / popup.life;
    canvas.text(popup.text, popup.at - Vec2{0, popup.size * 1.3F * ease::out(share)},
                {.size = popup.size,
                 .colour = popup.colour.faded(1 - ease::between(share, 0.7F, 1)),
                 .weight = Weight::heavy,
                 .align = Align::centre,
                 .zoom = 0.999F * ease::out_back(popup.age / 0.22F),
                 .shadow = true});
  }
}

void Shake::advance(float seconds) {
  reach_ = reach_ > 0.05F ? ease::approach(reach_, 0, 9, seconds) : 0;
  time_ = reach_ > 0 ? time_ + seconds : 0;
}

Vec2 Shake::offset() const {
  return Vec2{std::sin(time_ * 71), std::cos(time_ * 89)} * reach_;
}

}  // namespace orbcade::gfx
