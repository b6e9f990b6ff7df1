// The dots of a sandbox, worked out from its recipe. A tick costs in step with the dots, because
// each looks only at the circles in the grid cells around it.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "common/games/ripple/rules/sandbox.hpp"

namespace orbcade::ripple {

class Swarm {
 public:
  struct Drifter {
    Path path;
    std::uint32_t id = 0;
  };

  struct Hit {
    Point centre;
    Tick born{};
    int depth = 0;
    std::uint32_t id = 0;

    bool operator==(const Hit&) const = default;
  };

  // Goes to the sandbox's tick, forward or back. It plays at most `budget` ticks of reaction, and
  // returns false if that was too few; time with no circle, and going back, are not counted.
  bool follow(const Sandbox& sandbox, int budget = std::numeric_limits<int>::max());

  Tick tick() const { return tick_; }
  std::span<const Drifter> drifting() const { return drifting_; }
  // Every hit since the scatter, oldest first.
  std::span<const Hit> hits() const { return hits_; }
  // The hits whose circles have not yet gone.
  std::span<const Hit> circles() const;
  bool reacting() const;

 private:
  struct Circle {
    Point centre;
    std::int64_t reach_squared = 0;
    int depth = 0;
  };

  void lay_out(const Scatter& scatter);
  void rewind(Tick to);
  void play_tick();
  void sort_circles_into_cells();
  std::size_t cell_of(Point point) const;
  // 0 if no circle touches the place.
  int depth_of_hit(Point place, std::size_t cell) const;

  std::optional<Scatter> scatter_;
  Sizes sizes_;
  SandboxClicks clicks_;
  Tick tick_{};
  std::vector<Path> paths_;  // by id; kept while the seed lasts, so that sliders move freely
  Random path_source_{0};
  std::vector<Drifter> drifting_;
  std::vector<Hit> hits_;

  // A cell is at least as wide as a circle's reach. An empty border spares the tests for edges.
  std::uint32_t columns_ = 0;
  std::size_t stride_ = 0;
  std::vector<Circle> unsorted_;
  std::vector<Circle> by_cell_;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<std::uint8_t> near_a_circle_;
};

}  // namespace orbcade::ripple
