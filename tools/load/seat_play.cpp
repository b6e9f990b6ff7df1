#include "tools/load/seat_play.hpp"

#include "common/core/error.hpp"
#include "common/protocol/limits.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::load {
namespace {

using namespace std::chrono_literals;

static_assert(protocol::update_ticks * 1000 == beat_time.count() * ticks_per_second);

// Room for this program's own delays, so that the server seldom has to wait for it.
constexpr int least_lead_milliseconds = 10;
constexpr Duration clock_window = 5s;
constexpr int beats_per_shot = 25;

Input random_input(const InputSpec& spec, Random& random) {
  Input input{spec.kind};
  for (std::size_t value = 0; value < spec.values.size(); ++value) {
    input.values.at(value) = random.between(spec.values[value].min, spec.values[value].max);
  }
  return input;
}

Seat only_seat(const v1::MatchStart& start, const Setup& setup) {
  if (start.your_seats_size() != 1 || start.your_seats(0) >= static_cast<unsigned>(setup.seats)) {
    throw BadInput("the server did not give the bot one seat");
  }
  if (!(start.clock_speed() >= 0.01 && start.clock_speed() <= 1000)) {
    throw BadInput("the server's clock speed is out of range");
  }
  return seat_at(start.your_seats(0));
}

}  // namespace

SeatPlay::SeatPlay(Catalogue games, const v1::MatchStart& start, std::uint64_t seed,
                   Figures& figures)
    : setup_(from_message(start.setup())),
      mode_(complete_setup(games, setup_)),
      seat_(only_seat(start, setup_)),
      ticks_per_real_second_(ticks_per_second * start.clock_speed()),
      first_serial_(start.first_serial()),
      random_(seed),
      figures_(figures),
      lead_(1ms * random_.between(least_lead_milliseconds, beat_time.count() - 1)) {
  if (mode_.pacing == Pacing::turns) {
    bot_.emplace(mode_.make_bot(setup_, {seat_, random_bot_level, seed}), run_at_once);
  }
}

void SeatPlay::receive(const v1::Snapshot& snapshot, Instant now) {
  if (snapshot.serial() < first_serial_) {
    return;
  }
  ++figures_.snapshots;
  const std::uint32_t handled =
      number(seat_) < snapshot.handled_size() ? snapshot.handled(number(seat_)) : 0;
  for (; handled_ < handled && !unconfirmed_.empty(); ++handled_, unconfirmed_.pop_front()) {
    figures_.latency.note(now - unconfirmed_.front().sent);
    figures_.lateness.note(now - unconfirmed_.front().due);
  }
  follow_clock(snapshot, now);
  if (bot_) {
    table_ = mode_.decode(mode_, setup_, {static_cast<std::uint8_t>(snapshot.retired())},
                          snapshot.view());
  }
}

void SeatPlay::follow_clock(const v1::Snapshot& snapshot, Instant now) {
  if (snapshot.paused()) {
    runs_from_ = origin_ = earlier_origin_ = Instant::max();
    return;
  }
  const Instant from = now + 1ms * snapshot.hold_milliseconds();
  runs_from_ = std::min(runs_from_, from);
  if (snapshot.hold_milliseconds() > 0) {
    origin_ = earlier_origin_ = Instant::max();
  }
  if (now >= window_end_) {
    earlier_origin_ = std::exchange(origin_, Instant::max());
    window_end_ = now + clock_window;
  }
  const double ticks = static_cast<double>(snapshot.clock()) / protocol::clock_steps_per_tick;
  origin_ = std::min(origin_, from - from_seconds(ticks / ticks_per_real_second_));
}

Tick SeatPlay::tick_at(Instant when) const {
  const double ticks = to_seconds(when - origin()) * ticks_per_real_second_;
  return Tick{static_cast<int>(std::clamp(ticks + 0.001, 0.0, 1.0 * max_match_ticks))};
}

Instant SeatPlay::beat(Instant now, Duration round_trip, v1::Inputs& message) {
  if (!is_running(now)) {
    return std::min(runs_from_, now + beat_time);
  }
  if (bot_) {
    take_turn(now, message);
    return now + beat_time;
  }
  const std::int64_t update = (now + round_trip + lead_ + beat_time / 2 - origin()) / beat_time;
  const Instant update_time = origin() + update * beat_time;
  if (std::exchange(last_update_, update) != update) {
    const Tick tick = std::max(confirmed_, std::min(tick_at(now + round_trip) + 1,  //
                                                    tick_at(update_time) - 1));
    for (const Input& input : blind_inputs()) {
      add({tick, seat_, input}, now, message);
    }
    if (mode_.pacing == Pacing::boards) {
      confirmed_ = std::max(confirmed_, tick_at(update_time));
      message.set_confirmed(number(confirmed_));
      message.set_skip_views(true);
    }
  }
  return update_time + beat_time - round_trip - lead_;
}

void SeatPlay::add(const TimedInput& timed, Instant now, v1::Inputs& message) {
  to_message(timed, *message.add_inputs());
  if (is_gesture(mode_, timed.input)) {
    return;
  }
  const Tick played =
      mode_.pacing == Pacing::boards ? protocol::next_update(timed.tick) : timed.tick + 1;
  const Instant due = origin() + from_seconds(number(played) / ticks_per_real_second_);
  unconfirmed_.push_back({now, std::max(now, due)});
  ++figures_.inputs;
}

// One input, and a gesture if the mode has one. Wholly random ones would lose in seconds, or be
// refused, so keys are tapped and a launcher is fired at a person's pace.
TickInputs SeatPlay::blind_inputs() {
  const InputSpec* press = find_input(mode_.inputs, "press");
  const InputSpec* release = find_input(mode_.inputs, "release");
  if (press != nullptr && release != nullptr) {
    if (held_key_) {
      return {Input{release->kind, {*std::exchange(held_key_, {})}}};
    }
    const Input input = random_input(*press, random_);
    if (!check_ranges(*release, input)) {
      held_key_ = input.values[0];
    }
    return {input};
  }
  const InputSpec* swap = find_input(mode_.inputs, "swap");
  const bool waits = swap != nullptr && last_update_ % beats_per_shot != 0;
  TickInputs inputs{random_input(waits ? *swap : mode_.inputs.front(), random_)};
  if (mode_.inputs.back().gesture) {
    inputs.push_back(random_input(mode_.inputs.back(), random_));
  }
  return inputs;
}

void SeatPlay::take_turn(Instant now, v1::Inputs& message) {
  for (; table_->tick() < tick_at(now) && !table_->outcome() && unconfirmed_.empty();
       table_->step()) {
    for (const Input& input : bot_->play(*table_)) {
      if (!is_gesture(mode_, input) && !table_->apply(seat_, input)) {
        add({table_->tick(), seat_, input}, now, message);
      }
    }
  }
}

}  // namespace orbcade::load
