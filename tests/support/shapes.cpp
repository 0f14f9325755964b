#include "tests/support/shapes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace gridbfs::test {
namespace {

using core::OwnedGrid;
using core::Random;

/// An N by N map of walls, out of which square cells of side `width` are carved.
class WallGrid {
 public:
  WallGrid(int n, int width)
      : n_(n),
        pitch_(width + 1),
        open_(static_cast<std::size_t>(n) * n),
        cells(std::max(n / pitch_, 1)) {}

  [[nodiscard]] bool is_open(int y, int x) const { return open_[y * n_ + x]; }

  void fill(int top, int left, int bottom, int right) {
    for (int y = top; y < std::min(bottom, n_); ++y) {
      for (int x = left; x < std::min(right, n_); ++x) open_[y * n_ + x] = true;
    }
  }

  /// Opens two cells of one row or column, and all between them.
  void carve(int y, int x, int v, int u) {
    fill(std::min(y, v) * pitch_, std::min(x, u) * pitch_, (std::max(y, v) + 1) * pitch_ - 1,
         (std::max(x, u) + 1) * pitch_ - 1);
  }

  /// Carves a serpentine corridor down and up the cell columns [first, end), from row `top`.
  void wind(int top, int first, int end) {
    for (int x = first; x < end; ++x) {
      const int turn = (x - first) % 2 == 0 ? cells - 1 : top;
      carve(top, x, cells - 1, x);
      if (x + 1 < end) carve(turn, x, turn, x + 1);
    }
  }

  void spiral() {
    for (int low = 0, high = cells - 1; low <= high; ++low, --high) {
      carve(low, std::max(low - 1, 0), low, high);
      if (low == high) break;
      carve(low, high, high, high);
      carve(high, high, high, low);
      carve(high, low, low + 1, low);
    }
  }

  void maze(Random& random) {
    std::vector<bool> seen(static_cast<std::size_t>(cells) * cells);
    carve(0, 0, 0, 0);
    for (std::vector<std::pair<int, int>> stack{{0, 0}}; !stack.empty();) {
      const auto [y, x] = stack.back();
      seen[y * cells + x] = true;
      std::vector<std::pair<int, int>> neighbours;
      for (const auto& [v, u] : {std::pair(y + 1, x), {y - 1, x}, {y, x + 1}, {y, x - 1}}) {
        if (std::min(v, u) >= 0 && std::max(v, u) < cells && !seen[v * cells + u])
          neighbours.emplace_back(v, u);
      }
      if (neighbours.empty()) {
        stack.pop_back();
        continue;
      }
      stack.push_back(neighbours[random.below(static_cast<int>(neighbours.size()))]);
      carve(y, x, stack.back().first, stack.back().second);
    }
  }

  /// Open tiles are all 1, and walls all 2.
  [[nodiscard]] OwnedGrid floor() const {
    OwnedGrid grid{n_, {}};
    for (int y = 0; y < n_; ++y) {
      for (int x = 0; x < n_ - y % 2; ++x)
        grid.values.insert(grid.values.end(), 2, is_open(y, x) ? 1 : 2);
    }
    return grid;
  }

 private:
  int n_;
  int pitch_;
  std::vector<bool> open_;

 public:
  const int cells;  ///< along a side
};

template <int kWidth>
OwnedGrid spiral(int n, Random& /*random*/) {
  WallGrid walls(n, kWidth);
  walls.spiral();
  return walls.floor();
}

template <int kWidth>
OwnedGrid winding(int n, Random& /*random*/) {
  WallGrid walls(n, kWidth);
  walls.wind(0, 0, walls.cells);
  return walls.floor();
}

template <int kWidth, int kCount>
OwnedGrid parallel(int n, Random& /*random*/) {
  WallGrid walls(n, kWidth);
  walls.carve(0, 0, 0, walls.cells - 1);
  for (int k = 0; k < kCount; ++k) {
    const int first = walls.cells * k / kCount;
    walls.carve(0, first, 1, first);
    walls.wind(1, first, walls.cells * (k + 1) / kCount);
  }
  return walls.floor();
}

template <int kWidth>
OwnedGrid maze(int n, Random& random) {
  WallGrid walls(n, kWidth);
  walls.maze(random);
  return walls.floor();
}

/// The frontier widens and narrows again in every room.
template <int kRoom, int kPitch>
OwnedGrid rooms(int n, Random& random) {
  WallGrid walls(n, 1);
  for (int y = 0; y < n; y += kPitch) {
    const int link = y / kPitch % 2 == 0 ? (n - 1) / kPitch * kPitch : 0;
    walls.fill(y, 0, y + 1, n);
    walls.fill(y, link, y + kPitch, link + 1);
    for (int x = 0; x < n; x += kPitch) walls.fill(y, x, y + kRoom - random.below(2), x + kRoom);
  }
  return walls.floor();
}

/// One corridor runs along an edge, and from it a tooth runs across the floor every `kPitch` tiles.
template <int kPitch, bool kTeethRunDown>
OwnedGrid comb(int n, Random& /*random*/) {
  WallGrid walls(n, 1);
  walls.fill(0, 0, kTeethRunDown ? 1 : n, kTeethRunDown ? n : 1);
  for (int at = 0; at < n; at += kPitch) {
    if (kTeethRunDown) walls.fill(0, at, n, at + 1);
    if (!kTeethRunDown) walls.fill(at, 0, at + 1, n);
  }
  return walls.floor();
}

/// One corridor crosses the floor in bands of three rows, and bends at random. No bend is sharp
/// enough to allow a shortcut, so the frontier stays one tile wide.
OwnedGrid meander(int n, Random& random) {
  constexpr int kPitch = 4;
  constexpr int kMargin = 12;  // kMargin and `x` are in half tiles.
  WallGrid walls(n, 1);
  int y = 0;
  int x = 0;
  const auto step = [&](int down, int heading) {
    y += down;
    x += down == 0 ? 2 * heading : heading;
    const int column = std::max(x, 0) / 2;
    walls.fill(y, column, y + 1, column + 1);
  };
  walls.fill(0, 0, 1, 1);
  for (int top = 0, heading = 1; top < n; top += kPitch, heading = -heading) {
    const auto has_room = [&] { return heading > 0 ? x < 2 * n - kMargin : x > kMargin; };
    for (int down = 0; has_room();) {
      const int next = random.below(3) - 1;
      const bool stays_in_band = y + next >= top && y + next < top + kPitch - 1;
      down = stays_in_band && next != -down ? next : 0;
      step(down, heading);
    }
    step(0, heading);
    while (y < top + kPitch - 1) step(1, heading);
    step(1, -heading);
    step(0, -heading);
  }
  return walls.floor();
}

/// A narrow shaft, so that the search reaches every row but very few tiles.
OwnedGrid shaft(int n, Random& /*random*/) {
  WallGrid walls(n, 8);
  walls.fill(0, 0, n, 8);
  return walls.floor();
}

/// A floor of 1s in which a tenth of the values are random.
OwnedGrid specks(int n, Random& random) {
  WallGrid walls(n, 1);
  walls.fill(0, 0, n, n);
  OwnedGrid grid = walls.floor();
  for (std::uint8_t& value : grid.values) value = random.below(10) == 0 ? random.value(1, 6) : 1;
  return grid;
}

/// A flat floor whose last tiles lie in a closed pocket, which is as often tiny as large.
OwnedGrid pocket(int n, Random& random) {
  const auto any_size = [&] { return 1 + random.below(std::max(n >> random.below(8), 2) - 1); };
  WallGrid walls(n, 1);
  walls.fill(0, 0, n - any_size(), n);
  walls.fill(0, 0, n, n - any_size());
  return walls.floor();
}

/// Like the `open` family, but the last tiles lie in a closed pocket that is just too large for
/// `detours` to detect.
OwnedGrid open_pocket(int n, Random& random) {
  const int side = std::min(20, n / 2);
  WallGrid walls(n, 1);
  walls.fill(0, 0, n - side, n);
  walls.fill(0, 0, n, n - side);
  OwnedGrid grid = walls.floor();
  // The first rows stay flat, so that the search does not die at its first steps.
  for (std::uint8_t& value : std::span(grid.values).subspan(std::size_t{4} * n))
    value = value == 1 ? random.value(1, 2) : 3;
  return grid;
}

/// A flat floor with two long walls, so that the only way leads far to the left.
OwnedGrid way_left(int n, Random& /*random*/) {
  WallGrid walls(n, 1);
  for (const int top : {0, n / 3 + 1, 2 * n / 3 + 2}) walls.fill(top, 0, top + n / 3, n);
  walls.fill(0, n - 2, n / 2, n);
  walls.fill(n / 2, 0, n, 2);
  return walls.floor();
}

/// way_left transposed, so that the only way leads far up.
OwnedGrid way_up(int n, Random& /*random*/) {
  WallGrid walls(n, 1);
  for (const int left : {0, n / 3 + 1, 2 * n / 3 + 2}) walls.fill(0, left, n, left + n / 3);
  walls.fill(n - 2, 0, n, n / 2);
  walls.fill(0, n / 2, 2, n);
  return walls.floor();
}

constexpr auto kFloors = std::to_array<core::Family>({
    {"spiral", "a spiral one tile wide", spiral<1>},
    {"spiral-3", "a spiral three wide", spiral<3>},
    {"corridor-2", "a corridor two wide, down and up", winding<2>},
    {"corridor-4", "a corridor four wide, down and up", winding<4>},
    {"meander", "a corridor that bends at random", meander},
    {"twins", "two corridors side by side", parallel<1, 2>},
    {"quads-3", "four corridors three wide", parallel<3, 4>},
    {"maze-2", "a maze two wide", maze<2>},
    {"rooms-3", "rooms of 3 by 3 along a corridor", rooms<3, 5>},
    {"rooms-6", "rooms of 6 by 6 along a corridor", rooms<6, 8>},
    {"rooms-20", "rooms of 20 by 20 along a corridor", rooms<20, 32>},
    {"comb", "a comb with a tooth along every tenth row", comb<10, false>},
    {"comb-down", "a comb with a tooth down every fourth column", comb<4, true>},
    {"shaft", "one shaft eight wide", shaft},
    {"specks", "flat, with a tenth of the values drawn anew", specks},
    {"pocket", "flat, with the last tiles in a closed pocket", pocket},
    {"open-pocket", "open, with a closed pocket of 20 by 20", open_pocket},
    {"way-left", "flat, with walls that force the way far left", way_left},
    {"way-up", "flat, with walls that force the way far up", way_up},
});

/// `value(y, x)` for every cell but the shark's.
OwnedGrid board(int n, int shark_y, int shark_x, auto value) {
  OwnedGrid grid{n, {}};
  for (int y = 0; y < n; ++y) {
    for (int x = 0; x < n; ++x)
      grid.values.push_back(y == shark_y && x == shark_x ? 9 : value(y, x));
  }
  return grid;
}

/// Concentric diamonds of fish around the shark: all fish of one diamond tie for distance.
OwnedGrid rings(int n, Random& random) {
  const int y0 = random.below(n);
  const int x0 = random.below(n);
  return board(n, y0, x0, [&](int y, int x) {
    const int distance = std::abs(y - y0) + std::abs(x - x0);
    return distance % 3 == 0 ? std::min(distance / 3, 6) : 0;
  });
}

OwnedGrid chequers(int n, Random& random) {
  const int colour = random.below(2);
  return board(n, n - 1, n - 1, [&](int y, int x) { return (y + x) % 2 == colour ? 1 : 2; });
}

/// Fish only on the border cells, which are the first and last bits of a bitboard row.
OwnedGrid rim(int n, Random& random) {
  return board(n, n / 2, n / 2, [&](int y, int x) {
    return std::min({y, x, n - 1 - y, n - 1 - x}) == 0 ? random.value(0, 3) : 0;
  });
}

/// A tree of equal branches brings the frontier to every other cell of one row at the same second,
/// and to a fish in an earlier row with them.
OwnedGrid delta(int n, Random& random) {
  if (n < 32) return rim(n, random);
  std::vector<std::vector<int>> cells(n, std::vector<int>(n, 6));
  const int top = 8;
  for (int level = 0, half = 8; half >= 1; ++level, half /= 2) {
    const int y = top + 2 * level;
    for (int x = 2 * half - 1; x < 32; x += 4 * half) {
      std::fill_n(cells[y].begin() + x - half, 2 * half + 1, 0);
      cells[y + 1][x - half] = cells[y + 1][x + half] = half == 1 ? 1 : 0;
    }
  }
  // The tree's leaves are 22 moves away, and so is this fish.
  std::fill_n(cells[top - 7].begin(), 16, 0);
  for (int y = top - 7; y < top; ++y) cells[y][15] = 0;
  cells[top - 7][0] = 1;
  return board(n, top, 15, [&](int y, int x) { return cells[y][x]; });
}

/// Few fish, far apart, behind walls.
OwnedGrid winding_board(int n, Random& random) {
  WallGrid walls(n, 1);
  walls.spiral();
  return board(n, 0, 0, [&](int y, int x) {
    return !walls.is_open(y, x) ? 6 : random.below(3 * n) == 0 ? 1 : 0;
  });
}

constexpr auto kBoards = std::to_array<core::Family>({
    {"rings", "", rings},
    {"chequers", "", chequers},
    {"rim", "", rim},
    {"delta", "", delta},
    {"spiral", "", winding_board},
});

}  // namespace

std::span<const core::Family> board_shapes() { return kBoards; }
std::span<const core::Family> floor_shapes() { return kFloors; }

}  // namespace gridbfs::test
