#include "client/screens/home/live_card.hpp"

#include "client/engine/effects/easing.hpp"
#include "common/core/clock.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

// A bot whose thought is dropped plays its fallback.
constexpr std::size_t max_waiting_thoughts = 16;
constexpr float card_head_start_seconds = 17;
constexpr float card_linger_seconds = 2;
constexpr float card_fade_seconds = 0.35F;

}  // namespace

ThinkingThread::~ThinkingThread() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void ThinkingThread::add(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  if (jobs_.size() == max_waiting_thoughts) {
    jobs_.pop_front();
  }
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

void ThinkingThread::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) {
      return;
    }
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

// It is played in on another thread, so that the card opens on a match in full swing.
void LiveCard::prepare_match() {
  coming_ = std::async(std::launch::async, [entry = entry_, thinking = thinking_, seed = seed_++] {
    const auto live = std::make_shared<bool>(false);
    auto source = std::make_unique<SelfplaySource>(
        catalogue(), Setup{.game = std::string(entry->game), .mode = std::string(entry->card_mode)},
        seed, entry->card_bot_level, [thinking, live](std::function<void()> job) {
          *live ? thinking->add(std::move(job)) : job();
        });
    source->advance(card_head_start_seconds);
    *live = true;
    return source;
  });
}

void LiveCard::draw(Shell& shell, const gfx::Rect& area, float seconds) {
  if (!source_ || since_end_ > card_linger_seconds) {
    shell.ui().animate();
    if (!coming_.valid()) {
      prepare_match();
      return;
    }
    if (coming_.wait_for(Duration::zero()) != std::future_status::ready) {
      return;
    }
    scene_.reset();
    source_ = coming_.get();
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
