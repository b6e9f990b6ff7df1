#include "server/logic/match/timeline.hpp"

#include <algorithm>

#include "common/protocol/limits.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"

namespace orbcade::server {

Timeline::Timeline(Catalogue games, const replay::Replay& so_far, const Jobs& thinker,
                   std::shared_ptr<const replay::Replay> script)
    : dealer_(so_far.header.key),
      seats_(so_far.header.players.size()),
      script_(std::move(script)),
      chat_lines_(so_far.chat.size()) {
  replay::Playback playback(games, so_far);
  playback.run_to(so_far.end);
  world_ = playback.world().clone();
  unjournalled_.end = world_->tick();
  for (std::size_t position = 0; position < seats_.size() && !script_; ++position) {
    if (const std::optional<int> level = so_far.header.players[position].bot_level) {
      const Seat seat = seat_at(position);
      seats_[position].bot.emplace(
          world_->mode().make_bot(so_far.header.setup, {seat, *level, bot_seed(dealer_, seat),
                                                        so_far.header.players[position].bot_style}),
          thinker);
    }
  }
}

bool Timeline::plays_itself() const {
  return script_ || std::any_of(seats_.begin(), seats_.end(),
                                [](const SeatInputs& seat) { return seat.bot.has_value(); });
}

bool Timeline::enqueue(const TimedInput& timed, Refusal refusal) {
  std::vector<Waiting>& waiting = seats_.at(index(timed.seat)).waiting;
  if (waiting.size() >= protocol::max_queued_inputs) {
    return false;
  }
  waiting.push_back({refusal ? Tick{} : timed.tick, timed.input, refusal});
  return true;
}

void Timeline::forget_queue(Seat seat) {
  seats_.at(index(seat)).waiting.clear();
  seats_.at(index(seat)).handled = 0;
}

Tick Timeline::next_input_played() const {
  Tick earliest = never;
  for (const SeatInputs& seat : seats_) {
    if (!seat.waiting.empty()) {
      earliest = std::min(earliest, std::max(seat.waiting.front().tick, world_->tick()) + 1);
    }
  }
  return earliest;
}

void Timeline::apply_now(Seat seat, const Input& input) {
  take(seat, input);
  keep_taken();
}

bool Timeline::is_waiting_for_bot() const {
  return waits_for_bots_ && std::ranges::any_of(seats_, [this](const SeatInputs& seat) {
           return seat.bot && seat.bot->is_behind(world_->tick());
         });
}

void Timeline::play_to(Tick tick) {
  while (world_->tick() < tick && !world_->outcome() && !is_waiting_for_bot()) {
    play_tick();
  }
}

void Timeline::play_tick() {
  play_bots();
  play_script();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    play_waiting(seat_at(seat), seats_[seat]);
  }
  if (!world_->standing().stopped) {
    world_->step();
    news_.revealed = world_->deal(dealer_) || news_.revealed;
    replay::note_tick(*world_, unjournalled_);
  }
  keep_taken();
}

void Timeline::play_waiting(Seat seat, SeatInputs& inputs) {
  inputs.spent = std::max(0, inputs.spent - 1);
  std::size_t count = 0;
  // After a stall, the backlog is spread over the next ticks rather than lost.
  for (; count < std::min(inputs.waiting.size(), TickInputs::capacity()) &&
         inputs.waiting[count].tick <= world_->tick();
       ++count) {
    Refusal refusal = inputs.waiting[count].refusal;
    if (!refusal && inputs.spent >= protocol::input_burst) {
      refusal = "inputs are coming too fast";
    }
    if (!refusal) {
      ++inputs.spent;
      refusal = take(seat, inputs.waiting[count].input);
    }
    if (refusal) {
      news_.refused.push_back({seat, *refusal});
    }
    ++inputs.handled;
  }
  inputs.waiting.erase(inputs.waiting.begin(),
                       inputs.waiting.begin() + static_cast<std::ptrdiff_t>(count));
}

void Timeline::play_bots() {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (!seats_[seat].bot) {
      continue;
    }
    for (const Input& input : seats_[seat].bot->play(*world_)) {
      if (is_gesture(world_->mode(), input)) {
        news_.gestures.at(seat) = input;
      } else {
        take(seat_at(seat), input);
      }
    }
  }
}

void Timeline::play_script() {
  if (!script_) {
    return;
  }
  const std::vector<TimedInput>& inputs = script_->inputs;
  for (; next_scripted_ < inputs.size() && inputs[next_scripted_].tick <= world_->tick();
       ++next_scripted_) {
    take(inputs[next_scripted_].seat, inputs[next_scripted_].input);
  }
  if (world_->tick() >= script_->end) {
    take(Seat{0}, {input_kind::halt, {static_cast<int>(Reason::abandoned)}});
  }
}

Refusal Timeline::take(Seat seat, const Input& input) {
  const Refusal refusal = world_->apply(seat, input);
  if (!refusal) {
    taken_.push_back({world_->tick(), seat, input});
  }
  return refusal;
}

void Timeline::keep_taken() {
  news_.inputs.insert(news_.inputs.end(), taken_.begin(), taken_.end());
  unjournalled_.inputs.insert(unjournalled_.inputs.end(), taken_.begin(), taken_.end());
  taken_.clear();
  if (world_->outcome()) {
    unjournalled_.result = result_of(*world_);
  }
}

replay::Events Timeline::take_unjournalled() {
  replay::Events taken = std::exchange(unjournalled_, {.end = unjournalled_.end});
  unjournalled_.inputs.reserve(taken.inputs.size());
  return taken;
}

void Timeline::note_chat(const std::string& name, const std::string& text) {
  if (chat_lines_ < replay::max_chat_lines) {
    ++chat_lines_;
    unjournalled_.chat.push_back({world_->tick(), name, text});
  }
}

}  // namespace orbcade::server
