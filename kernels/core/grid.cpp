#include "kernels/core/grid.hpp"

#include <algorithm>

namespace gridbfs::core {

std::uint8_t* GridList::reserve(std::size_t count, std::size_t kept) {
  const std::size_t allocations = memory_.allocations();
  const std::size_t live = used_ + kept == 0 ? 0 : kGridPadding + used_ + kept;
  auto* const memory = memory_.reserve<std::uint8_t>(2 * kGridPadding + used_ + count, live);
  if (memory_.allocations() != allocations) {
    std::fill_n(memory, kGridPadding, 0);
    const std::uint8_t* values = memory + kGridPadding;
    for (Grid& grid : grids_) {
      grid.values = {values, grid.values.size()};
      values += grid.values.size();
    }
  }
  return memory + kGridPadding + used_;
}

void GridList::commit(int n, std::size_t count) {
  std::uint8_t* const values = memory_.data<std::uint8_t>() + kGridPadding + used_;
  grids_.push_back({n, {values, count}});
  used_ += count;
}

void GridList::add(Grid grid) {
  std::ranges::copy(grid.values, reserve(grid.values.size()));
  commit(grid.n, grid.values.size());
}

void GridList::truncate(std::size_t count) {
  for (; grids_.size() > count; grids_.pop_back()) used_ -= grids_.back().values.size();
}

}  // namespace gridbfs::core
