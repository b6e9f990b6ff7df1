#include "client/screens/career/speech.hpp"

namespace orbcade::client {
namespace {

constexpr Vec2 bubble_padding{12, 6};

TextStyle spoken_style(float size) {
  return {size, theme::night, Weight::bold, Align::centre};
}

}  // namespace

void Speech::say(const Rival& rival, std::string_view english) {
  rival_ = &rival;
  english_ = english;
  words_ = tr(english);
  age_ = 0;
  syllables_said_ = 0;
}

void Speech::advance(Shell& shell) {
  constexpr int letters_a_syllable = 3;
  age_ += shell.ui().seconds();
  mouth_open_ = 0;
  const float said = rival_ != nullptr ? age_ * rival_->voice.syllables : 0;
  const int syllables = static_cast<int>(english_.size()) / letters_a_syllable;
  if (said >= static_cast<float>(syllables)) {
    return;
  }
  shell.ui().animate();
  if (!shell.preferences().reduced_motion) {
    mouth_open_ = 0.1F + 0.9F * ease::arch(said - std::floor(said));
  }
  if (const int due = static_cast<int>(said) + 1; std::exchange(syllables_said_, due) != due) {
    // The letters give the tune, so a line always sounds the same. A question rises at its end.
    const int step = static_cast<unsigned char>(english_[(due - 1) * letters_a_syllable]) % 4;
    const float hz = rival_->voice.hz * audio::scale_step(step);
    const bool rises = due == syllables && english_.ends_with('?');
    shell.ui().audio().play({{.wave = rival_->voice.wave,
                              .hz = hz,
                              .end_hz = hz * (rises ? 1.4F : 0.9F),
                              .attack = 0.012F,
                              .decay = 1.6F / rival_->voice.syllables,
                              .gain = 0.16F}});
  }
}

Vec2 Speech::bubble_size(gfx::Canvas& canvas, float most_width, float size) const {
  const float width = std::min(canvas.text_width(words_, spoken_style(size)) + 2,
                               most_width - 2 * bubble_padding.x);
  return Vec2{width, canvas.paragraph_height(words_, width, spoken_style(size))} +
         bubble_padding * 2;
}

void Speech::draw(gfx::Canvas& canvas, const Rect& bubble, Vec2 speaker, float size) const {
  const Rect core = bubble.inset(12);
  const Vec2 root{std::clamp(speaker.x, core.x, std::max(core.x, core.right())),
                  std::clamp(speaker.y, core.y, std::max(core.y, core.bottom()))};
  const Vec2 way = (speaker - root) / std::max(1.0F, length(speaker - root));
  const Vec2 across{-way.y * 11, way.x * 11};
  canvas.polygon(std::array{root + across, root + way * 22, root - across}, theme::snow);
  canvas.box(bubble, 14, theme::snow);
  canvas.paragraph(words_, bubble.inset(bubble_padding.x - 0.1F, bubble_padding.y),
                   spoken_style(size));
}

}  // namespace orbcade::client
