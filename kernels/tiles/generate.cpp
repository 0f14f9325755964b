// Making tiles inputs: the families, and smaller floors cut out of a given one. Stored datasets are
// named by their seed, so a family's bytes must never change.
#include <algorithm>
#include <array>

#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

using core::Draft;
using core::Random;

constexpr int row_length(int n, int row) { return n - row % 2; }

/// Lays the floor half by half, in reading order: `value(row, half)` counts halves within the row.
Draft lay(int n, auto value) {
  Draft floor{n, {}};
  floor.values.reserve(2 * static_cast<std::size_t>(tile_count(n)));
  for (int row = 0; row < n; ++row) {
    for (int half = 0; half < 2 * row_length(n, row); ++half) {
      floor.values.push_back(static_cast<std::uint8_t>(value(row, half)));
    }
  }
  return floor;
}

Draft random_floor(int n, Random& random) {
  return lay(n, [&](int /*row*/, int /*half*/) { return random.value(1, 6); });
}

/// The corner of equal tiles keeps the search from dying at its first steps.
template <int kHighest>
Draft percolating(int n, Random& random) {
  constexpr int kCorner = 8;
  return lay(n, [&](int row, int half) {
    return row < kCorner && half < 2 * kCorner ? 1 : random.value(1, kHighest);
  });
}

Draft flat(int n, Random& /*random*/) {
  return lay(n, [](int /*row*/, int /*half*/) { return 1; });
}

/// Any three rows running differ. A short row's two outer halves touch nothing in their own row, so
/// they can take the values of the rows above and below and be its only ways in and out.
Draft snake(int n, Random& random) {
  std::vector<int> colour;
  while (std::ssize(colour) <= n) {
    const int next = random.value(1, 6);
    const auto recent = colour.end() - std::min<std::ptrdiff_t>(std::ssize(colour), 2);
    if (std::find(recent, colour.end(), next) == colour.end()) colour.push_back(next);
  }
  return lay(n, [&](int row, int half) {
    if (row % 2 == 1 && half == 0) return colour[row + 1];
    if (row % 2 == 1 && half == 2 * n - 3) return colour[row - 1];
    return colour[row];
  });
}

constexpr std::array<core::Family, 5> kFamilies{{
    {"random", "1 to 6: the search reaches about one tile", random_floor},
    {"critical", "1 to 3, near the percolation threshold", percolating<3>},
    {"open", "1 to 2: the search reaches nearly everything", percolating<2>},
    {"flat", "all 1: the most ties", flat},
    {"snake", "rows joined at alternating ends: the path holds nearly every tile", snake},
}};

}  // namespace

std::span<const core::Family> families() { return kFamilies; }

std::vector<Draft> crops(core::Grid grid) {
  const Floor floor(grid);
  std::vector<int> sides{1, 2, 3, 4, grid.n / 2, grid.n - 2, grid.n - 1};
  std::erase_if(sides, [&](int n) { return n < 1 || n >= grid.n; });
  std::ranges::sort(sides);
  sides.erase(std::ranges::unique(sides).begin(), sides.end());

  std::vector<Draft> smaller;
  for (const int n : sides) {
    const int spare = grid.n - n;
    for (const int top : {0, spare & ~1}) {  // a floor starts with a long row
      for (const int left : {0, spare}) {
        Draft part = lay(n, [&](int row, int half) {
          return floor.halves[2 * (floor.row_begin(top + row) + left) + half];
        });
        if (std::ranges::find(smaller, part) == smaller.end()) smaller.push_back(std::move(part));
      }
    }
  }
  return smaller;
}

}  // namespace gridbfs::tiles
