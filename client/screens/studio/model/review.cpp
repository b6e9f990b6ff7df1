#include "client/screens/studio/model/review.hpp"

#include <algorithm>

#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::client::studio {
namespace {

constexpr std::size_t points_per_seat = 4;
constexpr int line_ticks = 15 * ticks_per_second;
// How long before the player's move the bot takes the seat, so that it has time to think.
constexpr int head_start_ticks = 3 * ticks_per_second;
// Inputs closer together than this are one move.
constexpr int move_gap_ticks = 20;

std::int64_t& part(Merit& merit, Measure measure) {
  return merit[static_cast<std::size_t>(measure)];
}

void count_mark(Merit& merit, const Mark& mark, Seat seat) {
  const int sign = mark.seat == seat ? 1 : -1;
  if (mark.kind == "round") {
    part(merit, Measure::rounds) += sign;
  } else if (mark.kind == "foul") {
    part(merit, Measure::fouls) -= mark.seat == seat ? 1 : 0;
  } else if (mark.kind == "attack") {
    part(merit, Measure::attack) += sign * mark.size;
  } else if (mark.kind == "shot") {
    part(merit, Measure::shots) += sign * mark.size;
  }
}

// Only a match that was played out says anything about the moves before its end.
int verdict(const std::optional<Outcome>& outcome, Seat seat, int seats) {
  if (!outcome || outcome->reason != Reason::played || (!outcome->winner && seats > 1)) {
    return 0;
  }
  return outcome->is_won_by(seat) ? 1 : -1;
}

// The seat's own gain, less that of the rival who gained most.
std::int64_t lead(Seat seat, int seats, auto gain) {
  std::int64_t best_rival = 0;
  for (int rival = 0; rival < seats; ++rival) {
    best_rival = std::max(best_rival, seat_at(rival) != seat ? gain(seat_at(rival)) : 0);
  }
  return gain(seat) - best_rival;
}

Merit recorded_merit(const ReplayIndex& replay_index, Seat seat, TickRange range) {
  Merit merit{};
  const std::span<const TimedMark> marks = replay_index.marks();
  auto next = std::partition_point(marks.begin(), marks.end(), [range](const TimedMark& timed) {
    return timed.tick <= range.from;
  });
  for (; next != marks.end() && next->tick <= range.to; ++next) {
    count_mark(merit, next->mark, seat);
  }
  const Series& score = replay_index.series().front();
  part(merit, Measure::score) = lead(seat, replay_index.seats(), [&](Seat any) {
    return score.at(any, range.to) - score.at(any, range.from);
  });
  if (const std::optional<Result>& result = replay_index.replay().result;
      result && range.to >= replay_index.end()) {
    part(merit, Measure::match) = verdict(result->outcome, seat, replay_index.seats());
  }
  return merit;
}

bool is_move(const TimedInput& timed, Seat seat) {
  return timed.seat == seat && timed.input.kind >= input_kind::first_of_game;
}

// The first tick of each of the seat's moves.
std::vector<Tick> moves_of(const ReplayIndex& replay_index, Seat seat) {
  std::vector<Tick> moves;
  Tick last{};
  for (const TimedInput& timed : replay_index.replay().inputs) {
    if (is_move(timed, seat)) {
      if (moves.empty() || timed.tick - last >= move_gap_ticks ||
          timed.tick - moves.back() >= head_start_ticks) {
        moves.push_back(timed.tick);
      }
      last = timed.tick;
    }
  }
  return moves;
}

// After the seat's input before the move, and where seats take turns, after anyone's.
Tick just_before(const ReplayIndex& replay_index, Seat seat, Tick move) {
  Tick start = std::max(Tick{0}, move - head_start_ticks);
  for (const TimedInput& timed : replay_index.inputs(start, move)) {
    if (timed.seat == seat || replay_index.mode().pacing == Pacing::turns) {
      start = timed.tick + 1;
    }
  }
  return start;
}

// A line stops with its round: the other seats' recorded inputs make no sense in a different next.
Tick end_of_line(const ReplayIndex& replay_index, Tick move) {
  const Tick limit = std::min(move + line_ticks, replay_index.end());
  const std::span<const TimedMark> marks = replay_index.marks();
  auto next = std::partition_point(marks.begin(), marks.end(),
                                   [move](const TimedMark& timed) { return timed.tick <= move; });
  next = std::find_if(next, marks.end(), [limit](const TimedMark& timed) {
    return timed.tick >= limit || ends_round(timed.mark);
  });
  return next != marks.end() ? std::min(next->tick, limit) : limit;
}

struct Line {
  Merit merit{};
  std::vector<TimedInput> inputs;
  std::vector<TimedInput> gestures;
  Tick end{};
  bool shot = false;
};

// Plays on from a turning point with `moves` in its seat. The others repeat their recorded inputs;
// where seats take turns those answered another position, so only the seat's one shot is played.
Line play_line(const ReplayIndex& replay_index, const TurningPoint& point, auto moves) {
  const bool turns = replay_index.mode().pacing == Pacing::turns;
  const Dealer dealer(replay_index.replay().header.key);
  const std::unique_ptr<World> world = replay_index.at(point.played.from).world().clone();
  Line line;
  const auto take = [&](Seat seat, const Input& input) {
    if (is_gesture(replay_index.mode(), input)) {
      line.gestures.push_back({world->tick(), seat, input});
    } else if (input.kind >= input_kind::first_of_game && !world->apply(seat, input)) {
      line.inputs.push_back({world->tick(), seat, input});
    }
  };
  const Tick limit = point.played.from + head_start_ticks + line_ticks;
  bool round_over = false;
  while (world->tick() < limit && !round_over && !world->outcome()) {
    const TickInputs own = turns && line.shot ? TickInputs{} : moves(*world);
    for (const TimedInput& timed : replay_index.inputs(world->tick(), world->tick() + 1)) {
      if (!turns && timed.seat != point.seat) {
        take(timed.seat, timed.input);
      }
    }
    for (const Input& input : own) {
      take(point.seat, input);
    }
    world->step();
    world->deal(dealer);
    for (const Mark& mark : world->marks()) {
      count_mark(line.merit, mark, point.seat);
      line.shot = line.shot || (mark.kind == "shot" && mark.seat == point.seat);
      round_over = round_over || ends_round(mark);
    }
  }
  part(line.merit, Measure::match) = verdict(world->outcome(), point.seat, replay_index.seats());
  part(line.merit, Measure::score) = lead(point.seat, replay_index.seats(), [&](Seat any) {
    return world->stats(any).front().value -
           replay_index.series().front().at(any, point.played.from);
  });
  line.end = world->tick();
  return line;
}

struct Gain {
  Measure measure{};
  std::int64_t margin = 0;
  bool ahead = false;
  Tick end{};
};

// `inputs` are those from the turning point on.
BetterLine better_line(const ReplayIndex& replay_index, const TurningPoint& point, const Gain& gain,
                       std::span<const TimedInput> inputs, std::vector<TimedInput> gestures) {
  BetterLine better{gain.measure, gain.margin, gain.ahead,
                    replay::cut_at(replay_index.replay(), point.played.from), std::move(gestures)};
  better.replay.inputs.insert(better.replay.inputs.end(), inputs.begin(), inputs.end());
  better.replay.end = gain.end;
  better.replay.header.players.at(index(point.seat)) = bot_player(max_bot_level);
  return better;
}

}  // namespace

std::vector<TurningPoint> turning_points(const ReplayIndex& replay_index, Seat seat) {
  const bool turns = replay_index.mode().pacing == Pacing::turns;
  const std::vector<Tick> moves = moves_of(replay_index, seat);
  std::vector<std::pair<Merit, TickRange>> swings;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    // A turn is answerable for all that happens until the seat's next.
    const Tick next_move = move + 1 < moves.size() ? moves[move + 1] : replay_index.end();
    const Tick line_end = end_of_line(replay_index, moves[move]);
    const Merit merit =
        recorded_merit(replay_index, seat, {moves[move], turns ? next_move : line_end});
    if (merit <= Merit{} || replay_index.seats() == 1) {
      swings.push_back({merit, {just_before(replay_index, seat, moves[move]), line_end}});
    }
  }
  std::stable_sort(swings.begin(), swings.end(),
                   [](const auto& left, const auto& right) { return left.first < right.first; });

  std::vector<TurningPoint> points;
  for (const auto& swing : swings) {
    const TickRange range = swing.second;
    const auto overlaps = [range](const TurningPoint& point) {
      return range.from < point.played.to && point.played.from < range.to;
    };
    if (points.size() < points_per_seat && std::none_of(points.begin(), points.end(), overlaps)) {
      points.push_back({seat, range});
    }
  }
  std::sort(points.begin(), points.end(), [](const TurningPoint& left, const TurningPoint& right) {
    return left.played.from < right.played.from;
  });
  return points;
}

std::optional<BetterLine> find_better_line(const ReplayIndex& replay_index,
                                           const TurningPoint& point) {
  const Line played = play_line(replay_index, point, [&](const World& world) {
    TickInputs own;
    for (const TimedInput& timed : replay_index.inputs(world.tick(), world.tick() + 1)) {
      if (is_move(timed, point.seat) && !own.full()) {
        own.push_back(timed.input);
      }
    }
    return own;
  });
  const replay::Header& header = replay_index.replay().header;
  const BotSetup top{point.seat, max_bot_level, bot_seed(Dealer(header.key), point.seat)};
  BotDriver bot(replay_index.mode().make_bot(header.setup, top), run_at_once);
  Line tried =
      play_line(replay_index, point, [&bot](const World& world) { return bot.play(world); });
  // Not to shoot at all is no way to avoid a foul.
  const bool moved = replay_index.mode().pacing != Pacing::turns || tried.shot;
  if (!moved || tried.merit <= played.merit) {
    return std::nullopt;
  }

  const auto [ours, theirs] =
      std::mismatch(tried.merit.begin(), tried.merit.end(), played.merit.begin());
  return better_line(
      replay_index, point,
      {static_cast<Measure>(ours - tried.merit.begin()), *ours - *theirs, *ours > 0, tried.end},
      tried.inputs, std::move(tried.gestures));
}

namespace {

// From a turning point and a replay, to nothing or to what better_line() takes.
std::string review_point(std::string_view input) {
  const TurningPoint point{unpack<Seat>(input), unpack<TickRange>(input)};
  const std::optional<BetterLine> better =
      find_better_line({catalogue(), replay::decode(input)}, point);
  if (!better) {
    return "";
  }
  std::vector<TimedInput> inputs = better->replay.inputs;
  std::erase_if(inputs,
                [&point](const TimedInput& timed) { return timed.tick < point.played.from; });
  return packed(Gain{better->measure, better->margin, better->ahead, better->replay.end}) +
         packed(inputs) + packed(better->gestures);
}

}  // namespace

Review::Review(std::shared_ptr<const ReplayIndex> replay_index, Jobs jobs)
    : replay_index_(std::move(replay_index)), jobs_(std::move(jobs)) {
  const replay::Replay& played = replay_index_->replay();
  replay_bytes_ = replay::encode(
      replay_index_->flaws().empty() ? played : replay::cut_at(played, replay_index_->end()));
  for (int seat = 0; seat < replay_index_->seats(); ++seat) {
    std::ranges::move(turning_points(*replay_index_, seat_at(seat)), std::back_inserter(found_));
  }
  std::ranges::stable_sort(found_, {}, [](const TurningPoint& point) { return point.played.from; });
}

float Review::progress() const {
  return found_.empty() || !error_.empty()
             ? 1
             : static_cast<float>(points_.size()) / static_cast<float>(found_.size());
}

void Review::update() {
  if (progress() == 1) {
    return;
  }
  TurningPoint& point = found_.at(points_.size());
  if (!job_) {
    job_ =
        start_job(jobs_, review_point, packed(point.seat) + packed(point.played) + replay_bytes_);
  }
  if (!job_->is_done()) {
    return;
  }
  try {
    if (std::string_view output = job_->output(); !output.empty()) {
      const auto gain = unpack<Gain>(output);
      const auto inputs = unpack_list<TimedInput>(output);
      point.better =
          better_line(*replay_index_, point, gain, inputs, unpack_list<TimedInput>(output));
    }
    points_.push_back(std::make_shared<const TurningPoint>(std::move(point)));
  } catch (const std::exception& fault) {
    error_ = fault.what();
  }
  job_.reset();
}

}  // namespace orbcade::client::studio
