#include "client/app/ambience.hpp"

#include "client/engine/effects/easing.hpp"

namespace orbcade::client {
namespace {

constexpr float scenery_seconds = 0.4F;

}  // namespace

void Ambience::follow(const Venue& venue, float danger, ui::Ui& ui, audio::Mixer& mixer) {
  const gfx::Mood& wanted = venue.mood;
  const float share = gfx::ease::approach(0, 1, 12, ui.seconds());
  if (mood_.scenery != wanted.scenery) {
    old_scenery_ = mood_.scenery;
    scenery_shown_ = 0;
  }
  scenery_shown_ = std::min(1.0F, scenery_shown_ + ui.seconds() / scenery_seconds);
  mood_ =
      scenery_shown_ == 1
          ? wanted
          : gfx::Mood{mix(mood_.light, wanted.light, share), mix(mood_.shade, wanted.shade, share),
                      mix(mood_.zenith, wanted.zenith, share),
                      mix(mood_.horizon, wanted.horizon, share), wanted.scenery};
  if (scenery_shown_ < 1) {
    ui.animate();
  }
  ui.accent = wanted.light;
  mixer.set_music(venue.music, danger);
}

void Ambience::draw(ui::Ui& ui, const gfx::Rect& area, bool calm) {
  gfx::Canvas& canvas = ui.canvas();
  time_ += calm ? 0 : std::min(ui.seconds(), 0.05F);
  gfx::Mood sky = mood_;
  sky.scenery = nullptr;
  draw_backdrop(canvas, area, sky, time_);
  // The old scenery fades out, and then the new one in.
  const auto dimmed = canvas.faded(std::abs(2 * scenery_shown_ - 1));
  draw_scenery(canvas, area, scenery_shown_ < 0.5F ? old_scenery_ : mood_.scenery, time_);
}

}  // namespace orbcade::client
