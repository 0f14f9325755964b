// Shark input generators: the families, and smaller boards cut out of a given one. Stored datasets
// are named by their seed, so a family's bytes must never change.

#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

using core::OwnedGrid;
using core::Random;

/// Draws every cell, and then turns one into the shark.
OwnedGrid scatter(int n, Random& random, auto draw_cell) {
  OwnedGrid board{n, std::vector<std::uint8_t>(static_cast<std::size_t>(n) * n)};
  for (std::uint8_t& cell : board.values) cell = draw_cell();
  board.values[random.below(n * n)] = kShark;
  return board;
}

OwnedGrid uniform(int n, Random& random) {
  return scatter(n, random, [&] { return random.value(kWater, kLargestFish); });
}

OwnedGrid feast(int n, Random& random) {
  return scatter(n, random, [&] {
    return random.below(2) == 0 ? std::uint8_t{1} : random.value(2, kLargestFish);
  });
}

OwnedGrid sparse(int n, Random& random) {
  return scatter(n, random,
                 [&] { return random.below(10) != 0 ? kWater : random.value(1, kLargestFish); });
}

/// One more meal would make the shark large enough to swim through the walls.
constexpr int kMazeFish = 13;

OwnedGrid maze(int n, Random& random) {
  OwnedGrid board{n, std::vector<std::uint8_t>(static_cast<std::size_t>(n) * n, kWater)};
  for (int row = 1; row < n; row += 2) {
    std::fill_n(board.values.begin() + std::ptrdiff_t{row} * n, n, kLargestFish);
    board.values[row * n + (row % 4 == 1 ? n - 1 : 0)] = kWater;
  }
  const int corridor_cells = (n + 1) / 2 * n;
  for (int placed = 0; placed < std::min(kMazeFish + 1, corridor_cells);) {
    const int index = random.below(corridor_cells);
    std::uint8_t& cell = board.values[index / n * 2 * n + index % n];
    if (cell == kWater) cell = placed++ == 0 ? kShark : 1;
  }
  return board;
}

/// Draws a weight for each size, and a fish density that is skewed low: a few fish already make a
/// long game, so the short ones would be rare otherwise.
OwnedGrid mixed(int n, Random& random) {
  constexpr int kScale = 1000;
  const int root = 1 + random.below(kScale);
  std::vector<std::uint8_t> sizes(1 + random.below(16), 1);
  for (std::uint8_t size = 1; size <= kLargestFish; ++size) {
    sizes.insert(sizes.end(), random.below(16), size);
  }
  return scatter(n, random, [&] {
    const bool is_fish = random.below(kScale * kScale) < root * root;
    return is_fish ? sizes[random.below(static_cast<int>(sizes.size()))] : kWater;
  });
}

constexpr std::array<core::Family, 5> kFamilies{{
    {"uniform", "0 to 6, equally likely", uniform},
    {"feast", "half are 1, the rest 2 to 6; no water", feast},
    {"sparse", "90% water", sparse},
    {"maze", "walls of 6s with a gap at alternating ends, and 13 small fish", maze},
    {"mixed", "densities drawn anew for each case: answers of every length", mixed},
}};

/// Returns the board's cells for which `keep(row, column)` holds; they must form a square of side
/// `n`.
OwnedGrid select(core::Grid grid, int n, auto keep) {
  OwnedGrid part{n, {}};
  for (int cell = 0; cell < grid.n * grid.n; ++cell) {
    if (keep(cell / grid.n, cell % grid.n)) part.values.push_back(grid.values[cell]);
  }
  return part;
}

}  // namespace

std::span<const core::Family> families() { return kFamilies; }

std::vector<OwnedGrid> crops(core::Grid grid) {
  const auto shark = static_cast<int>(std::ranges::find(grid.values, kShark) - grid.values.begin());
  const int shark_row = shark / grid.n;
  const int shark_column = shark % grid.n;
  std::vector<OwnedGrid> smaller;
  for (int n = 1; n < grid.n - 1; ++n) {
    const int top = std::clamp(shark_row - n / 2, 0, grid.n - n);
    const int left = std::clamp(shark_column - n / 2, 0, grid.n - n);
    smaller.push_back(select(grid, n, [&](int row, int column) {
      return row >= top && row < top + n && column >= left && column < left + n;
    }));
  }
  for (int cut = 0; cut < grid.n * grid.n; ++cut) {
    if (cut / grid.n == shark_row || cut % grid.n == shark_column) continue;
    smaller.push_back(select(grid, grid.n - 1, [&](int row, int column) {
      return row != cut / grid.n && column != cut % grid.n;
    }));
  }
  return smaller;
}

}  // namespace gridbfs::shark
