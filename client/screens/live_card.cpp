#include "client/screens/live_card.hpp"

#include "client/gfx/easing.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

// A bot whose thought is dropped plays its fallback.
constexpr std::size_t max_waiting_thoughts = 16;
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

void LiveCard::start() {
  source_ = std::make_unique<SelfplaySource>(
      catalogue(), Setup{.game = std::string(entry_->game), .mode = std::string(entry_->card_mode)},
      seed_++, entry_->card_bot_level,
      [thinking = thinking_](std::function<void()> job) { thinking->add(std::move(job)); });
  scene_ = entry_->make_scene(source_->info());
  age_ = since_end_ = 0;
}

void LiveCard::draw(Shell& shell, const gfx::Rect& area, float seconds) {
  if (!started()) {
    return;
  }
  if (since_end_ > card_linger_seconds) {
    start();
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
