#include "common/games/ripple/rules/swarm.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace orbcade::ripple {
namespace {

constexpr int max_grid_columns = 512;

}  // namespace

bool Swarm::follow(const Sandbox& sandbox, int budget) {
  if (scatter_ != sandbox.scatter) {
    lay_out(sandbox.scatter);
  }
  // What has been played holds up to the first click that is new or has been taken back.
  const auto [known, given] =
      std::mismatch(clicks_.begin(), clicks_.end(), sandbox.clicks.begin(), sandbox.clicks.end());
  rewind(std::min({sandbox.tick, known != clicks_.end() ? known->born : never,
                   given != sandbox.clicks.end() ? given->born : never}));
  clicks_ = sandbox.clicks;

  while (tick_ < sandbox.tick) {
    if (!reacting()) {
      const auto* next = std::find_if(clicks_.begin(), clicks_.end(),
                                      [this](const Click& click) { return click.born > tick_; });
      tick_ = next != clicks_.end() ? next->born : sandbox.tick;
    } else if (budget-- > 0) {
      play_tick();
    } else {
      return false;
    }
  }
  return true;
}

std::span<const Swarm::Hit> Swarm::circles() const {
  return {std::partition_point(hits_.begin(), hits_.end(),
                               [this](const Hit& hit) { return tick_ - hit.born >= circle_ticks; }),
          hits_.end()};
}

bool Swarm::reacting() const {
  const auto alive = [this](const auto& circle) {
    return circle.born <= tick_ && tick_ - circle.born < circle_ticks;
  };
  return (!hits_.empty() && alive(hits_.back())) ||
         std::any_of(clicks_.begin(), clicks_.end(), alive);
}

void Swarm::lay_out(const Scatter& scatter) {
  if (!scatter_ || scatter_->seed != scatter.seed) {
    paths_.clear();
    path_source_ = Random(scatter.seed);
  }
  const auto count = static_cast<std::uint32_t>(scatter.sliders.dots);
  while (paths_.size() < count) {
    paths_.push_back(random_path(path_source_));
  }
  scatter_ = scatter;
  sizes_ = sizes(scatter.sliders);
  tick_ = scatter.began;
  clicks_.clear();
  hits_.clear();
  drifting_.clear();
  for (std::uint32_t id = 0; id < count; ++id) {
    drifting_.push_back({paths_[id], id});
  }
  hits_.reserve(count);
  unsorted_.reserve(count + max_sandbox_clicks);
  by_cell_.reserve(count + max_sandbox_clicks);

  columns_ = std::clamp(field_width / (sizes_.circle + sizes_.dot), 1, max_grid_columns);
  stride_ = columns_ + 2;
  const std::size_t cells = cell_of({field_width - 1, field_height - 1}) + stride_ + 2;
  cell_starts_.resize(cells + 1);
  near_a_circle_.resize(cells);
}

void Swarm::rewind(Tick to) {
  tick_ = std::min(tick_, to);
  const auto kept = static_cast<std::ptrdiff_t>(drifting_.size());
  for (; !hits_.empty() && hits_.back().born > tick_; hits_.pop_back()) {
    drifting_.push_back({paths_[hits_.back().id], hits_.back().id});
  }
  const auto by_id = [](const Drifter& left, const Drifter& right) { return left.id < right.id; };
  std::sort(drifting_.begin() + kept, drifting_.end(), by_id);
  std::inplace_merge(drifting_.begin(), drifting_.begin() + kept, drifting_.end(), by_id);
}

std::size_t Swarm::cell_of(Point point) const {
  const std::uint32_t column = static_cast<std::uint32_t>(point.x) * columns_ / field_width;
  const std::uint32_t row = static_cast<std::uint32_t>(point.y) * columns_ / field_width;
  return (row + 1) * stride_ + column + 1;
}

void Swarm::sort_circles_into_cells() {
  unsorted_.clear();
  const auto add = [this](Point centre, Tick born, int depth) {
    if (const int age = tick_ - born; catches_at(age)) {
      unsorted_.push_back({centre, reach_squared(age, sizes_), depth});
    }
  };
  for (const Click& click : clicks_) {
    add(click.centre, click.born, 0);
  }
  for (const Hit& hit : circles()) {
    add(hit.centre, hit.born, hit.depth);
  }

  std::fill(cell_starts_.begin(), cell_starts_.end(), 0);
  std::fill(near_a_circle_.begin(), near_a_circle_.end(), 0);
  for (const Circle& circle : unsorted_) {
    const std::size_t cell = cell_of(circle.centre);
    ++cell_starts_[cell];
    for (const std::size_t middle : {cell - stride_, cell, cell + stride_}) {
      std::fill_n(&near_a_circle_[middle - 1], 3, 1);
    }
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  by_cell_.resize(unsorted_.size());
  for (const Circle& circle : unsorted_) {
    by_cell_[--cell_starts_[cell_of(circle.centre)]] = circle;
  }
}

int Swarm::depth_of_hit(Point place, std::size_t cell) const {
  std::pair nearest{std::numeric_limits<std::int64_t>::max(), -1};
  for (const std::size_t middle : {cell - stride_, cell, cell + stride_}) {
    for (std::uint32_t at = cell_starts_[middle - 1]; at < cell_starts_[middle + 2]; ++at) {
      const Circle& circle = by_cell_[at];
      if (const std::int64_t apart = distance_squared(circle.centre, place);
          apart <= circle.reach_squared) {
        nearest = std::min(nearest, {apart, circle.depth});
      }
    }
  }
  return nearest.second + 1;
}

void Swarm::play_tick() {
  ++tick_;
  sort_circles_into_cells();
  const Travel travelled = travel(*scatter_, tick_);
  std::size_t kept = 0;
  for (const Drifter& dot : drifting_) {
    const Point place = position(dot.path, travelled);
    const std::size_t cell = cell_of(place);
    if (const int depth = near_a_circle_[cell] != 0 ? depth_of_hit(place, cell) : 0; depth > 0) {
      hits_.push_back({place, tick_, depth, dot.id});
    } else {
      drifting_[kept++] = dot;
    }
  }
  drifting_.resize(kept);
}

}  // namespace orbcade::ripple
