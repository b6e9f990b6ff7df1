#include "client/screens/studio/model/replay_player.hpp"

#include <algorithm>

namespace orbcade::client::studio {
namespace {

// While play runs on, "the one before" must get past the mark that was just jumped to.
constexpr int skip_back_grace_ticks = 30;

session::MatchInfo info_of(const ReplayIndex& replay_index) {
  const replay::Header& header = replay_index.replay().header;
  return {.id = header.match,
          .setup = header.setup,
          .game = &find_game(replay_index.games(), header.setup.game),
          .mode = &replay_index.mode(),
          .players = header.players,
          .rated = header.rated};
}

}  // namespace

ReplayPlayer::ReplayPlayer(std::shared_ptr<const ReplayIndex> replay_index,
                           std::vector<TimedInput> gestures)
    : replay_index_(std::move(replay_index)),
      gestures_(std::move(gestures)),
      info_(info_of(*replay_index_)),
      playback_(replay_index_->at(Tick{0})) {
  info_.players.resize(replay_index_->seats());
}

std::optional<Input> ReplayPlayer::gesture(Seat seat) const {
  const auto latest = std::find_if(
      gestures_.rbegin(), gestures_.rend(),
      [&](const TimedInput& timed) { return timed.seat == seat && timed.tick <= tick(); });
  return latest != gestures_.rend() ? std::optional(latest->input) : std::nullopt;
}

Refusal ReplayPlayer::send(Seat /*seat*/, const Input& /*input*/) {
  return "a replay takes no input";
}

double ReplayPlayer::advance(double seconds) {
  if (!playing_) {
    return 0;
  }
  if (loop_ && (tick() < loop_->from || tick() >= loop_->to)) {
    seek(loop_->from);
  }
  const Tick stop = loop_ ? loop_->to : replay_index_->end();
  const double ticks =
      std::min<double>(fraction_ + seconds * speed() * ticks_per_second, stop - tick());
  const int whole = static_cast<int>(ticks);
  const double passed = ticks - fraction_;
  fraction_ = ticks - whole;
  replay_index_->move(playback_, tick() + whole);
  playing_ = loop_ || tick() < stop;
  return passed / ticks_per_second;
}

void ReplayPlayer::seek(Tick tick) {
  replay_index_->move(playback_, tick);
  fraction_ = 0;
  ++jumps_;
}

void ReplayPlayer::step(int ticks) {
  playing_ = false;
  seek(tick() + ticks);
  if (ticks == 1) {
    --jumps_;  // that is play, and its effects go on
  }
}

void ReplayPlayer::skip(int direction) {
  const std::span<const TimedMark> marks = replay_index_->marks();
  const Tick limit = direction > 0 ? tick() + 1 : tick() - (playing_ ? skip_back_grace_ticks : 0);
  const auto next = std::partition_point(
      marks.begin(), marks.end(), [limit](const TimedMark& timed) { return timed.tick < limit; });
  if (direction > 0) {
    seek(next != marks.end() ? next->tick : replay_index_->end());
  } else {
    seek(next != marks.begin() ? std::prev(next)->tick : Tick{0});
  }
}

void ReplayPlayer::play(bool playing) {
  if (playing && tick() == replay_index_->end()) {
    seek(Tick{0});
  }
  playing_ = playing;
}

void ReplayPlayer::change_speed(int notches) {
  speed_ = std::clamp(speed_ + notches, 0, static_cast<int>(speeds.size()) - 1);
}

void ReplayPlayer::set_loop(std::optional<TickRange> range) {
  loop_.reset();
  if (range) {
    const Tick from = std::clamp(std::min(range->from, range->to), Tick{0}, replay_index_->end());
    const Tick to = std::clamp(std::max(range->from, range->to), Tick{0}, replay_index_->end());
    if (from < to) {
      loop_ = {from, to};
    }
  }
}

}  // namespace orbcade::client::studio
