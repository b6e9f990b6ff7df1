// A game playing itself, for the home screen.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "client/games/game_entry.hpp"
#include "client/games/selfplay_source.hpp"

namespace orbcade::client {

// Bots think here, so that a slow search never costs a frame.
class ThinkingThread {
 public:
  ThinkingThread() : thread_([this] { work(); }) {}
  ~ThinkingThread();

  void add(std::function<void()> job);

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> jobs_;
  bool stopping_ = false;
  std::thread thread_;
};

class LiveCard {
 public:
  LiveCard(const GameEntry& entry, ThinkingThread& thinking, std::uint64_t seed)
      : entry_(&entry), thinking_(&thinking), seed_(seed) {}

  const GameEntry& entry() const { return *entry_; }
  void draw(Shell& shell, const gfx::Rect& area, float seconds);

 private:
  void prepare_match();

  const GameEntry* entry_;
  ThinkingThread* thinking_;
  std::uint64_t seed_;
  std::future<std::unique_ptr<SelfplaySource>> coming_;
  std::unique_ptr<SelfplaySource> source_;
  std::unique_ptr<Scene> scene_;
  float age_ = 0;
  float since_end_ = 0;
};

}  // namespace orbcade::client
