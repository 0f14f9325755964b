#pragma once

#include <vector>

#include "kernels/core/grid.hpp"
#include "kernels/core/random.hpp"
#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {

/// Lays a floor that has chosen links. The halves that must match form groups, and each group gets
/// a value that the groups around it lack. So there is no other link, unless the chosen ones leave
/// a loop of halves open at one place; a plan without cycles never does.
class LinkPlan {
 public:
  explicit LinkPlan(int n) : floor_({n, {}}), links_(floor_.tiles()) {}

  /// The geometry only: it has no values.
  [[nodiscard]] const Floor& floor() const { return floor_; }
  [[nodiscard]] bool is_joined(int tile) const { return links_[tile] != 0; }
  /// The tile must have a neighbour in that direction.
  void join(int tile, int direction);

  [[nodiscard]] core::Draft lay(core::Random& random) const;

 private:
  Floor floor_;
  std::vector<Links> links_;
};

}  // namespace gridbfs::tiles
