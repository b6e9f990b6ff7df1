#include "client/screens/home/live_card.hpp"

#include "client/engine/effects/easing.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

constexpr float card_head_start_seconds = 17;
constexpr float card_linger_seconds = 2;
constexpr float card_fade_seconds = 0.35F;

}  // namespace

// Its first seconds are played in the background, so that the card opens on a match in full swing.
void LiveCard::prepare_match(const Jobs& jobs) {
  coming_ = Job<std::unique_ptr<SelfplaySource>>(jobs, [jobs, entry = entry_,
                                                        seed = seed_++](const std::stop_token&) {
    const auto live = std::make_shared<bool>(false);
    auto source = std::make_unique<SelfplaySource>(
        catalogue(), Setup{.game = std::string(entry->game), .mode = std::string(entry->card_mode)},
        seed, entry->card_bot_level, [live, jobs](std::function<void()> thought) {
          *live ? jobs(std::move(thought)) : thought();
        });
    source->advance(card_head_start_seconds);
    *live = true;
    return source;
  });
}

void LiveCard::draw(Shell& shell, const gfx::Rect& area, float seconds) {
  if (!source_ || since_end_ > card_linger_seconds) {
    shell.ui().animate();
    if (!coming_.is_pending()) {
      prepare_match(shell.platform().jobs());
      return;
    }
    if (!coming_.is_ready()) {
      return;
    }
    scene_.reset();
    source_ = coming_.take();
    scene_ = entry_->make_scene(source_->info());
    age_ = since_end_ = 0;
  }
  source_->advance(seconds);
  age_ += shell.ui().seconds();
  since_end_ += source_->predicted().outcome() ? seconds : 0;
  if (age_ < card_fade_seconds) {
    shell.ui().animate();
  }

  gfx::Canvas& canvas = shell.canvas();
  const gfx::Rect pixels = canvas.transform().to_outer(area);
  const auto clip = canvas.clipped(area);
  const auto view = canvas.in_pixels();
  const auto fade = canvas.faded(
      gfx::ease::unit(std::min(age_, card_linger_seconds - since_end_) / card_fade_seconds));
  audio::Audio silence;
  scene_->draw({*source_, canvas, shell.ui(), silence, shell.preferences(), shell.progress(),
                pixels, seconds, Showing::card});
}

}  // namespace orbcade::client
