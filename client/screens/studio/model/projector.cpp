#include "client/screens/studio/model/projector.hpp"

#include <algorithm>

namespace orbcade::client::studio {
namespace {

// While play runs on, "the one before" must get past the mark that was just jumped to.
constexpr int skip_back_grace_ticks = 30;

link::MatchInfo info_of(const Reel& reel) {
  const replay::Header& header = reel.replay().header;
  return {.id = header.match,
          .setup = header.setup,
          .game = &find_game(reel.games(), header.setup.game),
          .mode = &reel.mode(),
          .players = header.players,
          .rated = header.rated};
}

}  // namespace

Projector::Projector(std::shared_ptr<const Reel> reel, std::vector<TimedInput> gestures)
    : reel_(std::move(reel)),
      gestures_(std::move(gestures)),
      info_(info_of(*reel_)),
      playback_(reel_->at(Tick{0})) {
  info_.players.resize(reel_->seats());
}

std::optional<Input> Projector::gesture(Seat seat) const {
  const auto latest = std::find_if(
      gestures_.rbegin(), gestures_.rend(),
      [&](const TimedInput& timed) { return timed.seat == seat && timed.tick <= tick(); });
  return latest != gestures_.rend() ? std::optional(latest->input) : std::nullopt;
}

Refusal Projector::send(Seat /*seat*/, const Input& /*input*/) {
  return "a replay takes no input";
}

double Projector::advance(double seconds) {
  if (!playing_) {
    return 0;
  }
  if (loop_ && (tick() < loop_->from || tick() >= loop_->to)) {
    seek(loop_->from);
  }
  const Tick stop = loop_ ? loop_->to : reel_->end();
  const double ticks =
      std::min<double>(fraction_ + seconds * speed() * ticks_per_second, stop - tick());
  const int whole = static_cast<int>(ticks);
  const double passed = ticks - fraction_;
  fraction_ = ticks - whole;
  reel_->move(playback_, tick() + whole);
  playing_ = loop_ || tick() < stop;
  return passed / ticks_per_second;
}

void Projector::seek(Tick tick) {
  reel_->move(playback_, tick);
  fraction_ = 0;
  ++jumps_;
}

void Projector::step(int ticks) {
  playing_ = false;
  seek(tick() + ticks);
  if (ticks == 1) {
    --jumps_;  // that is play, and its effects go on
  }
}

void Projector::skip(int direction) {
  const std::span<const TimedMark> marks = reel_->marks();
  const Tick limit = direction > 0 ? tick() + 1 : tick() - (playing_ ? skip_back_grace_ticks : 0);
  const auto next = std::partition_point(
      marks.begin(), marks.end(), [limit](const TimedMark& timed) { return timed.tick < limit; });
  if (direction > 0) {
    seek(next != marks.end() ? next->tick : reel_->end());
  } else {
    seek(next != marks.begin() ? std::prev(next)->tick : Tick{0});
  }
}

void Projector::play(bool playing) {
  if (playing && tick() == reel_->end()) {
    seek(Tick{0});
  }
  playing_ = playing;
}

void Projector::change_speed(int notches) {
  speed_ = std::clamp(speed_ + notches, 0, static_cast<int>(speeds.size()) - 1);
}

void Projector::set_loop(std::optional<TickRange> range) {
  loop_.reset();
  if (range) {
    const Tick from = std::clamp(std::min(range->from, range->to), Tick{0}, reel_->end());
    const Tick to = std::clamp(std::max(range->from, range->to), Tick{0}, reel_->end());
    if (from < to) {
      loop_ = {from, to};
    }
  }
}

}  // namespace orbcade::client::studio
